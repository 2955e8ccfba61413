import { CaromError } from '../../runtime/errors.js';
import { describe, isRecord } from '../files/faults.js';
import type { BoxWorld, Entity, EntityOptions, TileGrid, TileLayer } from './engine-types.js';
import { ADD_LEVEL_OPTIONS } from './known-options.js';
import type { Level, LevelObject, LevelPoint } from './level.js';
import { hasSurface, MAX_HITBOXES } from './object-collision.js';
import { badArgument } from './options.js';
import { type Spawned, spawnShapes } from './spawn-shapes.js';
import { namesOf, words } from './vocabulary.js';

/**
 * What to make of an object: an entity with these options; `false` for nothing, not even a wall; or undefined to leave
 * it a wall if it is solid, and nothing otherwise.
 */
export type Spawn = EntityOptions | false | undefined;

/** How to put a level in a BoxWorld. */
export interface AddLevelOptions {
  /** What objects become, by class, name or tag in any case of letters; or one function for them all. */
  spawn?: Readonly<Record<string, Spawn | ((object: LevelObject) => Spawn)>> | ((object: LevelObject) => Spawn);
  /** The group of the level's tile layers and walls. The default is "tiles". */
  group?: string;
  /** Where its top left corner goes. By default, `level.x` and `level.y`. */
  x?: number;
  y?: number;
}

/** A level that is in a BoxWorld. */
export interface PlacedLevel {
  /** How far it is from where its data says. */
  readonly offset: LevelPoint;
  /** One for each of the level's `grids`, in order, and then those of its objects' surfaces. */
  readonly layers: readonly TileLayer[];
  /** Walls and spawned objects. Each has its `LevelObject` as `data`, unless `spawn` gave another. */
  readonly entities: readonly Entity[];
  /** The first entity made from an object with this class, name, tag or id. It throws if there was none. */
  entity(name: string | number): Entity;
  /** Every such entity that has not been removed. */
  entitiesOf(name: string | number): Entity[];
  /** Whether an entity overlaps a tile whose kind has this name, or this word in its name: "ladder" finds "Ladders". */
  inTile(entity: Entity, name: string): boolean;
  /** Removes what is left of the level. */
  remove(): void;
}

export function checkLevel(level: Level): void {
  if (Array.isArray(level?.grids)) return;
  badArgument('level', level, "what loadTiled gives once awaited, or one of an LDtk project's levels");
}

/** How far a level is moved by the options `x` and `y`. */
export function offsetOf(level: Level, { x = level.x, y = level.y }: Partial<LevelPoint>): LevelPoint {
  for (const [name, value] of Object.entries({ x, y }))
    if (!Number.isFinite(value)) badArgument(name, value, 'a number');
  return { x: x - level.x, y: y - level.y };
}

export function moved<Place extends Partial<LevelPoint>>(place: Place, offset: LevelPoint): Place {
  return { ...place, x: (place.x ?? 0) + offset.x, y: (place.y ?? 0) + offset.y };
}

function spawner({ spawn = {} }: AddLevelOptions): (object: LevelObject) => Spawn {
  if (typeof spawn === 'function') return spawn;
  if (!isRecord(spawn as unknown)) badArgument('spawn', spawn, 'options by name, or a function');
  const byName = new Map(Object.entries(spawn).map(([name, entry]) => [name.toLowerCase(), entry]));
  return (object) => {
    const names = [object.name, object.type, ...object.tags];
    const entry = names.map((name) => byName.get(name.toLowerCase())).find((found) => found !== undefined);
    return typeof entry === 'function' ? entry(object) : entry;
  };
}

class Placed implements PlacedLevel {
  readonly offset: LevelPoint;
  readonly layers: TileLayer[] = [];
  readonly entities: Entity[] = [];
  readonly #objects: LevelObject[] = [];
  readonly #numbers = new Map<string, number[]>();
  readonly #world: BoxWorld;
  readonly #level: Level;

  constructor(world: BoxWorld, level: Level, options: AddLevelOptions) {
    this.#world = world;
    this.#level = level;
    this.offset = offsetOf(level, options);
    const { group = 'tiles' } = options;
    const spawnOf = spawner(options);
    const addGrid = (grid: TileGrid): number =>
      this.layers.push(world.addTileLayer({ ...moved(grid, this.offset), group }));
    try {
      for (const grid of level.grids) addGrid(grid);
      for (const object of level.objects) {
        const spawn = spawnOf(object) ?? undefined;
        if (spawn === false) continue;
        if (spawn !== undefined && !isRecord(spawn as unknown))
          badArgument('what `spawn` gave', spawn, 'entity options or false');
        const { mode, shapes, grids } = object.body;
        if (spawn || mode === 'dynamic') this.#spawn(object, spawn ?? {});
        else if (mode !== 'static') continue;
        else if (grids.some(({ types = {} }) => Object.values(types).some(hasSurface))) grids.forEach(addGrid);
        else {
          for (let first = 0; first < shapes.length; first += MAX_HITBOXES) {
            const part = { x: object.x, y: object.y, shapes: shapes.slice(first, first + MAX_HITBOXES) };
            this.#add(object, { group, mass: Infinity }, part);
          }
        }
      }
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  #spawn(object: LevelObject, options: EntityOptions): void {
    const { group = 'solid', mass = object.body.mode === 'static' ? Infinity : 1 } = options;
    const isMover = mass !== Infinity && this.#world.groups.some(({ name, physical }) => physical && name === group);
    this.#add(object, { ...options, group, mass }, spawnShapes(object, options, isMover, this.#level));
  }

  #add(object: LevelObject, options: EntityOptions, { x, y, shapes }: Spawned): void {
    const { w: _w, h: _h, radius: _radius, dx: _dx, dy: _dy, points: _points, open: _open, group, ...rest } = options;
    const entity = this.#world.addEntity({ ...moved({ x, y }, this.offset), data: object, ...rest });
    this.entities.push(entity);
    this.#objects.push(object);
    for (const [i, shape] of shapes.entries()) entity.addHitbox({ ...shape, name: i ? `body${i + 1}` : 'body', group });
  }

  #madeFrom(name: string | number): Entity[] {
    const wanted = `${name}`.toLowerCase();
    return this.entities.filter((_, i) => {
      const object = this.#objects[i];
      return object.id === name || namesOf(object).some((label) => label.toLowerCase() === wanted);
    });
  }

  entity(name: string | number): Entity {
    const [first] = this.#madeFrom(name);
    if (first) return first;
    const known = [...new Set(this.#level.objects.flatMap(namesOf))].slice(0, 20).map(describe).join(', ');
    const advice = `an object must be solid or be in \`spawn\`; the level's objects are ${known || 'none'}`;
    throw new CaromError('bad-argument', `no entity was made from ${describe(name)}: ${advice}`);
  }

  entitiesOf(name: string | number): Entity[] {
    return this.#madeFrom(name).filter((entity) => !entity.removed);
  }

  inTile(entity: Entity, name: string): boolean {
    let numbers = this.#numbers.get(name);
    if (!numbers) {
      if (typeof name !== 'string') badArgument('name', name, 'a string');
      const stems = (text: string): string => ` ${words(text)} `.replaceAll('s ', ' ');
      const matches = (kind: string): boolean =>
        kind === name || (/^\D+$/.test(name) && words(name) !== '' && stems(kind).includes(stems(name)));
      numbers = this.#level.kinds.flatMap((kind, number) => (number && matches(kind.name) ? number : []));
      this.#numbers.set(name, numbers);
    }
    return numbers.some((number) => entity.inTile(number));
  }

  remove(): void {
    for (const handle of [...this.layers, ...this.entities]) if (!handle.removed) handle.remove();
  }
}

/** Adds a level's tiles and walls to a world, and the objects that `spawn` names. If it throws, it leaves none of them. */
export function addLevel(world: BoxWorld, level: Level, options: AddLevelOptions = {}): PlacedLevel {
  if (typeof world?.addTileLayer !== 'function')
    badArgument('world', world, 'a BoxWorld; a DiscWorld takes addLevelWalls');
  checkLevel(level);
  return new Placed(world, level, ADD_LEVEL_OPTIONS.check(options));
}
