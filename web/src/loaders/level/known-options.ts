import { KnownOptions } from '../../runtime/known-options.js';
import type { AddLevelOptions } from './add-level.js';
import type { addLevelWalls } from './add-level-walls.js';
import type { DrawLevelOptions } from './draw-level.js';
import type { TileType } from './engine-types.js';
import type { loadImages } from './images.js';
import type { ParseOptions } from './options.js';

export const LOAD_OPTIONS = /* @__PURE__ */ new KnownOptions<ParseOptions>('A level loader', {
  read: 1,
  solid: 1,
  types: 1,
  limits: 1,
  fileName: 1,
  project: 1,
  fileNames: 1,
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

export const ADD_LEVEL_OPTIONS = /* @__PURE__ */ new KnownOptions<AddLevelOptions>('addLevel', {
  spawn: 1,
  group: 1,
  x: 1,
  y: 1,
});

export const LEVEL_WALLS_OPTIONS = /* @__PURE__ */ new KnownOptions<NonNullable<Parameters<typeof addLevelWalls>[2]>>(
  'addLevelWalls',
  { bCoef: 1, cGroup: 1, cMask: 1, x: 1, y: 1 },
);

export const LOAD_IMAGES_OPTIONS = /* @__PURE__ */ new KnownOptions<Parameters<typeof loadImages>[1]>('loadImages', {
  read: 1,
  onFault: 1,
});

export const DRAW_LEVEL_OPTIONS = /* @__PURE__ */ new KnownOptions<DrawLevelOptions>('drawLevel', {
  view: 1,
  time: 1,
  layers: 1,
  objects: 1,
});
