import { atan2, cos, sin } from 'carom/math';
import type { Survivors } from './game.js';
import type { Body, Spot, Thing } from './things.js';

export interface Turret extends Spot {
  angle: number;
}

const SHOT_SPEED = 11;
const RANGE = 330;
/** The angle between the bolts of a volley. */
const SPREAD = 0.13;

/** The hero's bolts and blades, and the turrets. All are sensors, so they go through what they hurt. */
export class Weapons {
  readonly blade: Body;
  turrets: Turret[] = [];
  /** Some may have been removed in the last step. */
  shots: Body[] = [];
  /** Where the hero last shot. */
  aim = 0;
  /** From 0 to 1, when a turret can be built. */
  charge = 1;
  readonly #game: Survivors;

  constructor(game: Survivors) {
    this.#game = game;
    const { world, hero, arena } = game;
    this.blade = world.addEntity({ spin: 0.08, data: { kind: 'blade' } });
    this.blade.attach(hero);
    this.forgeBlades();
    // With `groups`, the thousands of enemies make no events of their own.
    const weaponsOnly = { groups: ['weapon'] };
    world.on('overlap', ({ entity, other }) => this.#strike(entity, other), weaponsOnly);
    world.on(
      'tileEnter',
      ({ entity, column, row }) => {
        arena.strike(column, row, entity === this.blade ? 2 : 1);
        if (entity !== this.blade) entity.remove();
      },
      weaponsOnly,
    );
  }

  /** Gives the blade the arms that the hero's ranks call for. */
  forgeBlades(): void {
    const { blades, reach } = this.#game.ranks;
    for (const hitbox of this.blade.hitboxes) hitbox.remove();
    for (let arm = 0; arm <= blades; arm++) {
      const angle = (2 * Math.PI * arm) / (blades + 1);
      const [x, y, length] = [cos(angle), sin(angle), 42 + 14 * reach];
      this.blade.addHitbox({ group: 'weapon', x: 16 * x, y: 16 * y, radius: 4, dx: length * x, dy: length * y });
    }
  }

  update(build: boolean): void {
    const { hero, ranks, clock } = this.#game;
    this.charge = Math.min(1, this.charge + (1 + ranks.turrets / 2) / 300);
    if (build && this.charge === 1) {
      this.charge = 0;
      this.turrets = [...this.turrets, { x: hero.x, y: hero.y, angle: this.aim }].slice(-2 - ranks.turrets);
      this.#game.onEffect('turret', hero);
    }
    if (clock % (24 - 4 * ranks.haste) === 0) this.aim = this.#fire(hero, 1 + 2 * ranks.volley, false) ?? this.aim;
    for (const [i, turret] of this.turrets.entries()) {
      if ((clock + 3 * i) % (14 - 2 * ranks.haste) === 0) turret.angle = this.#fire(turret, 1, true) ?? turret.angle;
    }
    for (const shot of this.shots) {
      if (!shot.removed && shot.data.kind === 'shot' && shot.data.expires <= clock) shot.remove();
    }
    this.shots = this.shots.filter((shot) => !shot.removed);
  }

  /** At the nearest enemy, if one is in range. Returns the angle. */
  #fire({ x, y }: Spot, bolts: number, byTurret: boolean): number | undefined {
    const { world, ranks, clock } = this.#game;
    const target = world.nearest(x, y, { groups: ['enemy'], maxDistance: RANGE })?.entity;
    if (!target) return undefined;
    const aim = atan2(target.y - y, target.x - x);
    for (let bolt = 0; bolt < bolts; bolt++) {
      const angle = aim + SPREAD * (bolt - (bolts - 1) / 2);
      const data: Thing = { kind: 'shot', byTurret, pierce: 3 + 4 * ranks.pierce, expires: clock + 40 };
      const [vx, vy] = [SHOT_SPEED * cos(angle), SHOT_SPEED * sin(angle)];
      this.shots.push(world.addEntity({ x, y, vx, vy, radius: 4, group: 'weapon', data }));
    }
    if (!byTurret) this.#game.onEffect('shot', { x, y });
    return aim;
  }

  #strike(weapon: Body, enemy: Body): void {
    const { data } = weapon;
    const might = 1 + this.#game.ranks.might;
    this.#game.harm(enemy, data.kind === 'shot' ? might : 1 + might, data.kind === 'shot' ? 1.5 : 5);
    if (data.kind === 'shot' && --data.pierce < 0) weapon.remove();
  }
}
