import { KnownOptions } from '../runtime/known-options.js';
import type { CameraOptions } from './camera.js';
import type { DrawOptions, Theme } from './options.js';

export const CAMERA_OPTIONS = /* @__PURE__ */ new KnownOptions<CameraOptions>('Camera', { x: 1, y: 1, zoom: 1 });

export const DRAW_OPTIONS = /* @__PURE__ */ new KnownOptions<DrawOptions>('draw', {
  camera: 1,
  positions: 1,
  theme: 1,
  background: 1,
  scenery: 1,
  bodies: 1,
  wireframe: 1,
  color: 1,
  tileColor: 1,
  label: 1,
  hiddenWalls: 1,
  contacts: 1,
  touches: 1,
  probes: 1,
  frames: 1,
  velocities: 1,
});

export const THEME_OPTIONS = /* @__PURE__ */ new KnownOptions<Theme>('theme', {
  background: 1,
  outline: 1,
  wall: 1,
  marking: 1,
  grass: 1,
  floor: 1,
  ice: 1,
  red: 1,
  blue: 1,
  tile: 1,
  oneWay: 1,
  body: 1,
  platform: 1,
  sensor: 1,
  contact: 1,
  touch: 1,
  velocity: 1,
});
