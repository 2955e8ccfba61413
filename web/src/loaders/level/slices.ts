// Cuts a polygon along upright lines, for what cannot be one polygon in a world.
import type { Box } from './engine-types.js';
import { quantize } from './geometry.js';
import type { LevelPoint } from './level.js';
import type { Budget } from './load.js';

/** A straight edge's y at the left and at the right of a slice. */
type Edge = readonly [left: number, right: number];

/** A part of a polygon with upright sides. */
export interface Slice {
  readonly left: number;
  readonly right: number;
  readonly top: Edge;
  readonly bottom: Edge;
}

type Line = readonly [from: LevelPoint, to: LevelPoint];

/** About how large a step of a staircase is, in px, and the most that one slice has. */
const STEP_SIZE = 8;
const MAX_STEPS = 8;

function heightAt([from, to]: Line, x: number): number {
  return x === to.x ? to.y : from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

export function isBox({ top, bottom }: Slice): boolean {
  return top[0] === top[1] && bottom[0] === bottom[1];
}

export function cornersOf({ left, right, top, bottom }: Slice): LevelPoint[] {
  return [
    { x: left, y: top[0] },
    { x: right, y: top[1] },
    { x: right, y: bottom[1] },
    { x: left, y: bottom[0] },
  ];
}

/** The edges of a ring, each from left to right. */
export function linesOf(ring: readonly LevelPoint[]): Line[] {
  return ring.map((to, i) => {
    const from = ring[(i || ring.length) - 1];
    return from.x <= to.x ? [from, to] : [to, from];
  });
}

/** By the even-odd rule. A slice goes on for as long as the same two edges bound it, and ends at each of `crossings`. */
export function slicePolygon(ring: readonly LevelPoint[], budget: Budget, crossings: readonly number[] = []): Slice[] {
  const waiting = linesOf(ring).sort(([a], [b]) => b.x - a.x);
  const stops = [...new Set([...ring.map((point) => point.x), ...crossings])].sort((a, b) => a - b);
  const spans: { left: number; right: number; top: Line; bottom: Line }[] = [];
  const latest = new Map<Line, (typeof spans)[number]>();
  let open: Line[] = [];
  for (const [i, right] of stops.slice(1).entries()) {
    const left = stops[i];
    const middle = (left + right) / 2;
    while (waiting.at(-1)?.[0].x === left) open.push(waiting.pop() as Line);
    open = open.filter(([, to]) => to.x > left).sort((a, b) => heightAt(a, middle) - heightAt(b, middle));
    budget.spend('shapeWork', open.length * 8);
    for (let k = 0; k < open.length; k += 2) {
      const [top, bottom] = [open[k], open[k + 1]];
      let span = latest.get(top);
      if (span?.bottom !== bottom || span.right !== left) {
        span = { left, right, top, bottom };
        spans.push(span);
        latest.set(top, span);
      }
      span.right = right;
    }
  }
  const slices = spans.map(({ left, right, top, bottom }): Slice => {
    const ends = (x: number): Edge => [quantize(heightAt(top, x)), quantize(heightAt(bottom, x))];
    // Edges that cross inside a slice would otherwise leave it inside out at one end.
    const [start, end] = [ends(left), ends(right)];
    return { left, right, top: [Math.min(...start), Math.min(...end)], bottom: [Math.max(...start), Math.max(...end)] };
  });
  return slices.filter(({ top, bottom }) => bottom[0] > top[0] || bottom[1] > top[1]);
}

/** Boxes for slices: exact for those that are boxes, and a staircase through the slants of the rest. */
export function stairs(slices: readonly Slice[]): Box[] {
  const boxes: Box[] = [];
  for (const slice of slices) {
    const [topLeft, topRight, bottomRight, bottomLeft] = cornersOf(slice);
    const width = slice.right - slice.left;
    const rise = Math.max(Math.abs(topLeft.y - topRight.y), Math.abs(bottomLeft.y - bottomRight.y));
    const count = Math.min(MAX_STEPS, Math.max(1, Math.round(Math.min(rise, width) / STEP_SIZE)));
    for (let step = 0; step < count; step++) {
      const [left, right] = [step, step + 1].map((i) => quantize(slice.left + (width * i) / count));
      const levelOf = (line: Line) => quantize((quantize(heightAt(line, left)) + quantize(heightAt(line, right))) / 2);
      const [y, end] = [levelOf([topLeft, topRight]), levelOf([bottomLeft, bottomRight])];
      if (end > y) boxes.push({ x: left, y, w: right - left, h: end - y });
    }
  }
  return joined(boxes);
}

/** With each box that goes on where the one before it ends as a part of that one. */
export function joined(boxes: readonly Box[]): Box[] {
  const longer: Box[] = [];
  for (const { x, y, w, h } of boxes) {
    const last = longer.at(-1);
    if (last && last.x + last.w === x && last.y === y && last.h === h) last.w += w;
    else longer.push({ x, y, w, h });
  }
  return longer;
}
