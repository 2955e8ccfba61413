import { World } from 'carom';
import { ARENA, Arena } from './arena.js';
import { Horde } from './horde.js';
import { Pickups } from './pickups.js';
import { type Body, BREEDS, type Effect, type Spot, seededRandom, type Thing } from './things.js';
import { costOfLevel, drawOffer, noRanks, type Upgrade } from './upgrades.js';
import { Weapons } from './weapons.js';

export interface Input {
  /** The way to walk, of any length. */
  x: number;
  y: number;
  build: boolean;
}

export const HERO_RADIUS = 10;
export const FULL_HEALTH = 100;
/** After a bite, the hero is safe for this many steps. */
const GRACE = 24;
const WORST_BITE = 22;

/** The rules, with no page: unless it is `paused`, call `control` and then `world.step()`. */
export class Survivors {
  readonly world = new World<Thing>();
  readonly random: () => number;
  readonly ranks = noRanks();
  readonly hero: Body;
  readonly arena: Arena;
  readonly horde = new Horde(this);
  readonly weapons: Weapons;
  readonly pickups: Pickups;
  /** It is `ready` until the player first does something. */
  phase: 'ready' | 'playing' | 'won' | 'lost' = 'ready';
  /** Steps played. */
  clock = 0;
  health = FULL_HEALTH;
  bitten = -Infinity;
  kills = 0;
  level = 1;
  experience = 0;
  /** The upgrades to `choose` from. */
  offer: Upgrade[] = [];
  onEffect: (effect: Effect, at: Spot & { data?: Thing }) => void = () => {};

  constructor(seed: number) {
    const { world } = this;
    world.defineGroup('hero', { with: ['tiles', 'enemy', 'pickup'] });
    world.defineGroup('enemy', { with: ['tiles', 'enemy', 'hero', 'weapon'] });
    world.defineGroup('weapon', { physical: false, with: ['tiles', 'enemy'] });
    world.defineGroup('pickup', { physical: false, with: ['hero'] });
    this.random = seededRandom(seed);
    this.arena = new Arena(world, this.random);
    this.arena.onCrumble = (at) => this.onEffect('crumble', at);
    const [x, y] = [ARENA.w / 2, ARENA.h / 2];
    this.hero = world.addEntity({ x, y, radius: HERO_RADIUS, mass: 8, group: 'hero', data: { kind: 'hero' } });
    this.weapons = new Weapons(this);
    this.pickups = new Pickups(this);
    this.horde.addVanguard();
  }

  get over(): boolean {
    return this.phase === 'won' || this.phase === 'lost';
  }

  get paused(): boolean {
    return this.over || this.offer.length > 0;
  }

  control({ x, y, build }: Input): void {
    if (this.phase === 'ready' && (x || y || build)) this.phase = 'playing';
    if (this.phase !== 'playing') return;
    const { hero } = this;
    const pace = (2.2 + 0.25 * this.ranks.vigor) / (Math.sqrt(x * x + y * y) || 1);
    hero.vx += 0.35 * (x * pace - hero.vx);
    hero.vy += 0.35 * (y * pace - hero.vy);
    this.horde.update();
    this.weapons.update(build);
    this.pickups.update();
    this.#sufferBites();
    if (!this.over && this.experience >= costOfLevel(this.level)) {
      this.experience -= costOfLevel(this.level++);
      this.offer = drawOffer(this.ranks, this.random);
      this.onEffect('level', hero);
    }
    this.clock++;
  }

  choose(upgrade: Upgrade): void {
    if (!this.offer.includes(upgrade)) return;
    this.offer = [];
    this.ranks[upgrade]++;
    if (upgrade === 'vigor') this.heal(40);
    this.weapons.forgeBlades();
  }

  heal(health: number): void {
    this.health = Math.min(FULL_HEALTH, this.health + health);
  }

  /** Hurts an enemy, and shoves it away from the hero with an impulse. */
  harm(enemy: Body, damage: number, shove: number): void {
    const { data } = enemy;
    if (data.kind !== 'enemy') return;
    data.health -= damage;
    data.struck = this.clock;
    const { x, y } = enemy;
    if (data.health > 0) {
      const [dx, dy] = [x - this.hero.x, y - this.hero.y];
      const gain = shove / enemy.mass / (Math.sqrt(dx * dx + dy * dy) || 1);
      enemy.vx += dx * gain;
      enemy.vy += dy * gain;
      return;
    }
    enemy.remove();
    this.horde.count--;
    this.kills++;
    this.onEffect('kill', { x, y, data });
    if (data.breed === 'queen') this.#end('won');
    else this.pickups.drop({ x, y }, BREEDS[data.breed].worth);
  }

  #sufferBites(): void {
    if (this.clock < this.bitten + GRACE) return;
    const { world, hero } = this;
    let bite = 0;
    for (const { entity } of world.queryCircle(hero.x, hero.y, HERO_RADIUS + 1, { groups: ['enemy'] })) {
      if (entity.data.kind === 'enemy') bite += BREEDS[entity.data.breed].bite;
    }
    if (bite === 0) return;
    this.bitten = this.clock;
    this.health = Math.max(0, this.health - Math.min(bite, WORST_BITE));
    this.onEffect('hurt', hero);
    if (this.health === 0) this.#end('lost');
  }

  #end(phase: 'won' | 'lost'): void {
    if (this.over) return;
    this.phase = phase;
    this.offer = [];
    this.onEffect(phase, this.hero);
  }
}
