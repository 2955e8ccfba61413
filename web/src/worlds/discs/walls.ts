import type { FlagSet } from '../../loaders/flag-names.js';
import { checkFinite } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { checkFlags } from './flags.js';
import { EDGE_SIZE, EdgeWord, View, WALL_SIZE, WallDouble, WallWord } from './layout.js';
import type { DiscStore } from './store.js';

/** @internal */
export const wallRecord = (wall: Surface): number => wall.store.wallsAt + slotOf(wall) * WALL_SIZE;
const double = (wall: Surface, field: WallDouble): number => heap.f64[wallRecord(wall) + field];
const word = (wall: Surface, field: WallWord): number => heap.i32[2 * wallRecord(wall) + field];

function edit(wall: Surface, view: Float64Array | Int32Array, at: number, value: number): void {
  // Any edit makes the core index its walls again.
  if (Object.is(view[at], value)) return;
  core.discsEditWall(wall.store.address, wall.slot);
  view[at] = value;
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
    return double(this, WallDouble.BCoef);
  }
  set bCoef(value: number) {
    edit(this, heap.f64, wallRecord(this) + WallDouble.BCoef, checkFinite('bCoef', value));
  }

  /** The flags that it has. */
  get cGroup(): number {
    return word(this, WallWord.CGroup);
  }
  set cGroup(value: FlagSet) {
    const bits = checkFlags('cGroup', value);
    edit(this, heap.i32, 2 * wallRecord(this) + WallWord.CGroup, bits);
  }

  /** The flags that it collides with. */
  get cMask(): number {
    return word(this, WallWord.CMask);
  }
  set cMask(value: FlagSet) {
    const bits = checkFlags('cMask', value);
    edit(this, heap.i32, 2 * wallRecord(this) + WallWord.CMask, bits);
  }

  /** A vertex takes its segments with it. */
  remove(): void {
    if (this.removed) return;
    this.store.checkEditable('remove');
    core.discsRemoveWall(this.store.address, this.slot);
    this.store.retire(this);
  }
}

/** A point that discs bounce off, and that segments end at. */
export class Vertex extends Surface {
  get kind(): 'vertex' {
    return 'vertex';
  }

  get x(): number {
    return double(this, WallDouble.X);
  }

  get y(): number {
    return double(this, WallDouble.Y);
  }
}

/** The core holds a segment of negative `curve` with its ends swapped and its bias negated. */
const isSwapped = (segment: Segment): boolean => double(segment, WallDouble.X) < 0;

/** A straight or curved wall. */
export class Segment extends Surface {
  get kind(): 'segment' {
    return 'segment';
  }

  get v0(): Vertex {
    return this.store.handles.get(word(this, isSwapped(this) ? WallWord.V1 : WallWord.V0)) as Vertex;
  }

  get v1(): Vertex {
    return this.store.handles.get(word(this, isSwapped(this) ? WallWord.V0 : WallWord.V1)) as Vertex;
  }

  /** The cotangent of half the arc, or Infinity if it is straight. With a negative `curve`, the arc runs from `v1`. */
  get curveF(): number {
    return double(this, WallDouble.CurveF);
  }

  /** The arc in degrees. If `curveF` was given it is worked out from that, and engines differ in its last bits. */
  get curve(): number {
    const given = double(this, WallDouble.X);
    if (given !== 0) return given;
    return Number.isFinite(this.curveF) ? (Math.atan2(1, this.curveF) * 360) / Math.PI : 0;
  }

  /** 0 if it has two sides; otherwise its thickness, with a sign for the side. */
  get bias(): number {
    const bias = double(this, WallDouble.Offset);
    return isSwapped(this) ? 0 - bias : bias;
  }

  /** 0xRRGGBB, or -1 for transparent. */
  get color(): number {
    return word(this, WallWord.Color);
  }

  /** Whether it is to be drawn. */
  get vis(): boolean {
    return word(this, WallWord.Visible) !== 0;
  }
}

/** An endless wall, solid on one side. */
export class Plane extends Surface {
  get kind(): 'plane' {
    return 'plane';
  }

  /** Of length 1, toward the free side. NaN if a stadium file gave a zero normal; such a plane stops nothing. */
  get normal(): readonly [x: number, y: number] {
    return [double(this, WallDouble.X), double(this, WallDouble.Y)];
  }

  /** From the origin to the plane, along the normal. */
  get dist(): number {
    return double(this, WallDouble.Offset);
  }
}

/** The walls around the solid tiles of a map. Made by `world.addTiles`. */
export class TileWalls extends Surface {
  #outline: Float64Array | undefined;

  get kind(): 'tiles' {
    return 'tiles';
  }

  get x(): number {
    return double(this, WallDouble.X);
  }

  get y(): number {
    return double(this, WallDouble.Y);
  }

  get tileWidth(): number {
    return double(this, WallDouble.Offset);
  }

  get tileHeight(): number {
    return double(this, WallDouble.CurveF);
  }

  get columns(): number {
    return word(this, WallWord.V0);
  }

  get rows(): number {
    return word(this, WallWord.V1);
  }

  /** x0, y0, x1, y1 of each edge, clockwise around the solid. For reading. */
  get outline(): Float64Array {
    slotOf(this);
    if (!this.#outline) {
      const view = this.store.locate();
      const { i32, f64 } = heap;
      const ends: number[] = [];
      for (let i = 0, at = i32[view + View.Edges] >> 3; i < i32[view + View.EdgeCount]; i++, at += EDGE_SIZE) {
        if (i32[2 * at + EdgeWord.Wall] === this.id) ends.push(...f64.subarray(at, at + 4));
      }
      this.#outline = Float64Array.from(ends);
    }
    return this.#outline;
  }

  /** @internal A snapshot may hold other tiles under the same id. */
  forgetOutline(): void {
    this.#outline = undefined;
  }
}
