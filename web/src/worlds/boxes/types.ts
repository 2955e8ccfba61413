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

/** How one kind of tile collides. It may have one of `floor`, `ceiling` and `boxes`. */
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

/** How a new entity starts. All but w, h and group are also its properties, and are described there. */
export interface EntityOptions<Data = unknown> {
  x?: number;
  y?: number;
  vx?: number;
  vy?: number;
  /** With w and h, the entity starts with a hitbox named "body" at its position. */
  w?: number;
  h?: number;
  /** Of that hitbox. Default "solid". */
  group?: string;
  mass?: number;
  gravityScale?: number;
  damping?: number;
  friction?: number;
  bounce?: number;
  maxVx?: number;
  maxVy?: number;
  carries?: boolean;
  unstoppable?: boolean;
  pushable?: boolean | { x?: boolean; y?: boolean };
  stepHeight?: number;
  cornerSlip?: number;
  maxSlope?: number;
  foot?: 'box' | 'center';
  flipX?: boolean;
  mode?: 'sweep' | 'probe';
  frame?: Box | null;
  data?: Data;
}

/** Makes `w` without `h`, or `h` without `w`, an error for the compiler. Each argument is `never` where it is left out. */
export type BothSizes<W, H> = { w?: W; h?: H } & ([W] extends [never]
  ? [H] extends [undefined]
    ? unknown
    : { w: number }
  : [H] extends [never]
    ? [W] extends [undefined]
      ? unknown
      : { h: number }
    : unknown);

/** A group of hitboxes or tile layers. Two interact only if each one's group lists the other's. */
export interface Group {
  readonly name: string;
  /** Two physical hitboxes block each other; any other pair reports overlaps. */
  readonly physical: boolean;
  /** Absent for all. */
  readonly with?: readonly string[];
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

/** The first thing in the way of a cast. */
export interface CastHit<Data = unknown> {
  /** Where the ray, or the box's corner, stops. */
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
