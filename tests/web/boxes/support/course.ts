import { type Entity, type EntityOptions, type TileType, World } from 'carom';
import { INF } from './stage.js';

export interface Bearing {
  /** -1 mirrors the scene, and for y turns gravity over with it. */
  x: number;
  y: number;
  scale: number;
  /** What slopes are made of. */
  ground: 'tiles' | 'polygon';
}

export const BEARINGS: Bearing[] = (['tiles', 'polygon'] as const).flatMap((ground) => [
  { x: 1, y: 1, scale: 1, ground },
  { x: -1, y: 1, scale: 0.5, ground },
  { x: 1, y: -1, scale: 2, ground },
  { x: -1, y: -1, scale: 1, ground },
]);

/** Builds a scene as it is written, but mirrored, upside down and scaled, and reads it back as it was written. */
export class Course {
  readonly world: World;
  readonly bearing: Bearing;

  constructor(bearing: Bearing, gravity = 0.5) {
    this.bearing = bearing;
    this.world = new World({ gravity: { y: gravity * bearing.y * bearing.scale } });
  }

  add({ x = 0, y = 0, w = 12, h = 16, vx = 0, vy = 0, ...rest }: EntityOptions = {}): Entity {
    for (const name of ['snapDown', 'stepHeight', 'friction']) if (rest[name]) rest[name] *= this.bearing.scale;
    const entity = this.world.addEntity({ ...rest, ...this.#place(x, y, w, h) });
    this.drive(entity, vx, vy);
    return entity;
  }

  wall(x: number, y: number, w: number, h: number): Entity {
    return this.add({ x, y, w, h, mass: INF, group: 'tiles' });
  }

  /** Ground with these heights above `base` at every 16 px from x = 0. With `hanging`, a ceiling with them below it. */
  terrain(heights: number[], { base = 0, hanging = false, oneWay = false } = {}): void {
    const { x: across, y: down, scale, ground } = this.bearing;
    const [columns, depth, rise] = [heights.length - 1, Math.max(...heights), hanging ? 1 : -1];
    const open = oneWay && (down > 0 ? 'up' : 'down');
    if (ground === 'polygon') {
      const line = [...heights.map((height, i) => [16 * i, base + rise * height]), [16 * columns, base], [0, base]];
      const points = line.map(([x, y]) => [x * across * scale, y * down * scale] as const);
      this.world.addEntity({ mass: INF }).addHitbox({ points, group: 'tiles', oneWay: open });
      return;
    }
    const shown = (across > 0 ? heights : [...heights].reverse()).map((height) => height * scale);
    const tiles = shown.slice(1).map((_, i) => i + 1);
    const form = rise * down < 0 ? 'floor' : 'ceiling';
    const types = Object.fromEntries(tiles.map((i) => [i, { [form]: [shown[i - 1], shown[i]], oneWay: open }]));
    const { x, y, h } = this.#place(0, hanging ? base : base - depth, 16 * columns, depth);
    this.world.addTileLayer({ x, y, columns, rows: 1, tileWidth: 16 * scale, tileHeight: h, tiles, types });
  }

  /** 16 px tiles from 0, 0: # is a block, and - a ledge. */
  blocks(lines: string[]) {
    const { x: across, y: down, scale } = this.bearing;
    const cells = [...(down > 0 ? lines : [...lines].reverse())].flatMap((line) =>
      across > 0 ? [...line] : [...line].reverse(),
    );
    const { x, y } = this.#place(0, 0, 16 * lines[0].length, 16 * lines.length);
    const types: Record<number, TileType> = { 2: { oneWay: down > 0 ? 'up' : 'down' } };
    const tiles = cells.map((cell) => '.#-'.indexOf(cell));
    return this.world.addTileLayer({
      x,
      y,
      columns: lines[0].length,
      rows: lines.length,
      tileWidth: 16 * scale,
      tiles,
      types,
    });
  }

  drive(entity: Entity, vx?: number, vy?: number): void {
    if (vx !== undefined) entity.vx = vx * this.bearing.x * this.bearing.scale;
    if (vy !== undefined) entity.vy = vy * this.bearing.y * this.bearing.scale;
  }

  /** Sets its velocity before each step. */
  run(entity: Entity, [vx, vy]: number[], steps: number, each: () => void = () => {}): void {
    for (let step = 0; step < steps; step++) {
      this.drive(entity, vx, vy);
      this.world.step();
      each();
    }
  }

  /** Makes it taller toward the ground. */
  grow(entity: Entity, by: number): void {
    const [body] = entity.hitboxes;
    const more = by * this.bearing.scale;
    body.setShape({ y: body.y - (this.bearing.y < 0 ? more : 0), w: body.w, h: body.h + more });
  }

  read(entity: Entity) {
    const { x: across, y: down, scale } = this.bearing;
    const { x, y, w, h } = entity.hitboxes[0].bounds;
    const [left, top] = [(across > 0 ? x : -x - w) / scale + 0, (down > 0 ? y : -y - h) / scale + 0];
    const [vx, vy] = [(entity.vx * across) / scale + 0, (entity.vy * down) / scale + 0];
    const stands = entity.touching[down > 0 ? 'down' : 'up'];
    return { x: left, y: top, right: left + w / scale, bottom: top + h / scale, vx, vy, stands };
  }

  #place(x: number, y: number, w: number, h: number) {
    const { x: across, y: down, scale } = this.bearing;
    return { x: (across > 0 ? x : -x - w) * scale, y: (down > 0 ? y : -y - h) * scale, w: w * scale, h: h * scale };
  }
}
