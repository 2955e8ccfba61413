import type { Disc, Hitbox, TileLayer } from '../index.js';
import type { Camera } from './camera.js';

/** Colours, as 0xRRGGBB, for what has none of its own. */
export interface Theme {
  /** Behind everything, unless a stadium says otherwise. */
  background: number;
  /** Around discs and boxes. */
  outline: number;
  /** Joints, and the walls of a DiscWorld. */
  wall: number;
  /** The lines of a pitch. */
  marking: number;
  /** The pitch of a grass stadium. */
  grass?: number;
  /** All around the rink of a hockey stadium, whatever its `bg.color`. */
  floor?: number;
  /** The rink of a hockey stadium. */
  ice: number;
  red: number;
  blue: number;
  /** Solid tiles. */
  tile: number;
  /** One-way tiles and hitboxes. */
  oneWay: number;
  /** Physical hitboxes of finite mass. */
  body: number;
  /** Physical hitboxes of infinite mass. */
  platform: number;
  /** Hitboxes and tiles that block nothing. */
  sensor: number;
  contact: number;
  /** Touching sides, and the probe points on them. */
  touch: number;
  velocity: number;
}

export const defaultTheme: Required<Theme> = {
  background: 0x10171f,
  outline: 0x0b1016,
  wall: 0x93a3b5,
  marking: 0xffffff,
  grass: 0x62904f,
  floor: 0x54565a,
  ice: 0x606368,
  red: 0xff6b57,
  blue: 0x5aa9ff,
  tile: 0x33465a,
  oneWay: 0xb79cff,
  body: 0xffc94d,
  platform: 0x7f93a8,
  sensor: 0x4fd6b0,
  contact: 0xff5fd2,
  touch: 0x5dff9d,
  velocity: 0xffffff,
};

/** What `draw` shows, and how. */
export interface DrawOptions {
  /** Without one, a Match is fitted to the canvas, and a world is drawn 1:1 with its origin at the top left. */
  camera?: Camera;
  /** Where to draw each disc or entity, in place of `world.positions`: usually `loop.positions`. */
  positions?: ArrayLike<number>;
  theme?: Partial<Theme>;
  /** False draws over what the canvas holds, with no background or pitch. */
  background?: boolean;
  /** False leaves out tiles, joints, and the walls of discs. */
  scenery?: boolean;
  /** False leaves out discs and hitboxes, as when overlays go on top of sprites. */
  bodies?: boolean;
  /** Draws bodies as outlines in their colours, so that sprites show through. */
  wireframe?: boolean;
  /** A body's colour as 0xRRGGBB, or undefined for the usual one. -1 hides a hitbox, and leaves a disc its outline. */
  color?(body: Disc | Hitbox): number | undefined;
  /** A tile's colour as 0xRRGGBB, -1 to hide it, or undefined for the usual one. */
  tileColor?(tile: number, layer: TileLayer): number | undefined;
  /** A short text to write on a body. */
  label?(body: Disc | Hitbox): string | undefined;
  /** Shows, dashed, the planes, vertexes and invisible segments of a stadium that can collide. */
  hiddenWalls?: boolean;
  /** Marks contacts and their normals. For discs these are the last step's, from the first step after it is set. */
  contacts?: boolean;
  /** Lights up the sides on which each entity touches something. */
  touches?: boolean;
  /** Shows the points of each entity in probe mode. */
  probes?: boolean;
  /** Outlines each entity's sprite `frame`. */
  frames?: boolean;
  /** An arrow from each body, as long as eight steps at its speed. */
  velocities?: boolean;
}
