import type { Entity } from './entity.js';
import type { Hitbox } from './hitbox.js';
import type { TileLayer } from './tile-layer.js';

/** A side of a box. y points down. */
export type Side = 'up' | 'right' | 'down' | 'left';

/** An upright rectangle. It covers `x <= X < x + w`, so boxes that share an edge do not overlap. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

/** x and y. */
export type Point = readonly [number, number];

/** What `hitbox.shape` reads. */
export type ShapeKind = 'box' | 'circle' | 'capsule' | 'polygon' | 'chain';

/** Its fields tell its kind. `x` and `y` default to 0. */
export type Shape = { x?: number; y?: number } & (
  | { w: number; h: number }
  | { radius: number; dx?: number; dy?: number }
  | { points: readonly Point[]; open?: boolean }
);

/** The fields of every kind of {@link Shape}. */
export interface ShapeFields {
  /** With h, an upright box from its top left corner. */
  w?: number;
  h?: number;
  /** A circle about its centre. */
  radius?: number;
  /** With a radius, a capsule whose other end is this far away. */
  dx?: number;
  dy?: number;
  /** A polygon that does not cross itself, convex or not, in either winding. */
  points?: readonly Point[];
  /** Makes the points a chain: a two-sided line with no thickness, which may end where it began. */
  open?: boolean;
}

/** A new hitbox: its shape, at an offset from its entity, and properties that are described at {@link Hitbox}. */
export type HitboxOptions = Shape & {
  /** Default "body". */
  name?: string;
  /** Default "solid". */
  group?: string;
  priority?: number;
  oneWay?: boolean | Side;
  enabled?: boolean;
};

/** How one kind of tile collides. It may have a `floor`, or a `ceiling`, or any of `boxes`, `polygons` and `chains`. */
export interface TileType {
  /** Default true. A type that is not solid still reports `tileEnter` and `tileLeave`. */
  solid?: boolean;
  /** Blocks only what comes from this side; true is the top. */
  oneWay?: boolean | Side;
  /** Heights of the solid part at the tile's left and right edges, in px from its bottom. */
  floor?: readonly [number, number];
  /** The same, in px from its top. */
  ceiling?: readonly [number, number];
  /** Its shape, from its top left corner and within it. */
  boxes?: readonly Box[];
  /** The same, of polygons that do not cross themselves. */
  polygons?: readonly (readonly Point[])[];
  /** The same, of two-sided lines with no thickness. */
  chains?: readonly (readonly Point[])[];
  /** Replaces the friction of what stands on it. */
  friction?: number;
  /** Moves what stands on it, like a conveyor. */
  surfaceSpeed?: number;
}

/** A map of tiles. */
export interface TileGrid {
  columns: number;
  rows: number;
  tileWidth: number;
  /** Defaults to tileWidth. */
  tileHeight?: number;
  x?: number;
  y?: number;
  /** Row by row. 0 is empty; any other tile is a solid block unless `types` says otherwise. */
  tiles?: ArrayLike<number>;
  types?: Readonly<Record<number, TileType>>;
}

/** What `layer.probe` finds. */
export interface Probe {
  /** The top corners, the middles of the sides if it is taller than a tile, the bottom corners, then any others. */
  points: { x: number; y: number; solid: boolean }[];
  touching: Record<Side, boolean>;
}

/**
 * How a new entity starts. With a shape, it has a hitbox named "body" at its position. All but that and `group` are also
 * its properties, and are described there.
 */
export interface EntityOptions<Data = unknown> extends ShapeFields {
  x?: number;
  y?: number;
  vx?: number;
  vy?: number;
  angle?: number;
  spin?: number;
  /** Of its first hitbox. Default "solid". */
  group?: string;
  mass?: number;
  gravityScale?: number;
  damping?: number;
  friction?: number;
  bounce?: number;
  grip?: number;
  maxVx?: number;
  maxVy?: number;
  carries?: boolean;
  unstoppable?: boolean;
  pushable?: boolean | { x?: boolean; y?: boolean };
  stepHeight?: number;
  cornerSlip?: number;
  maxSlope?: number;
  slide?: boolean;
  snapDown?: number;
  foot?: 'box' | 'center';
  flipX?: boolean;
  mode?: 'sweep' | 'probe';
  frame?: Box | null;
  data?: Data;
}

/** Where the fields `Given` have a `Part` and none of `Rest`, that part must be undefined. */
type Needs<Given, Part extends keyof ShapeFields, Rest extends keyof ShapeFields, Missing> = [Given & Part] extends [
  never,
]
  ? unknown
  : [Given & Rest] extends [never]
    ? Missing | { [Key in Part]?: undefined }
    : unknown;

/** {@link EntityOptions} in which half a shape, such as `w` without `h`, is an error. `Given` is inferred. */
export type NewEntity<Data, Given extends keyof EntityOptions> = EntityOptions<Data> & {
  [Key in Given]?: unknown;
} & Needs<Given, 'w', 'h', { h: number }> &
  Needs<Given, 'h', 'w', { w: number }> &
  Needs<Given, 'dx' | 'dy', 'radius' | 'w', { radius: number }> &
  Needs<Given, 'open', 'points' | 'w', { points: readonly Point[] }>;

/** A group of hitboxes or tile layers. Two interact only if each one's group lists the other's. */
export interface Group {
  readonly name: string;
  /** Two physical hitboxes block each other; any other pair reports overlaps. */
  readonly physical: boolean;
  /** Absent for all. */
  readonly with?: readonly string[];
  /** Groups that it only reports overlaps with, even where both are physical. They count as listed in `with`. */
  readonly overlaps?: readonly string[];
}

/** One cell of a layer, and the tile that it held. */
export interface TileRef {
  layer: TileLayer;
  column: number;
  row: number;
  tile: number;
}

/** Something touched. With neither `other` nor `cell`, it is the edge of the world. */
export interface Contact<Data = unknown> {
  side: Side;
  other: Entity<Data> | null;
  cell: TileRef | null;
  /** Of length 1, out of the surface. */
  normalX: number;
  normalY: number;
  /** The surface's velocity. */
  vx: number;
  vy: number;
}

/** An event that says only whose it is. */
export interface EntityEvent<Data = unknown> {
  entity: Entity<Data>;
}

/** An event of two hitboxes that do not block each other. */
export interface PairEvent<Data = unknown> extends EntityEvent<Data> {
  hitbox: Hitbox<Data>;
  other: Entity<Data>;
  otherHitbox: Hitbox<Data>;
  /** Whether it is the first pair between these two entities. */
  primary: boolean;
}

/** An event of a hitbox and a tile that do not block each other. */
export interface TileEvent<Data = unknown> extends EntityEvent<Data>, TileRef {
  hitbox: Hitbox<Data>;
}

/** What entities and worlds can be listened to for, in the order in which an entity gets them. */
export interface BoxEvents<Data = unknown> {
  /** It was squeezed between infinite masses, or put where it overlapped something. */
  crushed: EntityEvent<Data> & { cause: 'squeezed' | 'teleported'; axis: 'x' | 'y' };
  /** It was stopped by, or started to push, something that it did not touch before. */
  hit: EntityEvent<Data> & Contact<Data> & { speed: number };
  /** Nothing touches that side any more. */
  lossUp: EntityEvent<Data>;
  lossRight: EntityEvent<Data>;
  lossDown: EntityEvent<Data>;
  lossLeft: EntityEvent<Data>;
  /** That side touches something physical, and did not before. */
  touchUp: EntityEvent<Data>;
  touchRight: EntityEvent<Data>;
  touchDown: EntityEvent<Data>;
  touchLeft: EntityEvent<Data>;
  /** The pair no longer overlaps. `other` and either hitbox may have been removed. */
  separate: PairEvent<Data>;
  /** The first step in which the pair overlaps. */
  overlap: PairEvent<Data>;
  /** Every step in which the pair overlaps, the first included. */
  collision: PairEvent<Data>;
  tileEnter: TileEvent<Data>;
  /** The hitbox or the layer may have been removed. */
  tileLeave: TileEvent<Data>;
}

/** What a query or cast looks at. */
export interface QueryOptions {
  /** Defaults to all groups for a query, and to the physical ones for a cast. */
  groups?: readonly string[];
  ignore?: Entity;
}

/** What `nearest` looks at. */
export interface NearestOptions extends QueryOptions {
  /** To a hitbox's surface. Default Infinity. */
  maxDistance?: number;
}

/** Which entities a world's listener hears. */
export interface ListenOptions {
  /** Only those with a hitbox in one of these groups. */
  groups?: readonly string[];
}

/** How `step` steps. */
export interface StepOptions {
  /** No listener hears these steps' events. */
  silent?: boolean;
}

/** Something in the way of a cast. */
export interface CastHit<Data = unknown> {
  /** Where the ray, or the shape's own x and y, stop. */
  x: number;
  y: number;
  /** That place as a share of the way. */
  fraction: number;
  /** Of length 1, out of the surface; 0, 0 if the cast starts inside it. */
  normalX: number;
  normalY: number;
  hitbox: Hitbox<Data> | null;
  cell: TileRef | null;
}
