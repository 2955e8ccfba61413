import { isScenery, isSolidName, type Marks, marksOf } from './conventions.js';
import type { DraftLayer } from './draft.js';
import type { TileType } from './engine-types.js';
import { hasExtent, isOpen } from './geometry.js';
import type { Labels, LevelTile, Outline, SolidityRule, TileShape } from './level.js';
import { checkTileType, type LevelOptions, type UnbuiltObject } from './options.js';
import { namesOf, PLATFORM } from './vocabulary.js';

export type Piece = LevelTile | UnbuiltObject;

/** What the rest of a level suggests of one layer: that all of it is solid, only what is marked, or none. */
export type Leaning = 'solid' | 'marked' | 'passable';

/** How one tile of one layer, or one object, collides. */
export interface Verdict {
  readonly solid: boolean;
  readonly rule: SolidityRule;
  readonly dynamic: boolean;
  readonly name: string;
  /** The tile's shapes that count, each with the surface that it has of its own. */
  readonly shapes: readonly { shape: TileShape; own: TileType }[];
  /** What belongs to the tile, and so is flipped with it. */
  readonly own: TileType;
  /** What belongs to the layer. */
  readonly shared: TileType;
}

/** That of its first shape, if it has any. Undefined if nothing says. */
export function oneWayOf({ own, shared, shapes }: Verdict): TileType['oneWay'] {
  return (shapes[0]?.own ?? own).oneWay ?? shared.oneWay;
}

type Ruling = readonly [solid: boolean, rule: SolidityRule];

/** What the conventions go by. */
interface Evidence {
  readonly piece: Piece;
  readonly marks: Marks;
  readonly layer: DraftLayer;
  readonly layerMarks: Marks;
  readonly passable: boolean;
  readonly hasWalls: boolean;
}

export const shapesOf = (piece: Piece): readonly TileShape[] =>
  piece.kind === 'tile' ? piece.shapes : (piece.sprite?.tile.shapes ?? []);

export const isIntGridValue = (piece: Piece): boolean => piece.kind === 'tile' && piece.color !== null;

/** What moves with the camera is not where it is drawn. */
export const hasParallax = (layer: DraftLayer): boolean => layer.parallaxX !== 1 || layer.parallaxY !== 1;

function byConvention({ piece, marks, layer, layerMarks, passable, hasWalls }: Evidence, leaning?: Leaning): Ruling {
  if (marks.solid === false) return [false, 'property'];
  if (layerMarks.solid === false) return [false, 'layer-property'];
  if (marks.solid) return leaning === 'passable' && !isIntGridValue(piece) ? [false, 'guess'] : [true, 'property'];
  if (passable) return [false, 'name'];
  if (layerMarks.solid === true) return [true, 'layer-property'];
  if (!layerMarks.solid) {
    if (layerMarks.named === 'passable' || isScenery(layerMarks.named)) return [false, 'layer-name'];
    if (hasParallax(layer) && !isSolidName(layerMarks.named)) return [false, 'parallax'];
  }
  if (isSolidName(marks.named)) return [true, 'name'];
  if (isSolidName(layerMarks.named) && !layerMarks.solid && leaning !== 'marked') return [true, 'layer-name'];
  // An object with a name is the game's to spawn, even if its tile has a shape.
  if (hasWalls && (piece.kind === 'tile' || (!piece.name && !piece.type))) return [true, 'shape'];
  if (layerMarks.solid) return [false, 'layer-property'];
  if (leaning) return [leaning === 'solid', 'guess'];
  // An IntGrid exists to mark cells.
  return isIntGridValue(piece) ? [true, 'int-grid'] : [false, 'unmarked'];
}

/** A line that is called a platform is a ledge to jump through. So is a level one in a layer of that name. */
function isLedge(outline: Outline, names: readonly string[], layerNames: readonly string[]): boolean {
  if (outline.shape !== 'polyline' || !isOpen(outline)) return false;
  const isLevel = outline.points.every(({ y }) => y === outline.points[0].y);
  return [...names, ...(isLevel ? layerNames : [])].some((name) => PLATFORM.test(name));
}

const byLowerCase = <Value>(entries: [string | number, Value][]): Map<string, Value> =>
  new Map(entries.map(([name, value]) => [`${name}`.toLowerCase(), value]));

function keysOf(labels: Piece | DraftLayer): string[] {
  return [...(labels.kind === 'tile' ? [`${labels.id}`] : []), ...namesOf(labels)].map((name) => name.toLowerCase());
}

function lookUp<Value>(table: ReadonlyMap<string, Value>, labels: Piece | DraftLayer): Value | undefined {
  if (table.size === 0) return undefined;
  return keysOf(labels)
    .map((key) => table.get(key))
    .find((value) => value !== undefined);
}

/** Decides what is solid, from the caller's options and then from the conventions. */
export class Rules {
  private readonly marks = new WeakMap<Labels, Marks>();
  private readonly types: ReadonlyMap<string, TileType>;
  /** What the `solid` option says by name. */
  private readonly named: ReadonlyMap<string, boolean | 'marked'>;

  constructor(private readonly options: LevelOptions) {
    const { solid = {}, types = {} } = options;
    this.types = byLowerCase(Object.entries(types ?? {}));
    this.named = byLowerCase(Array.isArray(solid) ? solid.map((name) => [name, true]) : Object.entries(solid));
  }

  marksOf(labels: Labels): Marks {
    const marks = this.marks.get(labels) ?? marksOf(labels);
    this.marks.set(labels, marks);
    return marks;
  }

  judge(piece: Piece, layer: DraftLayer, leaning?: Leaning): Verdict {
    const [marks, layerMarks] = [this.marksOf(piece), this.marksOf(layer)];
    const drawn = shapesOf(piece).filter(hasExtent);
    const walls = drawn.filter((shape) => this.isWall(shape));
    const passable = marks.named === 'passable' || isScenery(marks.named) || (drawn.length > 0 && walls.length === 0);
    const evidence = { piece, marks, layer, layerMarks, passable, hasWalls: walls.length > 0 };

    const [ownType, layerType] = [lookUp(this.types, piece), lookUp(this.types, layer)];
    // With a leaning, the caller's rule has been asked before, and had no answer.
    const answer = leaning ? undefined : this.ask(piece, layer);
    const given = typeof answer === 'object' ? { ...answer, ...ownType } : ownType;
    const typed = given ?? layerType;
    const said = typed ? (typed.solid ?? true) : (answer ?? this.byName(evidence));
    const [solid, rule]: Ruling = typeof said === 'boolean' ? [said, 'option'] : byConvention(evidence, leaning);

    const shapes = solid && walls.length ? walls : drawn;
    const ledge = (outline: Outline, names: readonly string[]): TileType =>
      isLedge(outline, [...names, ...marks.words], layerMarks.words) ? { oneWay: true } : {};
    const line =
      piece.kind === 'object' && piece.shape === 'polyline' ? ledge({ ...piece, shape: 'polyline' }, []) : {};
    return {
      solid,
      rule,
      dynamic: marks.dynamic || layerMarks.dynamic,
      name:
        piece.type ||
        marks.label ||
        piece.tags[0] ||
        (solid ? '' : shapes[0]?.type) ||
        (layerType ? layer.name : layerMarks.label) ||
        (typed && !solid ? layer.name : ''),
      shapes: shapes.map((shape) => {
        const { words, surface } = this.marksOf(shape);
        return { shape, own: { ...ledge(shape, words), ...marks.surface, ...surface, ...given } };
      }),
      own: { ...line, ...marks.surface, ...given },
      shared: { ...layerMarks.surface, ...layerType },
    };
  }

  /** What a list or a table in the `solid` option says. A solid layer still has its ladders and its coins. */
  private byName({ piece, marks, layer, passable, hasWalls }: Evidence): boolean | undefined {
    const [own, shared] = [lookUp(this.named, piece), lookUp(this.named, layer)];
    if (own !== undefined) return own !== false;
    if (shared === undefined) return Array.isArray(this.options.solid) ? false : undefined;
    if (shared === false || marks.solid === false) return false;
    return Boolean(marks.solid) || (!passable && (shared === true || hasWalls || isSolidName(marks.named)));
  }

  private ask(piece: Piece, layer: DraftLayer): boolean | TileType | undefined {
    const { solid } = this.options;
    if (typeof solid !== 'function') return undefined;
    const answer = solid(piece, layer) ?? undefined;
    if (answer !== undefined && typeof answer !== 'boolean') checkTileType('what `solid` returned', answer);
    return answer;
  }

  private isWall(shape: TileShape): boolean {
    const { solid, named } = this.marksOf(shape);
    return solid === undefined ? named !== 'passable' && !isScenery(named) : solid !== false;
  }
}
