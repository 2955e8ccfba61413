// What a thing's names and properties say, by common habit, of how it collides.
import { toBoolean, toNumber } from '../files/scalars.js';
import type { Side, TileType } from './engine-types.js';
import type { Labels } from './level.js';
import * as Word from './vocabulary.js';

const SOLID_KEY =
  /^(is|has|ge)?(solid|collides?|collisions?|collidable|collider|blocked|blocking|impassable|obstacle)$/;
const OPEN_KEY = /^(is)?(passable|nocollision|nocollide)$/;
const ONE_WAY_KEY = /^(is)?(oneway(platform)?|jumpthrough|jumpthru|semisolid)$/;
const ONE_SIDE_KEY = /^(?:ge)?collides?(up|top|right|down|bottom|left)$/;
/** Before Tiled had classes for tiles, people kept them in one of these. */
const CLASS_KEY = /^((tile|collision)?type|class|kind)$/;
const SIDES: ReadonlyMap<unknown, Side> = new Map([
  ['up', 'up'],
  ['top', 'up'],
  ['right', 'right'],
  ['down', 'down'],
  ['bottom', 'down'],
  ['left', 'left'],
]);

/** The most telling of a thing's names. "collision" and "wall" are solid; "ground" and "main" may be. */
export type Named = 'backdrop' | 'decor' | 'collision' | 'wall' | 'passable' | 'ground' | 'main' | undefined;

export interface Marks {
  /** By a property such as `solid` or `collides`. "marked", on a layer, leaves it to each tile. */
  readonly stated: boolean | 'marked' | undefined;
  /** By that, or by a `bodyType` or a one-way property. */
  readonly solid: boolean | 'marked' | undefined;
  readonly dynamic: boolean;
  readonly named: Named;
  /** Its names, the values that stand for names, and its true properties, as words. */
  readonly words: readonly string[];
  /** The name or property that says it is passable or one-way. */
  readonly label: string;
  /** One-way, friction, surface speed, floor and ceiling. */
  readonly surface: TileType;
  /** The properties that are about collision, but whose values mean nothing here. */
  readonly unread: readonly string[];
}

export const isSolidName = (named: Named): boolean => named === 'collision' || named === 'wall';
export const isScenery = (named: Named): boolean => named === 'backdrop' || named === 'decor';

/** A property, with its name and its text in one spelling. */
interface Property {
  readonly written: string;
  readonly key: string;
  readonly value: unknown;
}

const plain = (text: string): string =>
  text
    .slice(0, 200)
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** A property with no value is a mark: in old versions of Tiled that was the quickest kind to make. */
function truthOf(value: unknown): boolean | undefined {
  if (value === '' || value === 'yes') return true;
  return value === 'no' || value === 'none' ? false : toBoolean(value);
}

function heights(value: unknown): [number, number] | undefined {
  const parts = typeof value === 'string' ? value.split(',') : value;
  if (!Array.isArray(parts) || parts.length !== 2) return undefined;
  const pair: [number, number] = [toNumber(parts[0]), toNumber(parts[1])];
  return pair.every((height) => height >= 0 && height <= 65_536) ? pair : undefined;
}

/** Reads properties, and keeps the names of those that it could make nothing of. */
class PropertyReader {
  readonly unread: string[] = [];
  readonly #all: Property[];

  constructor(private readonly labels: Labels) {
    this.#all = Object.entries(labels.properties).map(([written, value]) => ({
      written,
      key: plain(written),
      value: typeof value === 'string' ? value.trim().toLowerCase() : value,
    }));
  }

  /** The first meaning of a property with such a name. LDtk gives null for a field that is not set. */
  read<Meaning>(key: RegExp, meaningOf: (value: unknown) => Meaning | undefined): Meaning | undefined {
    for (const { written, value } of this.#all.filter((property) => key.test(property.key))) {
      const meaning = value === null ? undefined : meaningOf(value);
      if (meaning !== undefined) return meaning;
      if (value !== null) this.unread.push(written);
    }
    return undefined;
  }

  /** The value of a property that may as well be about something else. */
  peek(key: string): unknown {
    return this.#all.find((property) => property.key === key)?.value;
  }

  /** The texts that stand for a class, as in `type: ladder` or `collision: platform`. */
  classes(): string[] {
    const isClass = ({ key, value }: Property) =>
      typeof value === 'string' && (CLASS_KEY.test(key) || (SOLID_KEY.test(key) && truthOf(value) === undefined));
    return this.#all.filter(isClass).map(({ written }) => `${this.labels.properties[written]}`);
  }

  /** The names of true properties. One with no value counts only if it could hardly hold any, as `item` could. */
  flags(): string[] {
    const isSet = ({ written, value }: Property) =>
      value === true || value === 'true' || (value === '' && Word.MEDIUM.test(Word.words(written)));
    return this.#all.filter(isSet).map(({ written }) => written);
  }

  /** The sides that block, as in `collideUp`. */
  sides(): Side[] {
    return this.#all.flatMap(({ key, value }) => (truthOf(value) && SIDES.get(ONE_SIDE_KEY.exec(key)?.[1])) || []);
  }
}

/** What a value such as "solid", "none" or "ladder" says. */
function solidityOf(value: unknown): Marks['stated'] {
  if (typeof value !== 'string' || truthOf(value) !== undefined) return truthOf(value);
  const said = Word.words(value);
  if (said === 'marked') return said;
  if ([Word.WALL, Word.ONE_WAY, Word.PLATFORM, /^(full|all|block|static)$/].some((word) => word.test(said)))
    return true;
  return Word.MEDIUM.test(said) || Word.PASSABLE.test(said) ? false : undefined;
}

function surfaceOf(properties: PropertyReader, oneWay: TileType['oneWay']): TileType {
  const surface: TileType = oneWay === undefined ? {} : { oneWay };
  const within = (least: number) => (value: unknown) =>
    toNumber(value) >= least && toNumber(value) <= 4096 ? toNumber(value) : undefined;
  // Beside `bodyType`, friction is Box2D's coefficient, which is another quantity.
  const friction = properties.peek('bodytype') === undefined ? properties.read(/^friction$/, within(0)) : undefined;
  const speed = properties.read(/^surfacespeed$/, within(-4096));
  if (friction !== undefined) surface.friction = friction;
  if (speed !== undefined) surface.surfaceSpeed = speed;
  const [floor, ceiling] = [heights(properties.peek('floor')), heights(properties.peek('ceiling'))];
  if (floor) surface.floor = floor;
  else if (ceiling) surface.ceiling = ceiling;
  return surface;
}

function statedSolidity(properties: PropertyReader): Marks['stated'] {
  const stated = properties.read(SOLID_KEY, solidityOf);
  if (stated !== undefined) return stated;
  const open = properties.read(OPEN_KEY, truthOf);
  if (open !== undefined) return !open;
  // True says nothing: from the side, what can be walked on is solid.
  return truthOf(properties.peek('walkable')) === false || undefined;
}

export function marksOf(labels: Labels & { kind?: string }): Marks {
  const properties = new PropertyReader(labels);
  const [names, flags] = [[...Word.namesOf(labels), ...properties.classes()], properties.flags()];
  const [nameWords, flagWords] = [names.map(Word.words), flags.map(Word.words)];
  const find = (word: RegExp): string | undefined => names[nameWords.findIndex((name) => word.test(name))];
  const flag = flags[flagWords.findIndex((name) => Word.MEDIUM.test(name) || Word.PASSABLE.test(name))];
  // A tile layer called "Player" is the one that the player walks in.
  const actor = labels.kind === 'tiles' ? undefined : find(Word.ACTOR);
  const passable = find(Word.MEDIUM) ?? find(Word.PASSABLE) ?? flag ?? actor;
  const oneWayName = find(Word.ONE_WAY);
  const tiers: [Named, unknown][] = [
    // LDtk's auto layers are art drawn from an IntGrid, which is what collides.
    ['backdrop', labels.type === 'AutoLayer' || find(Word.BACKDROP)],
    ['decor', find(Word.DECOR)],
    ['collision', find(Word.COLLISION)],
    ['wall', oneWayName ?? find(Word.WALL)],
    ['passable', passable],
    ['ground', find(Word.GROUND)],
    ['main', find(Word.MAIN)],
  ];

  const stated = statedSolidity(properties);
  const sides = properties.sides();
  const oneWay =
    properties.read(ONE_WAY_KEY, (value) => SIDES.get(value) ?? truthOf(value)) ??
    (sides.length === 1 && !stated ? sides[0] : undefined);
  const bodyType = properties.peek('bodytype');
  const hasBody = bodyType === 'static' || bodyType === 'dynamic' || bodyType === 'kinematic';
  return {
    stated,
    solid: stated ?? (hasBody || oneWay || sides.length > 0 ? true : undefined),
    dynamic: bodyType === 'dynamic',
    named: tiers.find(([, found]) => found)?.[0],
    words: [...nameWords, ...flagWords],
    label: passable ?? oneWayName ?? '',
    surface: surfaceOf(properties, oneWay ?? (oneWayName === undefined ? undefined : true)),
    unread: properties.unread,
  };
}
