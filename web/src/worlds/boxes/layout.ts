// The contract with cpp/bindings/boxes.cpp. A place "in words" is an index into `heap.i32`.
import { heap } from '../../runtime/heap.js';

type Edges = [left: number, top: number, right: number, bottom: number];
type Filter = [groups: number, ignored: number];

declare module '../../runtime/core.js' {
  interface Core {
    _boxStep(world: number): void;
    _boxSettle(world: number): void;
    _boxTouching(world: number, entity: number): number;
    _boxGetVelocities(world: number, fills: number): void;
    _boxSetVelocities(world: number): number;
    _boxPlaceShape(x: number, y: number): number;
    _boxQueryBox(world: number, ...rectAndFilter: [...Edges, ...Filter]): number;
    _boxQueryShape(world: number, ...filter: Filter): number;
    _boxCastBox(world: number, ...cast: [...Edges, dx: number, dy: number, ...Filter, findsAll: number]): number;
    _boxCastShape(world: number, dx: number, dy: number, ...filter: Filter): number;
    _boxNearest(world: number, x: number, y: number, reach: number, ...filter: Filter): number;
    boxCreate(): number;
    boxDestroy(world: number): void;
    boxInit(world: number, gravityX: number, gravityY: number): void;
    boxAddressOf(world: number, part: Part): number;
    boxSetGravity(world: number, x: number, y: number): void;
    boxDefineGroup(world: number, group: number, physical: boolean, withGroups: number, overlaps: number): number;
    boxRetractOverlap(world: number, hitboxId: number, otherHitboxId: number): void;
    boxCompact(world: number): void;
    boxAddEntity(world: number, x: number, y: number): number;
    boxRemoveEntity(world: number, entity: number): void;
    boxTeleport(world: number, entity: number, x: number, y: number): number;
    boxSetMass(world: number, entity: number, mass: number): number;
    boxSetTurn(world: number, entity: number, angle: number, spin: number): number;
    boxAttach(world: number, child: number, parent: number, x: number, y: number): number;
    boxDetach(world: number, child: number): void;
    boxAddJoint(world: number, wanted: number): void;
    boxSetJoint(world: number, joint: number, wanted: number): void;
    boxRemoveJoint(world: number, joint: number): void;
    boxRootOf(world: number, entity: number): number;
    boxAttachmentOf(world: number, entity: number): number;
    boxSetOptions(world: number, entity: number, options: number): number;
    boxSetTraits(world: number, entity: number, traits: number): void;
    boxGravityScale(world: number, entity: number): number;
    boxIgnore(world: number, entity: number, other: number, ignored: boolean): void;
    boxFindContacts(world: number, entity: number): void;
    boxFindGround(world: number, entity: number): void;
    boxMoveBy(world: number, entity: number, dx: number, dy: number): void;
    boxFits(world: number, entity: number, rect: number): boolean;
    boxInTile(world: number, entity: number, tile: number): boolean;
    boxDropThrough(world: number, entity: number): void;
    boxAddHitbox(world: number, entity: number, wanted: number, slotOut: number, shape: number): number;
    boxSetHitbox(world: number, hitbox: number, wanted: number, shape: number): number;
    boxRemoveHitbox(world: number, hitbox: number): void;
    boxOpenLayer(world: number, wanted: number): number;
    boxFinishLayer(world: number): void;
    boxDropLayer(world: number, layer: number): void;
    boxChangeTile(world: number, layer: number, column: number, row: number, tile: number): void;
    boxProbe(world: number, layer: number, rect: number): number;
    boxDistanceTo(world: number, hitbox: number, x: number, y: number): number;
    boxCreateCheckpoint(): number;
    boxDestroyCheckpoint(checkpoint: number): void;
    boxSave(world: number, checkpoint: number): void;
    boxRewind(world: number, checkpoint: number): void;
    boxChecksum(world: number): number;
    boxEncode(world: number): void;
    boxDecode(world: number, groupCount: number, nameCount: number, format: number): number;
    boxAdopt(world: number, decoded: number): void;
  }
}

/** The members of a world that are read and written directly. */
export enum Part {
  Tick,
  NextId,
  Gravity,
  Bodies,
  Hitboxes,
  Traits,
  Overlaps,
  Visits,
  Layers,
  Cells,
  Types,
  Boxes,
  Positions,
  Events,
  Contacts,
  TouchingIsStale,
  Listening,
  WorldListening,
  FoundHitboxes,
  ProbePoints,
  Staging,
  StagedShape,
  Shapes,
  Turns,
  Attachments,
  TileShapes,
  CastHits,
  Velocities,
  PhysicalGroups,
  Joints,
  Count,
}

export enum Body {
  X,
  Y,
  Vx,
  Vy,
  Flags = 5,
  Touching,
  Id,
  Mass,
  FirstHitbox = 10,
  Traits,
  Words,
}

export enum Flag {
  Carries = 1,
  CarriesNot = 2,
  Unstoppable = 4,
  UnpushableX = 8,
  UnpushableY = 16,
  FootCenter = 32,
  FlipX = 64,
  Probes = 128,
  Slides = 1 << 24,
  All = 255 | Slides,
  InFamily = 1 << 29,
  Jointed = 1 << 30,
}

/** The words after the doubles of `Traits`. */
export enum Trait {
  Frame = 18,
  HasGravityScale = 22,
  HasFrame,
  Words = 28,
}

export enum HitboxField {
  Id = 4,
  Owner,
  Next,
  Name,
  Priority,
  /** A byte each: group, open side, enabled, and whether the side was given by name. */
  Bytes,
  /** Where its shape's points are. */
  Shape,
  Kind,
  Words,
}

export enum Kind {
  Box,
  Circle,
  Capsule,
  Polygon,
  Chain,
}

export enum ShapeField {
  KindAndCount,
  Radius,
  X,
  Y,
  EntityId = 5,
  Words,
}

export enum AttachmentField {
  ChildId,
  ParentId,
  Words = 5,
}

export enum JointField {
  Id,
  EndIds,
  Offsets = 3,
  Least = 7,
  Most,
  Stiffness = 10,
  Words = 12,
}

export enum HitField {
  ShiftX = 0,
  ShiftY = 2,
  Fraction = 4,
  Contact = 6,
  Hitbox = 17,
  Words = 22,
}

export const FOUND_WORDS = 2;

export enum LayerField {
  Id,
  Group,
  X,
  Y,
  TileWidth,
  TileHeight,
  Columns,
  Rows,
  FirstCell,
  FirstType,
  TypeCount,
  FirstBox,
  BoxCount,
  FirstShape,
  ShapesSize,
  Words,
}

export enum TypeField {
  Tile,
  /** A byte each: form, solid, open side, and whether the side was given by name. */
  Bytes,
  LeftHeight,
  RightHeight,
  FirstBox,
  BoxCount,
  Friction,
  SurfaceSpeed,
  FirstShape,
  ShapeCount,
  Words,
}

export enum ContactField {
  Side,
  OtherId,
  OtherHitboxId,
  LayerId,
  Column,
  Row,
  Tile,
  NormalX,
  NormalY,
  Vx,
  Vy,
  Words,
}

export enum EventField {
  Type,
  EntityId,
  Slot,
  HitboxId,
  Detail,
  Contact,
  Words = 16,
}

/** Of an `Overlap` and of a `Visit`. Each starts with an entity's id and a hitbox's, and has more ids at 3 and 4. */
export const PAIR_WORDS = 7;

/** Where the items of the `Array` at this place start. Ask again after a call, which may move them. */
export function itemsOf(array: number): number {
  return heap.i32[array] >> 2;
}

export function sizeOf(array: number): number {
  return heap.i32[array + 1];
}

/** Reads each item of the `Array` at this place. */
export function mapItems<T>(array: number, words: number, read: (at: number, index: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0, count = sizeOf(array); i < count; i++) items.push(read(itemsOf(array) + i * words, i));
  return items;
}
