export type { Entity } from './entity.js';
export type { Hitbox } from './hitbox.js';
export type { WorldJoint, WorldJointOptions } from './joint.js';
export type { TileLayer } from './tile-layer.js';
export type * from './types.js';
export { World, World as BoxWorld, type WorldOptions, type WorldOptions as BoxWorldOptions } from './world.js';
