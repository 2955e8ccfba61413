import type { Box } from './engine-types.js';
import { isOpen, quantize } from './geometry.js';
import type { LevelPoint, Outline } from './level.js';
import type { Load } from './load.js';

/** A straight edge's y at the left and at the right of a slice. */
export type Edge = readonly [left: number, right: number];

/** A part of a shape with upright sides. Every polygon is a set of these, and boxes and slopes are their simple cases. */
export interface Slice {
  readonly left: number;
  readonly right: number;
  readonly top: Edge;
  readonly bottom: Edge;
}

type Line = readonly [from: LevelPoint, to: LevelPoint];

/** How thick a level or upright line is made, in px. */
const LINE_WIDTH = 1;

function heightAt([from, to]: Line, x: number): number {
  return x === to.x ? to.y : from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

export function isBox({ top, bottom }: Slice): boolean {
  return top[0] === top[1] && bottom[0] === bottom[1];
}

export function boxAround({ left, right, top, bottom }: Slice): Box {
  const y = Math.min(...top);
  return { x: left, y, w: right - left, h: Math.max(...bottom) - y };
}

/** The part of a slice between two x, which lie within it. */
export function narrow(slice: Slice, left: number, right: number): Slice {
  const cut = ([from, to]: Edge): Edge => {
    const line: Line = [
      { x: slice.left, y: from },
      { x: slice.right, y: to },
    ];
    return [quantize(heightAt(line, left)), quantize(heightAt(line, right))];
  };
  return { left, right, top: cut(slice.top), bottom: cut(slice.bottom) };
}

/** Cuts a slice into this many of equal width. */
export function divide(slice: Slice, count: number): Slice[] {
  const at = (i: number): number => quantize(slice.left + ((slice.right - slice.left) * i) / count);
  return Array.from({ length: count }, (_, i) => narrow(slice, at(i), at(i + 1))).filter(
    (part) => part.right > part.left,
  );
}

function linesOf(points: readonly LevelPoint[], closed: boolean): Line[] {
  return points.flatMap((to, i): Line[] => {
    const from = i > 0 || closed ? points.at(i - 1) : undefined;
    return from ? [from.x <= to.x ? [from, to] : [to, from]] : [];
  });
}

/** By the even-odd rule. A slice goes on for as long as the same two edges bound it. */
function slicePolygon(points: readonly LevelPoint[], load: Load): Slice[] {
  const lines = linesOf(points, true);
  const stops = [...new Set(points.map((point) => point.x))].sort((a, b) => a - b);
  load.spend('shapeWork', (stops.length * lines.length) / 4);
  const spans: { left: number; right: number; top: Line; bottom: Line }[] = [];
  const latest = new Map<Line, (typeof spans)[number]>();
  for (const [i, right] of stops.entries()) {
    const left = stops[i - 1] ?? right;
    const middle = (left + right) / 2;
    const crossing = lines.filter(([from, to]) => from.x < middle && middle < to.x && left < right);
    load.spend('shapeWork', crossing.length * 8);
    crossing.sort((a, b) => heightAt(a, middle) - heightAt(b, middle));
    for (let k = 0; k < crossing.length; k += 2) {
      const [top, bottom] = [crossing[k], crossing[k + 1]];
      if (!top || !bottom) continue;
      let span = latest.get(top);
      if (span?.bottom !== bottom || span.right !== left) {
        span = { left, right, top, bottom };
        spans.push(span);
        latest.set(top, span);
      }
      span.right = right;
    }
  }
  return spans.map(({ left, right, top, bottom }) => {
    const ends = (x: number): Edge => [quantize(heightAt(top, x)), quantize(heightAt(bottom, x))];
    // Edges that cross inside a slice would otherwise leave it inside out at one end.
    const [start, end] = [ends(left), ends(right)];
    return { left, right, top: [Math.min(...start), Math.min(...end)], bottom: [Math.max(...start), Math.max(...end)] };
  });
}

/** A line is ground: level and upright parts are thin boxes, and slanting ones are filled down to `base` or their foot. */
function sliceLine([from, to]: Line, base: number): Slice {
  const [high, low] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
  if (from.x === to.x) {
    return { left: from.x - LINE_WIDTH / 2, right: from.x + LINE_WIDTH / 2, top: [high, high], bottom: [low, low] };
  }
  const foot = high === low ? low + LINE_WIDTH : Math.max(low, base);
  return { left: from.x, right: to.x, top: [from.y, to.y], bottom: [foot, foot] };
}

export function sliceOutline(outline: Outline, load: Load, base = -Infinity): Slice[] {
  load.spend('shapeWork', outline.points.length * 4);
  const points = outline.points.map(({ x, y }) => ({ x: quantize(x), y: quantize(y) }));
  const slices = isOpen(outline)
    ? linesOf(points, false).map((line) => sliceLine(line, base))
    : slicePolygon(points, load);
  return slices.filter(hasArea);
}

function hasArea({ left, right, top, bottom }: Slice): boolean {
  return right > left && (bottom[0] > top[0] || bottom[1] > top[1]);
}

/** The parts of a slice inside a box, measured from that box's corner. */
export function clip(slice: Slice, box: Box): Slice[] {
  const [left, right] = [Math.max(slice.left, box.x), Math.min(slice.right, box.x + box.w)];
  if (left >= right) return [];
  const stops = new Set([left, right]);
  for (const [from, to] of [slice.top, slice.bottom]) {
    for (const y of [box.y, box.y + box.h]) {
      const x = quantize(slice.left + ((slice.right - slice.left) * (y - from)) / (to - from));
      if (x > left && x < right) stops.add(x);
    }
  }
  const within = (y: number): number => Math.min(Math.max(y - box.y, 0), box.h);
  return [...stops]
    .sort((a, b) => a - b)
    .map((end, i, sorted): Slice => {
      const { left: start, top, bottom } = narrow(slice, sorted[i - 1] ?? end, end);
      return {
        left: start - box.x,
        right: end - box.x,
        top: [within(top[0]), within(top[1])],
        bottom: [within(bottom[0]), within(bottom[1])],
      };
    })
    .filter(hasArea);
}

/** Boxes for slices: exact for those that are boxes, and a staircase through the slants of the rest. */
export function stairs(slices: readonly Slice[], stepSize: number, maxSteps: number): Box[] {
  const boxes: Box[] = [];
  for (const slice of slices) {
    const rise = Math.max(Math.abs(slice.top[0] - slice.top[1]), Math.abs(slice.bottom[0] - slice.bottom[1]));
    const count = Math.min(maxSteps, Math.max(1, Math.round(Math.min(rise, slice.right - slice.left) / stepSize)));
    for (const { left, right, top, bottom } of divide(slice, count)) {
      const [y, end] = [quantize((top[0] + top[1]) / 2), quantize((bottom[0] + bottom[1]) / 2)];
      const last = boxes.at(-1);
      if (last && last.x + last.w === left && last.y === y && last.h === end - y) last.w = right - last.x;
      else if (end > y) boxes.push({ x: left, y, w: right - left, h: end - y });
    }
  }
  return boxes;
}
