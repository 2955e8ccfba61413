import { type BoxEvents, BoxWorld, type Entity, type Hitbox } from 'carom';
import { grid, type Spot, spot, spots } from './level.js';
import { addLift, addPress, type Piston } from './machines.js';
import { centreOf, type Thing, thing } from './things.js';

const CRATES = {
  l: { mass: 1, size: 20 },
  m: { mass: 8, size: 26 },
  h: { mass: 24, size: 32 },
} as const;
type Crate = (typeof CRATES)[keyof typeof CRATES];

export interface Intent {
  walk: number;
  jump: boolean;
  fire: boolean;
  shield: boolean;
}

/** A room full of things that meet through hitboxes and events. */
export class Workshop {
  readonly world = new BoxWorld({ gravity: { y: 0.4 } });
  readonly player: Entity;
  readonly tally = { coins: 0, crushed: 0 };
  facing = 1;
  onBurst: ((entity: Entity) => void) | null = null;
  readonly #shield: Hitbox;
  readonly #pistons: Piston[];
  #waiting: { tick: number; respawn: () => void }[] = [];
  #crates = 0;
  #jumpGrace = 0;

  /** `listen` runs before the game's own handlers, so that it hears an event before they remove its entities. */
  constructor(listen: (world: BoxWorld) => void) {
    const { world } = this;
    listen(world);
    world.defineGroup('player');
    world.defineGroup('shield', { physical: false, with: ['fire'] });
    world.defineGroup('coin', { physical: false, with: ['player'] });
    world.defineGroup('gate', { physical: false, with: ['player', 'solid'] });
    world.defineGroup('fire', { physical: false, with: ['player', 'shield', 'solid', 'tiles'] });
    world.addTileLayer(grid);

    this.player = this.#add(spot('P'), 14, 18, 'player', { kind: 'player', name: 'player' });
    this.player.mass = 2;
    // Its priority is above the body's, so when a fireball meets both, the shield's pair is the primary one.
    this.#shield = this.player.addHitbox('shield', 'shield', 1, 11, -3, 8, 21);
    this.#pistons = [addPress(world), addLift(world)];
    this.#add(spot('T'), 24, 40, 'gate', { kind: 'teleporter', name: 'teleporter' });
    for (const at of spots('o')) this.#addCoin({ x: at.x + 3, floor: at.floor - 4 });
    for (const [symbol, crate] of Object.entries(CRATES)) for (const at of spots(symbol)) this.#addCrate(at, crate);
    this.#addCrate({ x: spot('E').x + 6, floor: spot('E').floor }, CRATES.l);
    const base = spot('A');
    for (let level = 0; level < 4; level++) {
      for (let place = 0; place < 4 - level; place++) {
        this.#addCrate({ x: base.x + 22 * place + 11 * level, floor: base.floor - 20 * level }, CRATES.l);
      }
    }

    world.on('overlap', (event) => this.#meet(event));
    world.on('crushed', ({ entity, cause }) => cause === 'squeezed' && this.#crush(entity));
    world.on(
      'tileEnter',
      ({ entity, tile }) => tile === 1 && thing(entity).kind === 'fireball' && this.#destroy(entity),
    );
  }

  /** Sets every velocity for the next step. */
  control({ walk, jump, fire, shield }: Intent): void {
    const { player, world } = this;
    if (walk) this.facing = walk;
    // A force and not a set speed, so that heavy crates slow the player down.
    player.vx += ((shield ? 1 : 2.4) * walk - player.vx) * 0.3;
    this.#jumpGrace = jump ? 6 : this.#jumpGrace - 1;
    if (this.#jumpGrace > 0 && player.touching.down) {
      player.vy = -7;
      this.#jumpGrace = 0;
    }
    this.#shield.enabled = shield;
    this.#shield.x = this.facing > 0 ? 11 : -5;
    if (fire) this.#addFireball({ x: player.x + 3, floor: player.y + 13 }, 5 * this.facing).ignore(player);
    if (world.tick % 150 === 30) this.#addFireball({ x: spot('F').x - 4, floor: spot('F').floor - 5 }, -3, true);
    for (const piston of this.#pistons) piston.drive();

    const due = this.#waiting.filter(({ tick }) => tick <= world.tick);
    this.#waiting = this.#waiting.filter(({ tick }) => tick > world.tick);
    for (const { respawn } of due) respawn();
  }

  #addCrate(at: Spot, crate: Crate, drop = 0, number = ++this.#crates): void {
    const respawn = () => this.#addCrate(at, crate, 16, number);
    const data: Thing = { kind: 'crate', name: `crate ${number}`, number, respawn };
    const entity = this.#add({ x: at.x, floor: at.floor - drop }, crate.size, crate.size, 'solid', data);
    entity.mass = crate.mass;
    entity.friction = 0.045;
    entity.carries = true;
  }

  #addCoin(at: Spot): void {
    this.#add(at, 10, 10, 'coin', { kind: 'coin', name: 'coin', respawn: () => this.#addCoin(at) });
  }

  #addFireball(at: Spot, vx: number, machine = false): Entity {
    const fireball = this.#add(at, 8, 8, 'fire', { kind: 'fireball', name: 'fireball', machine });
    fireball.vx = vx;
    return fireball;
  }

  #add({ x, floor }: Spot, w: number, h: number, group: string, data: Thing): Entity {
    return this.world.addEntity({ x, y: floor - h, w, h, group, data });
  }

  #meet({ entity, other, otherHitbox, primary }: BoxEvents['overlap']): void {
    if (!primary) return;
    const { kind } = thing(entity);
    if (kind === 'coin') {
      this.tally.coins++;
      this.#destroy(entity);
    } else if (kind === 'teleporter') {
      // Whatever stands at the exit is shoved aside, and both get `crushed` with the cause "teleported".
      this.onBurst?.(entity);
      other.teleport(spot('E').x, spot('E').floor - otherHitbox.h);
    } else if (kind === 'fireball' && otherHitbox.name === 'shield') {
      entity.vx = 5 * this.facing;
      entity.ignore(other);
    } else if (kind === 'fireball') {
      other.vx += (0.6 * entity.vx) / Math.sqrt(other.mass);
      other.vy -= 2.5 / Math.sqrt(other.mass);
      this.#destroy(entity);
    }
  }

  #crush(entity: Entity): void {
    if (entity === this.player) {
      this.onBurst?.(entity);
      entity.teleport(spot('P').x, spot('P').floor - 60);
    } else if (thing(entity).kind === 'crate') {
      this.tally.crushed++;
      this.#destroy(entity);
    }
  }

  #destroy(entity: Entity): void {
    const { respawn, kind } = thing(entity);
    if (respawn) this.#waiting.push({ tick: this.world.tick + (kind === 'coin' ? 600 : 120), respawn });
    this.onBurst?.(entity);
    entity.remove();
  }
}

/** Pulls a crate towards a point by its velocity, so that walls and other crates still stop it. Heavy ones lag. */
export function tug(crate: Entity, to: { x: number; y: number }): void {
  const from = centreOf(crate);
  const pull = 0.35 / Math.sqrt(crate.mass);
  crate.vx = Math.max(-14, Math.min(14, (to.x - from.x) * pull));
  crate.vy = Math.max(-14, Math.min(14, (to.y - from.y) * pull)) - 0.4;
}
