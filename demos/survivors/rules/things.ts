import type { Entity } from 'carom';

/** Speeds are px a step. `bite` is the health that a touch takes, and `worth` the experience in its gem. */
export const BREEDS = {
  grub: { radius: 6, mass: 1, speed: 0.9, health: 1, bite: 3, worth: 1 },
  imp: { radius: 5, mass: 1, speed: 1.7, health: 1, bite: 4, worth: 1 },
  toad: { radius: 8, mass: 2, speed: 1.1, health: 4, bite: 5, worth: 2 },
  brute: { radius: 16, mass: 10, speed: 1.15, health: 35, bite: 10, worth: 12 },
  queen: { radius: 42, mass: 150, speed: 1.5, health: 1500, bite: 22, worth: 0 },
};
export type Breed = keyof typeof BREEDS;
export type Loot = 'gem' | 'heart' | 'bomb' | 'magnet';

export interface Enemy {
  kind: 'enemy';
  breed: Breed;
  speed: number;
  health: number;
  /** The tick at which it was last hurt. */
  struck: number;
}

export interface Shot {
  kind: 'shot';
  byTurret: boolean;
  /** How many more enemies it goes through. */
  pierce: number;
  expires: number;
}

export interface Pickup {
  kind: 'pickup';
  loot: Loot;
  worth: number;
  /** Whether it is flying to the hero. */
  drawn: boolean;
}

/** The `data` of an entity. */
export type Thing = Enemy | Shot | Pickup | { kind: 'hero' | 'blade' };
export type Body = Entity<Thing>;

export interface Spot {
  x: number;
  y: number;
}

export type Effect = 'shot' | 'kill' | 'hurt' | 'crumble' | 'turret' | 'wave' | 'level' | 'won' | 'lost' | Loot;

/** Numbers from 0 up to 1, the same for the same seed: the generator of Park and Miller. */
export function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = (seed * 1_000_003 + 123_456_789) % modulus;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}
