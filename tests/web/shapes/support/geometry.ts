// Plain geometry to judge by. Every shape is read as a core of points, closed or open, grown by a radius.

/** Results may differ from the true geometry by this much. */
export const SLACK = 1 / 64;

function coreOf({ x = 0, y = 0, w = 0, h = 0, radius = 0, dx = 0, dy = 0, points = undefined, open = false }) {
  const local =
    points ??
    (w
      ? [
          [0, 0],
          [w, 0],
          [w, h],
          [0, h],
        ]
      : [
          [0, 0],
          [dx, dy],
        ]);
  const placed = local.map(([px, py]) => [x + px, y + py]);
  const closed = !open && placed.length > 2;
  const edges = placed.slice(0, closed ? undefined : -1).map((from, i) => [from, placed[(i + 1) % placed.length]]);
  return { points: placed, edges, closed, radius };
}

const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

function toEdge([x, y], [[ax, ay], [bx, by]]) {
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

function holds({ edges, closed }, point) {
  const passed = ([a, b]) => a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) * (b[1] - a[1]) > 0;
  return closed && edges.filter(passed).length % 2 === 1;
}

/** The gap between two shapes: below 0 where they overlap, and -Infinity where their cores do. */
export function gap(first, second): number {
  const [a, b] = [coreOf(first), coreOf(second)];
  if (holds(a, b.points[0]) || holds(b, a.points[0])) return -Infinity;
  if (a.edges.some((own) => b.edges.some((other) => cross(own, other)))) return -Infinity;
  const from = (one, other) => one.points.flatMap((point) => other.edges.map((edge) => toEdge(point, edge)));
  return Math.min(...from(a, b), ...from(b, a)) - a.radius - b.radius;
}

export const moved = (shape, dx: number, dy: number) => ({ ...shape, x: (shape.x ?? 0) + dx, y: (shape.y ?? 0) + dy });

/** Whether they overlap by more than a nudge. */
export function overlapDeeply(a, b): boolean {
  const ways = Array.from({ length: 32 }, (_, i) => (i * Math.PI) / 16);
  return gap(a, b) < 0 && ways.every((way) => gap(moved(a, SLACK * Math.cos(way), SLACK * Math.sin(way)), b) < 0);
}

/** True or false where it is clear whether they overlap. */
export const verdict = (a, b) => (gap(a, b) > SLACK ? false : overlapDeeply(a, b) || undefined);

/** As an entity at its x and y would turn it. */
export function turned(shape, angle: number, flipX = false) {
  if (shape.w) return flipX ? moved(shape, -shape.w, 0) : shape;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const place = ([x, y]) => [(x * cos - y * sin) * (flipX ? -1 : 1), x * sin + y * cos];
  if (shape.points) return { ...shape, points: shape.points.map(place) };
  const [dx, dy] = place([shape.dx ?? 0, shape.dy ?? 0]);
  return shape.dx === undefined ? shape : { ...shape, dx, dy };
}

/** Corners at rising angles about the origin, so that the polygon is simple, and often not convex. */
export const star = (random, corners: number, least: number, most: number) =>
  Array.from({ length: corners }, (_, i) => {
    const [angle, reach] = [((i + random.real(0, 0.4)) * 2 * Math.PI) / corners, random.real(least, most)];
    return [Math.round(reach * Math.cos(angle)) + 0, Math.round(reach * Math.sin(angle)) + 0];
  });

export function anyShape(random, x: number, y: number) {
  const size = () => random.int(3, 24);
  const kinds = [
    () => ({ w: size(), h: size() }),
    () => ({ radius: size() }),
    () => ({ radius: random.int(2, 8), dx: random.int(-30, 30), dy: size() }),
    () => ({ points: star(random, random.int(3, 7), 10, 30) }),
    () => ({ points: star(random, random.int(3, 5), 10, 30), open: true }),
  ];
  return { x, y, ...random.pick(kinds)() };
}

/** Points from a flat list, which a formatter leaves on one line. */
export const pairs = (...numbers: number[]) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]] as [number, number]);
