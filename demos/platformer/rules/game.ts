import { type Box, BoxWorld, type Entity } from 'carom';
import { addLevel, type Level, type LevelObject } from 'carom/tiled';
import { BEHAVIOURS } from './actors.js';
import { type Actor, castOf, type Role, spawnOf } from './cast.js';
import { addFence, looksOverhead, placeHero, unitOf } from './fit.js';
import { addHero, GRAVITY, launch, newHeroState, steerHero } from './hero.js';
import { Input } from './input.js';
import { Ladders } from './ladders.js';
import { boxOf } from './maths.js';

/** Something to be seen and heard. */
export type Effect =
  'jump' | 'land' | 'coin' | 'keep' | 'stomp' | 'spring' | 'slam' | 'crumble' | 'click' | 'unlock' | 'break' | 'win';

/** All that a rewind must undo besides the world. */
export interface State {
  fate: 'playing' | 'won' | 'spiked' | 'stung' | 'crushed' | 'sank' | 'fell';
  coins: number;
  hero: ReturnType<typeof newHeroState>;
  /** One number for each entity that needs one, by id. */
  memory: Record<number, number>;
}

/** The rules of the game on any level. They know nothing of a page. */
export class Game {
  readonly world: BoxWorld;
  readonly hero: Entity;
  readonly cast: ReadonlyMap<LevelObject, Role>;
  readonly actors: Actor[] = [];
  readonly ladders: Ladders;
  /** The level's px for each px of a level with 16 px tiles. */
  readonly unit: number;
  /** The gems and keys that were taken. They are no part of `state`, so a rewind does not give them back. */
  readonly kept = new Set<Actor>();
  state: State = { fate: 'playing', coins: 0, hero: newHeroState(), memory: {} };
  onEffect: ((effect: Effect, where: Box) => void) | null = null;
  readonly #actorOf = new Map<Entity, Actor>();

  /** With `overhead`, the level is seen from above: there is no gravity, and the hero walks in all directions. */
  constructor(
    readonly level: Level,
    readonly overhead = looksOverhead(level),
  ) {
    this.unit = unitOf(level);
    this.cast = castOf(level);
    this.world = new BoxWorld({ gravity: { y: overhead ? 0 : GRAVITY * this.unit } });
    this.world.defineGroup('hero');
    this.world.defineGroup('foe', { with: ['tiles', 'solid'] });
    this.#addActors();
    this.ladders = new Ladders(this.world, level);
    addFence(this.world, level, 'left');
    addFence(this.world, level, 'right');
    this.hero = addHero(this.world, this.unit);
    placeHero(this.world, this.hero, level, this.unit, overhead);
    this.#listen();
  }

  get lost(): boolean {
    return this.state.fate !== 'playing' && this.state.fate !== 'won';
  }

  /** How many actors have a role, and how many of those were kept. */
  count(role: Role): { all: number; kept: number } {
    const among = (actors: Actor[]) => actors.filter((actor) => actor.role === role).length;
    return { all: among(this.actors), kept: among([...this.kept]) };
  }

  /** One step. `stepWorld` lets a page time the engine's part of it. */
  step(input: number, stepWorld: (world: BoxWorld) => unknown = (world) => world.step()): void {
    steerHero(this, this.state.fate === 'won' ? 0 : input);
    for (const actor of this.actors) if (!actor.entity.removed) BEHAVIOURS[actor.role]?.(actor, this);
    if (input & Input.key) this.#unlock();
    stepWorld(this.world);
    if (this.hero.y > this.level.y + this.level.h) this.#lose('fell');
  }

  show(effect: Effect, entity: Entity): void {
    this.onEffect?.(effect, boxOf(entity));
  }

  #addActors(): void {
    const { cast } = this;
    const spawn = (object: LevelObject) => {
      const role = cast.get(object);
      const options = role && spawnOf(role, this.unit);
      return options && this.overhead && role === 'crate' ? { ...options, damping: 0.8 } : options;
    };
    for (const entity of addLevel(this.world, this.level, { spawn }).entities) {
      const object = entity.data as LevelObject;
      const role = cast.get(object);
      if (!role) continue;
      const [body] = entity.hitboxes;
      // A foe's body meets only the level. This meets the hero.
      if (body.group === 'foe') entity.addHitbox('sting', 'sensor', 0, 0, 0, body.w, body.h);
      if (role === 'lift' || role === 'crumble') for (const hitbox of entity.hitboxes) hitbox.oneWay = true;
      const actor = { role, entity, object };
      this.actors.push(actor);
      this.#actorOf.set(entity, actor);
    }
  }

  #listen(): void {
    const { hero, level, unit } = this;
    hero.on('collision', ({ other }) => {
      const actor = this.#actorOf.get(other);
      if (actor && this.state.fate === 'playing') this.#meet(actor);
    });
    hero.on('tileEnter', ({ tile, layer }) => {
      const harmful = layer.types[tile]?.solid === false && /spike|lava|hazard/i.test(level.kinds[tile].name);
      if (harmful) this.#lose('spiked');
    });
    hero.on('crushed', ({ cause }) => cause === 'squeezed' && this.#lose('crushed'));
    hero.on('hit', ({ side, speed }) => side === 'down' && speed > 3 * unit && this.show('land', hero));
  }

  #meet(actor: Actor): void {
    const { role, entity } = actor;
    const { hero, state } = this;
    if (role === 'coin') {
      state.coins++;
      this.#remove(entity, 'coin');
    } else if ((role === 'gem' || role === 'key') && !this.kept.has(actor)) {
      this.kept.add(actor);
      this.show('keep', entity);
    } else if (role === 'spring' && hero.vy >= 0 && !this.overhead) {
      launch(this, 8.2, false);
      state.memory[entity.id] = this.world.tick;
      this.show('spring', entity);
    } else if (role === 'lake') {
      this.#lose('sank');
    } else if (role === 'bell') {
      state.fate = 'won';
      state.memory[entity.id] = this.world.tick;
      this.show('win', entity);
    } else if (role === 'beetle' || role === 'bat' || role === 'burr') {
      if (role === 'burr' || !state.hero.falling) this.#lose('stung');
      else this.#stomp(entity);
    }
  }

  #stomp(foe: Entity): void {
    this.#remove(foe, 'stomp');
    launch(this, 5.8, true);
  }

  #unlock(): void {
    for (const { other } of this.hero.contacts()) {
      if (other && this.#actorOf.get(other)?.role === 'door') this.#remove(other, 'unlock');
    }
  }

  #remove(entity: Entity, effect: Effect): void {
    this.show(effect, entity);
    entity.remove();
  }

  #lose(fate: State['fate']): void {
    if (this.state.fate !== 'playing') return;
    this.state.fate = fate;
    this.show('break', this.hero);
  }
}
