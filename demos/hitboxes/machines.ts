import type { BoxWorld, Entity } from 'carom';
import { spot, TILE } from './level.js';
import type { Thing } from './things.js';

interface Stroke {
  y: number;
  speed: number;
  /** Steps to wait on arriving. */
  rest: number;
}

/** An infinite mass that goes back and forth between two heights. It is moved by velocity, so it pushes and carries. */
export class Piston {
  readonly entity: Entity;
  #strokes: [next: Stroke, after: Stroke];
  #rest = 60;

  constructor(entity: Entity, out: Stroke, back: Omit<Stroke, 'y'>) {
    this.entity = entity;
    this.#strokes = [out, { ...back, y: entity.y }];
  }

  drive(): void {
    const [stroke, after] = this.#strokes;
    const gap = stroke.y - this.entity.y;
    this.entity.vy = this.#rest-- > 0 ? 0 : Math.max(-stroke.speed, Math.min(stroke.speed, gap));
    if (gap !== 0) return;
    this.#strokes = [after, stroke];
    this.#rest = stroke.rest;
  }
}

export function addPress(world: BoxWorld): Piston {
  const { x, floor } = spot('V');
  const data: Thing = { kind: 'press', name: 'press', machine: true };
  const head = world.addEntity({ x, y: floor - TILE, w: 2 * TILE, h: 20, mass: Infinity, data });
  return new Piston(head, { y: spot('P').floor - 20, speed: 4, rest: 20 }, { speed: 1.5, rest: 80 });
}

export function addLift(world: BoxWorld): Piston {
  const { x, floor } = spot('L');
  const data: Thing = { kind: 'lift', name: 'lift', machine: true };
  const deck = world.addEntity({ x, y: floor - TILE, w: 3 * TILE, h: 8, mass: Infinity, data });
  return new Piston(deck, { y: spot('E').floor, speed: 1.25, rest: 70 }, { speed: 1.75, rest: 110 });
}
