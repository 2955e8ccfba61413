import { SOUND_WALL } from './arena.js';
import type { Survivors } from './game.js';
import type { Body, Loot, Pickup, Spot } from './things.js';

export const BLAST_RADIUS = 300;
const MOST_GEMS = 350;
const FLYING_SPEED = 7;
/** In steps. A kill leaves the next of these once that long has passed. */
const GIFT_STEPS = 6 * 60;
const GIFTS: readonly Loot[] = ['magnet', 'heart', 'bomb', 'heart'];

/** What enemies leave behind, and what it does. */
export class Pickups {
  readonly #game: Survivors;
  /** Oldest first. */
  readonly #lying = new Map<Body, Pickup>();
  #gifts = 0;

  constructor(game: Survivors) {
    this.#game = game;
    game.hero.on('overlap', ({ other }) => this.#take(other));
  }

  add(loot: Loot, { x, y }: Spot, worth = 0): void {
    const data: Pickup = { kind: 'pickup', loot, worth, drawn: false };
    this.#lying.set(this.#game.world.addEntity({ x, y, radius: loot === 'gem' ? 4 : 12, group: 'pickup', data }), data);
  }

  /** Where an enemy fell. */
  drop(at: Spot, worth: number): void {
    if (this.#game.clock > (this.#gifts + 1) * GIFT_STEPS) this.add(GIFTS[this.#gifts++ % GIFTS.length], at);
    else this.add('gem', at, worth + (this.#lying.size >= MOST_GEMS ? this.#clearOldestGem() : 0));
  }

  update(): void {
    const { world, hero, ranks } = this.#game;
    for (const { entity } of world.queryCircle(hero.x, hero.y, 85 + 20 * ranks.reach, { groups: ['pickup'] })) {
      if (entity.data.kind === 'pickup' && entity.data.loot === 'gem') entity.data.drawn = true;
    }
    for (const [body, { drawn }] of this.#lying) {
      if (!drawn) continue;
      const [dx, dy] = [hero.x - body.x, hero.y - body.y];
      const pace = FLYING_SPEED / (Math.sqrt(dx * dx + dy * dy) || 1);
      [body.vx, body.vy] = [dx * pace, dy * pace];
    }
  }

  /** Returns its worth, for a new gem to hold. */
  #clearOldestGem(): number {
    for (const [body, { loot, drawn, worth }] of this.#lying) {
      if (loot !== 'gem' || drawn) continue;
      this.#lying.delete(body);
      body.remove();
      return worth;
    }
    return 0;
  }

  #take(body: Body): void {
    const game = this.#game;
    const pickup = this.#lying.get(body);
    if (!pickup) return;
    this.#lying.delete(body);
    body.remove();
    game.onEffect(pickup.loot, game.hero);
    game.experience += pickup.worth;
    if (pickup.loot === 'heart') game.heal(25);
    if (pickup.loot === 'magnet') for (const other of this.#lying.values()) other.drawn = other.loot === 'gem';
    if (pickup.loot !== 'bomb') return;
    const { x, y } = game.hero;
    for (const { entity } of game.world.queryCircle(x, y, BLAST_RADIUS, { groups: ['enemy'] }))
      game.harm(entity, 25, 40);
    game.arena.strikeAround(x, y, BLAST_RADIUS / 2, SOUND_WALL);
  }
}
