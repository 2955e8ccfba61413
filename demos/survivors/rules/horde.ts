import { cos, sin } from 'carom/math';
import { SOUND_WALL } from './arena.js';
import type { Survivors } from './game.js';
import { type Body, BREEDS, type Breed, type Thing } from './things.js';

interface Wave {
  name: string;
  /** How many of each breed come in a second. */
  rates: Partial<Record<Breed, number>>;
  /** Grubs that close in at once as it begins. */
  ring: number;
}

export const WAVES: readonly Wave[] = [
  { name: 'Here they come', rates: { grub: 16 }, ring: 100 },
  { name: 'Imps are quick', rates: { grub: 30, imp: 10 }, ring: 400 },
  { name: 'Brutes break walls', rates: { grub: 55, imp: 8, toad: 12, brute: 0.6 }, ring: 800 },
  { name: 'The swarm', rates: { grub: 80, imp: 20, toad: 14, brute: 0.8 }, ring: 1000 },
  { name: 'The flood', rates: { grub: 110, imp: 25, toad: 40, brute: 1.5 }, ring: 1500 },
  { name: 'Slay the queen!', rates: { grub: 110, imp: 30, toad: 50, brute: 2 }, ring: 1500 },
];
export const WAVE_STEPS = 20 * 60;
const MOST_ENEMIES = 5000;
/** They appear this far from the hero, just out of sight. */
const [NEAREST, FARTHEST] = [600, 860];
/** The share of its velocity that an enemy corrects in a step. The rest lets a shove carry it. */
const AGILITY = 0.15;
/** A small enemy bites a wall once in so many steps. */
const GNAW_STEPS = 1500;

/** Brings the enemies in, and walks them to the hero. The engine keeps them apart. */
export class Horde {
  count = 0;
  /** An index of `WAVES`. */
  wave = -1;
  queen: Body | undefined;
  readonly #game: Survivors;
  #ringLeft = 0;

  constructor(game: Survivors) {
    this.#game = game;
  }

  /** Those that are in sight from the start. */
  addVanguard(): void {
    for (let made = 0; made < 140; made++) this.#spawn('grub', 0.42);
  }

  update(): void {
    const { clock, random, hero } = this.#game;
    const wave = Math.min(WAVES.length - 1, Math.floor(clock / WAVE_STEPS));
    if (wave > this.wave) {
      this.wave = wave;
      this.#ringLeft = WAVES[wave].ring;
      this.#game.onEffect('wave', hero);
    }
    if (wave === WAVES.length - 1) this.queen ??= this.#spawn('queen');
    for (let left = 25; left > 0 && this.#ringLeft > 0; left--, this.#ringLeft--) this.#spawn('grub');
    for (const [breed, rate] of Object.entries(WAVES[wave].rates)) {
      for (let due = rate / 60; due > random(); due--) this.#spawn(breed as Breed);
    }
    this.#steer();
  }

  add(breed: Breed, x: number, y: number): Body {
    const { world, random } = this.#game;
    const { radius, mass, speed, health } = BREEDS[breed];
    const data: Thing = { kind: 'enemy', breed, health, speed: speed * (0.9 + 0.2 * random()), struck: -Infinity };
    this.count++;
    return world.addEntity({ x, y, radius, mass, group: 'enemy', data });
  }

  #spawn(breed: Breed, nearness = 1): Body | undefined {
    const { hero, arena, random } = this.#game;
    if (this.count >= MOST_ENEMIES && breed !== 'queen') return undefined;
    for (let tries = 0; tries < 8; tries++) {
      const distance = (NEAREST + (FARTHEST - NEAREST) * random()) * nearness;
      const angle = 2 * Math.PI * random();
      const [x, y] = [hero.x + distance * cos(angle), hero.y + distance * sin(angle)];
      if (arena.isFree(x, y, BREEDS[breed].radius)) return this.add(breed, x, y);
    }
    return undefined;
  }

  /** In arrays: one call into the engine sets every velocity. */
  #steer(): void {
    const { world, hero, arena, clock } = this.#game;
    const { entities, positions, velocities } = world;
    const { x, y } = hero;
    const biters: [Body, Breed][] = [];
    for (let i = 0; i < entities.length; i++) {
      const { data } = entities[i];
      if (data.kind !== 'enemy') continue;
      const dx = x - positions[2 * i];
      const dy = y - positions[2 * i + 1];
      const pace = data.speed / (Math.sqrt(dx * dx + dy * dy) || 1);
      velocities[2 * i] += AGILITY * (dx * pace - velocities[2 * i]);
      velocities[2 * i + 1] += AGILITY * (dy * pace - velocities[2 * i + 1]);
      const isBig = data.breed === 'brute' || data.breed === 'queen';
      if ((clock + i) % (isBig ? 20 : GNAW_STEPS) === 0) biters.push([entities[i], data.breed]);
    }
    world.setVelocities(velocities);
    for (const [enemy, breed] of biters) {
      arena.strikeAround(enemy.x, enemy.y, BREEDS[breed].radius + 1, breed === 'queen' ? SOUND_WALL : 1);
    }
  }
}
