// The table's shapes. They are the same for the engine and for the picture.
import type { Box, Entity, EntityOptions, Point, World } from 'carom';
import { cos, sin } from 'carom/math';

export const TABLE: Box = { x: 0, y: 0, w: 440, h: 690 };
export const BALL_RADIUS = 9;
/** The playfield is mirrored about this x. The plunger's lane lies to its right. */
export const MIDDLE = 205;
export const PLUNGER: Box = { x: 405, y: 630, w: 27, h: 10 };
export const LETTERS = [...'CAROM'];
export const FLIPPER_REST = 0.5;
export const BRICKS = { columns: 7, rows: 2, w: 30, h: 15, y: 292 };

/** -1 is the left. */
export type Hand = -1 | 1;
export const HANDS: readonly Hand[] = [-1, 1];

export interface Part {
  kind: 'rail' | 'gate' | 'plunger' | 'flipper' | 'mill' | 'bumper' | 'sling' | 'brick' | 'lane' | 'orbit' | 'ball';
  /** Which lane it is, or which row of bricks. */
  index?: number;
  /** The tick at which it last scored. */
  struck?: number;
}

const DEGREE = Math.PI / 180;

/** Points on a circle, between two angles in degrees, clockwise from the right. */
function arc(x: number, y: number, radius: number, from: number, to: number, pieces = 24): Point[] {
  return Array.from({ length: pieces + 1 }, (_, i) => {
    const angle = (from + ((to - from) * i) / pieces) * DEGREE;
    return [x + radius * cos(angle), y + radius * sin(angle)];
  });
}

/** A curved bar with two square ends. */
const bend = (x: number, y: number, radius: number, from: number, to: number): Point[] => [
  ...arc(x, y, radius + 3, from, to),
  ...arc(x, y, radius - 3, to, from),
];

export interface Table {
  plunger: Entity<Part>;
  flippers: Entity<Part>[];
}

export function buildTable(world: World<Part>): Table {
  // Parts meet only the balls, which are 'solid'. What kicks or breaks has a group of its own, so that the look-ahead can ask how near it is.
  world.defineGroup('toy', { with: ['solid'] });
  world.defineGroup('moving', { with: ['solid'] });
  world.defineGroup('switch', { physical: false, with: ['solid'] });
  const add = (kind: Part['kind'], options: EntityOptions<Part>) =>
    world.addEntity({ mass: Infinity, group: 'tiles', data: { kind }, ...options });

  const outer: Point[] = [[8, 760], ...arc(148, 150, 140, 180, 270), ...arc(292, 150, 140, 270, 360), [432, 760]];
  add('rail', { points: outer, open: true });
  add('rail', { x: 403, y: 192, radius: 2, dx: 0, dy: 570 });
  add('gate', { x: 403, y: 191, radius: 1, dx: 29, dy: -24 }).hitboxes[0].oneWay = true;
  add('mill', { x: MIDDLE, y: 392, spin: 0.06 }).addHitbox({ group: 'moving', x: -20, radius: 4, dx: 40, dy: 0 });
  add('bumper', { x: MIDDLE, y: 228, radius: 21, group: 'toy' });

  for (let post = 0; post <= LETTERS.length; post++) {
    const x = MIDDLE + 36 * (post - LETTERS.length / 2);
    add('rail', { x, y: 86, radius: 3, dx: 0, dy: 24 });
    if (post === LETTERS.length) break;
    add('lane', { x: x + 18, y: 102, radius: 4, group: 'switch', data: { kind: 'lane', index: post } });
  }

  const flippers = HANDS.map((hand) => {
    // The right half, from the middle; `flipX` makes the left one.
    const half = (points: Point[]) => ({ x: MIDDLE, flipX: hand < 0, points });
    add('rail', half(bend(-40, 210, 196, -16, 22)));
    add('rail', half([...arc(97, 345, 100, 0, 45, 12), [197, 450], [197.5, 450], [197.5, 345]]));
    add(
      'rail',
      half([[172, 476], ...arc(129, 532, 43, 0, 62, 10), [74, 609], [71, 603], ...arc(129, 532, 37, 62, 0, 10)]),
    );
    add('sling', {
      ...half([
        [133, 486],
        [137, 489],
        [137, 528],
        [93, 553],
        [90, 549],
      ]),
      group: 'toy',
    });
    add('bumper', { x: MIDDLE + 54 * hand, y: 172, radius: 21, group: 'toy' });
    add('orbit', { x: MIDDLE + 177 * hand, y: 235, radius: 10, group: 'switch' });
    const points = [...arc(0, 0, 9, -94, 94, 10), ...arc(-60, 0, 5, 94, 266, 8)];
    return add('flipper', {
      x: MIDDLE + 74 * hand,
      y: 611.5,
      points,
      flipX: hand < 0,
      angle: -FLIPPER_REST,
      group: 'moving',
    });
  });
  return { flippers, plunger: add('plunger', { ...PLUNGER, carries: false, group: 'moving' }) };
}

/** Lays the wall of bricks, unless a ball is in its way. Returns whether it did. */
export function layBricks(world: World<Part>): boolean {
  const { columns, rows, w, h, y } = BRICKS;
  const x = MIDDLE - (columns * w) / 2;
  if (world.queryBox({ x, y, w: columns * w, h: rows * h }, { groups: ['solid'] }).length > 0) return false;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const data: Part = { kind: 'brick', index: row };
      world.addEntity({ x: x + column * w, y: y + row * h, w, h, mass: Infinity, group: 'toy', data });
    }
  }
  return true;
}
