// Only arithmetic and sqrt, which every engine rounds alike, so that bots may be part of a replayed game.

export interface Vector {
  readonly x: number;
  readonly y: number;
}

export const minus = (a: Vector, b: Vector): Vector => ({ x: a.x - b.x, y: a.y - b.y });
export const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y;
export const cross = (a: Vector, b: Vector): number => a.x * b.y - a.y * b.x;
export const length = (a: Vector): number => Math.sqrt(dot(a, a));
export const distance = (a: Vector, b: Vector): number => length(minus(a, b));

/** `from`, moved by `times` times `step`. */
export function along(from: Vector, step: Vector, times: number): Vector {
  return { x: from.x + step.x * times, y: from.y + step.y * times };
}

/** The unit vector from one point to another, or zero if they are the same. */
export function direction(from: Vector, to: Vector): Vector {
  const size = distance(from, to) || 1;
  return { x: (to.x - from.x) / size, y: (to.y - from.y) / size };
}

/** How far a point is from the straight stretch between `a` and `b`. */
export function distanceToStretch(point: Vector, a: Vector, b: Vector): number {
  const stretch = minus(b, a);
  const share = dot(minus(point, a), stretch) / (dot(stretch, stretch) || 1);
  return distance(point, along(a, stretch, clamp(share, 0, 1)));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The first of the items that cost least. */
export function cheapest<Item>(items: readonly Item[], cost: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const each = cost(item);
    if (best === undefined || each < least) [best, least] = [item, each];
  }
  return best;
}

export const COMPASS: readonly Vector[] = [-1, 0, 1].flatMap((x) =>
  [-1, 0, 1].flatMap((y) => (x || y ? [direction({ x: 0, y: 0 }, { x, y })] : [])),
);
