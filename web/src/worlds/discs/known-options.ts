import { KnownOptions } from '../../runtime/known-options.js';
import { GRID_OPTIONS, type NamedGrid } from '../boxes/known-options.js';
import type { ContactOptions } from './contacts.js';
import type { DiscWorldOptions } from './disc-world.js';
import type {
  DiscOptions,
  JointOptions,
  PlaneOptions,
  SegmentOptions,
  SurfaceOptions,
  VertexOptions,
} from './options.js';
import type { DiscNearestOptions, DiscQueryOptions } from './queries.js';

export const WORLD_OPTIONS = /* @__PURE__ */ new KnownOptions<DiscWorldOptions>('DiscWorld', { continuous: 1 });

export const DISC_OPTIONS = /* @__PURE__ */ new KnownOptions<DiscOptions>('A disc', {
  x: 1,
  y: 1,
  vx: 1,
  vy: 1,
  gravityX: 1,
  gravityY: 1,
  radius: 1,
  invMass: 1,
  damping: 1,
  color: 1,
  bCoef: 1,
  cGroup: 1,
  cMask: 1,
});

export const VERTEX_OPTIONS = /* @__PURE__ */ new KnownOptions<VertexOptions>('addVertex', {
  x: 1,
  y: 1,
  bCoef: 1,
  cGroup: 1,
  cMask: 1,
});

export const SEGMENT_OPTIONS = /* @__PURE__ */ new KnownOptions<SegmentOptions>('addSegment', {
  v0: 1,
  v1: 1,
  curve: 1,
  curveF: 1,
  bias: 1,
  color: 1,
  vis: 1,
  bCoef: 1,
  cGroup: 1,
  cMask: 1,
});

export const PLANE_OPTIONS = /* @__PURE__ */ new KnownOptions<PlaneOptions>('addPlane', {
  normal: 1,
  dist: 1,
  bCoef: 1,
  cGroup: 1,
  cMask: 1,
});

export const JOINT_OPTIONS = /* @__PURE__ */ new KnownOptions<JointOptions>('addJoint', {
  d0: 1,
  d1: 1,
  length: 1,
  strength: 1,
  color: 1,
});

export const TILES_OPTIONS = /* @__PURE__ */ GRID_OPTIONS.extend<NamedGrid & SurfaceOptions>('addTiles', {
  bCoef: 1,
  cGroup: 1,
  cMask: 1,
});

export const QUERY_OPTIONS = /* @__PURE__ */ new KnownOptions<DiscQueryOptions>('A query of discs', {
  cGroup: 1,
  cMask: 1,
  ignore: 1,
});

export const NEAREST_OPTIONS = /* @__PURE__ */ QUERY_OPTIONS.extend<DiscNearestOptions>('nearest', { maxDistance: 1 });

export const CONTACT_OPTIONS = /* @__PURE__ */ new KnownOptions<ContactOptions>('on', { of: 1, with: 1, start: 1 });
