export { type FlagName, type FlagSet, Flags } from '../../loaders/flag-names.js';
export type { ContactOptions, DiscContact, DiscEvents } from './contacts.js';
export type { Disc } from './disc.js';
export { DiscWorld, type DiscWorldOptions } from './disc-world.js';
export { canCollide, flagNames, flags } from './flags.js';
export type { Joint } from './joint.js';
export type {
  DiscOptions,
  DiscProperties,
  FilterOptions,
  JointOptions,
  PlaneOptions,
  SegmentOptions,
  SurfaceOptions,
  VertexOptions,
} from './options.js';
export type { DiscNearestOptions, DiscQueryOptions, DiscRayHit } from './queries.js';
export type { DiscTileRef, TileWalls } from './tile-walls.js';
export type { Plane, Segment, Surface, Vertex, Wall } from './walls.js';
