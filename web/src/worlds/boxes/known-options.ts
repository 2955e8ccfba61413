import { KnownOptions } from '../../runtime/known-options.js';
import type {
  EntityOptions,
  Group,
  HitboxOptions,
  ListenOptions,
  NearestOptions,
  QueryOptions,
  Shape,
  StepOptions,
  TileGrid,
  TileType,
} from './types.js';
import type { WorldOptions } from './world.js';

/** A level's grids also name their layer. */
export type NamedGrid = TileGrid & { layer?: string };

export const WORLD_OPTIONS = /* @__PURE__ */ new KnownOptions<WorldOptions>('World', { gravity: 1 });

export const GRAVITY_OPTIONS = /* @__PURE__ */ new KnownOptions<WorldOptions['gravity']>('gravity', { x: 1, y: 1 });

export const SHAPE_OPTIONS = /* @__PURE__ */ new KnownOptions<Shape>('A shape', {
  x: 1,
  y: 1,
  w: 1,
  h: 1,
  radius: 1,
  dx: 1,
  dy: 1,
  points: 1,
  open: 1,
});

export const HITBOX_OPTIONS = /* @__PURE__ */ SHAPE_OPTIONS.extend<HitboxOptions>('addHitbox', {
  name: 1,
  group: 1,
  priority: 1,
  oneWay: 1,
  enabled: 1,
});

export const ATTACH_OPTIONS = /* @__PURE__ */ new KnownOptions<{ x: number; y: number }>('attach', { x: 1, y: 1 });

export const LISTEN_OPTIONS = /* @__PURE__ */ new KnownOptions<ListenOptions>('on', { groups: 1 });

export const STEP_OPTIONS = /* @__PURE__ */ new KnownOptions<StepOptions>('step', { silent: 1 });

export const ENTITY_OPTIONS = /* @__PURE__ */ SHAPE_OPTIONS.extend<EntityOptions>('addEntity', {
  vx: 1,
  vy: 1,
  angle: 1,
  spin: 1,
  grip: 1,
  slide: 1,
  snapDown: 1,
  group: 1,
  mass: 1,
  gravityScale: 1,
  damping: 1,
  friction: 1,
  bounce: 1,
  maxVx: 1,
  maxVy: 1,
  carries: 1,
  unstoppable: 1,
  pushable: 1,
  stepHeight: 1,
  cornerSlip: 1,
  maxSlope: 1,
  foot: 1,
  flipX: 1,
  mode: 1,
  frame: 1,
  data: 1,
});

export const PUSHABLE_OPTIONS = /* @__PURE__ */ new KnownOptions<Exclude<EntityOptions['pushable'], boolean>>(
  'pushable',
  { x: 1, y: 1 },
);

export const GROUP_OPTIONS = /* @__PURE__ */ new KnownOptions<Group>('defineGroup', {
  physical: 1,
  with: 1,
  overlaps: 1,
  name: 1,
});

export const QUERY_OPTIONS = /* @__PURE__ */ new KnownOptions<QueryOptions>('A query', { groups: 1, ignore: 1 });

export const NEAREST_OPTIONS = /* @__PURE__ */ QUERY_OPTIONS.extend<NearestOptions>('nearest', { maxDistance: 1 });

export const GRID_OPTIONS = /* @__PURE__ */ new KnownOptions<NamedGrid>('A grid', {
  columns: 1,
  rows: 1,
  tileWidth: 1,
  tileHeight: 1,
  x: 1,
  y: 1,
  tiles: 1,
  types: 1,
  layer: 1,
});

export const TILE_LAYER_OPTIONS = /* @__PURE__ */ GRID_OPTIONS.extend<NamedGrid & { group?: string }>('addTileLayer', {
  group: 1,
});

export const TILE_TYPE_OPTIONS = /* @__PURE__ */ new KnownOptions<TileType>('A tile type', {
  solid: 1,
  oneWay: 1,
  floor: 1,
  ceiling: 1,
  boxes: 1,
  polygons: 1,
  chains: 1,
  friction: 1,
  surfaceSpeed: 1,
});
