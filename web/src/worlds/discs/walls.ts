import type { FlagSet } from '../../loaders/flag-names.js';
import { checkFinite } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { checkFlags } from './flags.js';
import { WALL_SIZE, WallDouble, WallWord } from './offsets.js';
import type { DiscStore } from './store.js';
import type { TileWalls } from './tile-walls.js';

const recordOf = (wall: Surface): number => wall.store.wallsAt + slotOf(wall) * WALL_SIZE;
/** @internal */
export const wallDouble = (wall: Surface, field: WallDouble): number => heap.f64[recordOf(wall) + field];
/** @internal */
export const wallWord = (wall: Surface, field: WallWord): number => heap.i32[2 * recordOf(wall) + field];

function setSurface(wall: Surface, bCoef: number, cGroup: number, cMask: number): void {
  // An edit makes the core index the wall again, and a map may have many edges.
  if (Object.is(bCoef, wall.bCoef) && cGroup === wall.cGroup && cMask === wall.cMask) return;
  core.discsSetSurface(wall.store.address, wall.id, bCoef, cGroup, cMask);
}

/** Anything but a disc that discs bounce off. `kind` tells which. */
export type Wall = Vertex | Segment | Plane | TileWalls;

/** What every wall has. Its flags and `bCoef` can change during play. */
export abstract class Surface extends Handle {
  /** @internal */
  declare readonly store: DiscStore;

  /** @internal */
  constructor(store: DiscStore, id: number, slot: number) {
    super(id, slot);
    this.store = store;
  }

  abstract override get kind(): 'vertex' | 'segment' | 'plane' | 'tiles';

  /** A bounce keeps this times the disc's, as a share of the speed. */
  get bCoef(): number {
    return wallDouble(this, WallDouble.BCoef);
  }
  set bCoef(value: number) {
    setSurface(this, checkFinite('bCoef', value), this.cGroup, this.cMask);
  }

  /** The flags that it has. */
  get cGroup(): number {
    return wallWord(this, WallWord.CGroup);
  }
  set cGroup(value: FlagSet) {
    const bits = checkFlags('cGroup', value);
    setSurface(this, this.bCoef, bits, this.cMask);
  }

  /** The flags that it collides with. */
  get cMask(): number {
    return wallWord(this, WallWord.CMask);
  }
  set cMask(value: FlagSet) {
    const bits = checkFlags('cMask', value);
    setSurface(this, this.bCoef, this.cGroup, bits);
  }

  /** A vertex takes its segments with it. */
  remove(): void {
    if (this.removed) return;
    this.store.checkEditable('remove');
    core.discsRemoveWall(this.store.address, this.id);
    this.store.retire(this);
  }
}

/** A point that discs bounce off, and that segments end at. It can be moved, and they follow. */
export class Vertex extends Surface {
  get kind(): 'vertex' {
    return 'vertex';
  }

  get x(): number {
    return wallDouble(this, WallDouble.X);
  }
  set x(value: number) {
    this.moveTo(value, this.y);
  }

  get y(): number {
    return wallDouble(this, WallDouble.Y);
  }
  set y(value: number) {
    this.moveTo(this.x, value);
  }

  /** It jumps there, with no speed: what it then overlaps is pushed out, and not thrown. */
  moveTo(x: number, y: number): void {
    slotOf(this);
    core.discsMoveVertex(this.store.address, this.id, checkFinite('x', x), checkFinite('y', y));
  }
}

/** The core holds a segment of negative `curve` with its ends swapped and its bias negated. */
const isSwapped = (segment: Segment): boolean => wallDouble(segment, WallDouble.X) < 0;

/** A straight or curved wall. */
export class Segment extends Surface {
  get kind(): 'segment' {
    return 'segment';
  }

  get v0(): Vertex {
    return this.store.handles.get(wallWord(this, isSwapped(this) ? WallWord.V1 : WallWord.V0)) as Vertex;
  }

  get v1(): Vertex {
    return this.store.handles.get(wallWord(this, isSwapped(this) ? WallWord.V0 : WallWord.V1)) as Vertex;
  }

  /** The cotangent of half the arc, or Infinity if it is straight. With a negative `curve`, the arc runs from `v1`. */
  get curveF(): number {
    return wallDouble(this, WallDouble.CurveF);
  }

  /** The arc in degrees. If `curveF` was given it is worked out from that, and engines differ in its last bits. */
  get curve(): number {
    const given = wallDouble(this, WallDouble.X);
    if (given !== 0) return given;
    return Number.isFinite(this.curveF) ? (Math.atan2(1, this.curveF) * 360) / Math.PI : 0;
  }

  /** 0 if it has two sides; otherwise its thickness, with a sign for the side. */
  get bias(): number {
    const bias = wallDouble(this, WallDouble.Offset);
    return isSwapped(this) ? 0 - bias : bias;
  }

  /** 0xRRGGBB, or -1 for transparent. */
  get color(): number {
    return wallWord(this, WallWord.Color);
  }

  /** Whether it is to be drawn. */
  get vis(): boolean {
    return wallWord(this, WallWord.Visible) !== 0;
  }
}

/** An endless wall, solid on one side. */
export class Plane extends Surface {
  get kind(): 'plane' {
    return 'plane';
  }

  /** Of length 1, toward the free side. NaN if a stadium file gave a zero normal; such a plane stops nothing. */
  get normal(): readonly [x: number, y: number] {
    return [wallDouble(this, WallDouble.X), wallDouble(this, WallDouble.Y)];
  }

  /** From the origin to the plane, along the normal. */
  get dist(): number {
    return wallDouble(this, WallDouble.Offset);
  }
}
