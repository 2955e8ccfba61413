// Judges all that is in a level, since what one layer means may depend on the others.
import { ID_MASK } from './cells.js';
import { isSolidName, type Marks } from './conventions.js';
import type { DraftLayer } from './draft.js';
import { hasExtent } from './geometry.js';
import type { Solidity } from './level.js';
import type { Load } from './load.js';
import {
  hasParallax,
  isIntGridValue,
  type Leaning,
  oneWayOf,
  type Piece,
  Rules,
  shapesOf,
  type Verdict,
} from './rules.js';

/** A layer with fewer columns or rows than this says nothing by being full. */
const SMALLEST_ROOM = 5;

/** A tile of a layer with the number of its cells, or an object. */
export interface Use {
  readonly piece: Piece;
  readonly marks: Marks;
  readonly count: number;
  verdict: Verdict;
}

/** The art that LDtk's rules draw over an IntGrid never collides: its values do. */
function countPieces({ kind, chunks, tiles, sprites, objects }: DraftLayer): Map<Piece, number> {
  const counts = new Map<Piece, number>(objects.map((object) => [object, 1]));
  const add = (piece: Piece | undefined, count: number) => piece && counts.set(piece, (counts.get(piece) ?? 0) + count);
  for (const { cells } of chunks) {
    for (let start = 0, end = 1; start < cells.length; start = end++) {
      while (end < cells.length && cells[end] === cells[start]) end++;
      if (cells[start]) add(tiles.get(cells[start] & ID_MASK), end - start);
    }
  }
  if (kind === 'tiles' && chunks.length === 0) for (const { tile } of sprites) add(tile, 1);
  return counts;
}

export const countOf = (uses: readonly Use[]): number => uses.reduce((sum, use) => sum + use.count, 0);

/** Whether an object has a shape that could be a wall, and no picture. */
export function isBareShape(piece: Piece): boolean {
  if (piece.kind === 'tile' || piece.sprite || piece.shape === 'point' || piece.shape === 'text') return false;
  return hasExtent({ shape: piece.shape === 'tile' ? 'box' : piece.shape, points: piece.points });
}

/** One layer, and the verdict on each thing in it. */
export class LayerSurvey {
  readonly marks: Marks;
  readonly uses: readonly Use[];
  /** The share of its cells that hold a tile. */
  readonly fullness: number;
  leaning: Leaning | undefined;

  constructor(
    readonly layer: DraftLayer,
    private readonly rules: Rules,
    private readonly load: Load,
  ) {
    this.marks = rules.marksOf(layer);
    this.uses = Array.from(countPieces(layer), ([piece, count]) => {
      const points = shapesOf(piece).reduce((sum, shape) => sum + shape.points.length, 0);
      this.load.spend('shapeWork', 10 + points + piece.tags.length + layer.tags.length);
      return { piece, marks: rules.marksOf(piece), count, verdict: rules.judge(piece, layer) };
    });
    const { size, chunks, kind } = layer;
    const cells = size ? size.columns * size.rows : chunks.reduce((sum, chunk) => sum + chunk.cells.length, 0);
    this.fullness = kind === 'tiles' && cells > 0 ? countOf(this.uses) / cells : 0;
  }

  get solid(): Use[] {
    return this.uses.filter(({ verdict }) => verdict.solid);
  }

  get isBackdrop(): boolean {
    const { named, solid } = this.marks;
    const isBehind = named === 'backdrop' || (hasParallax(this.layer) && !isSolidName(named));
    return this.layer.kind === 'tiles' && isBehind && !solid;
  }

  /** Whether it is whole blocks from edge to edge, with nowhere for anyone to be. */
  get isWalledUp(): boolean {
    const { columns = 0, rows = 0 } = this.layer.size ?? {};
    const isBlock = ({ verdict }: Use) => verdict.solid && verdict.shapes.length === 0;
    return Math.min(columns, rows) >= SMALLEST_ROOM && this.fullness >= 1 && this.uses.every(isBlock);
  }

  lean(leaning: Leaning, applies: (use: Use) => boolean = () => true): void {
    for (const use of this.uses.filter(applies)) {
      if (use.verdict.rule === 'option') continue;
      use.verdict = this.rules.judge(use.piece, this.layer, leaning);
      if (use.verdict.rule === 'guess') this.leaning = leaning;
    }
  }

  /** The verdicts, with those that are alike as one. */
  solidity(): Solidity[] {
    const alike = new Map<string, Solidity & { count: number; ids: (number | string)[] }>();
    for (const { piece, count, verdict } of this.uses) {
      const { name, solid, rule } = verdict;
      const key = `${solid} ${rule} ${name.slice(0, 200)}`;
      const entry = alike.get(key) ?? { name, solid, rule, count: 0, ids: [] };
      entry.count += count;
      entry.ids.push(piece.id);
      alike.set(key, entry);
    }
    return [...alike.values()];
  }
}

/** Whether there is anything to stand on, crates and one-way ledges aside. */
function hasGround(layers: readonly LayerSurvey[]): boolean {
  const isGround = ({ piece, verdict }: Use) =>
    verdict.solid && !verdict.dynamic && !oneWayOf(verdict) && (piece.kind === 'tile' || piece.w > 0 || piece.h > 0);
  return layers.some(({ uses }) => uses.some(isGround));
}

/** Beside an IntGrid that is named for collision, the others are there for something else. */
function settleIntGrids(layers: readonly LayerSurvey[]): void {
  const intGrids = layers.filter(({ layer }) => layer.type === 'IntGrid');
  const hasCollision = intGrids.some(({ marks }) => marks.named === 'collision');
  const hasWalls = intGrids.some(({ marks }) => marks.named === 'wall' && !marks.surface.oneWay);
  for (const survey of hasCollision || hasWalls ? intGrids : []) {
    const mayBeGround = ({ marks }: Use) => !hasCollision && [marks.named, survey.marks.named].includes('ground');
    survey.lean('passable', (use) => isIntGridValue(use.piece) && use.verdict.rule === 'int-grid' && !mayBeGround(use));
  }
}

/** Somebody who gave shapes to the slopes alone of a layer of ground meant the rest as whole blocks. */
export function hasOnlySlopes({ solid }: LayerSurvey): boolean {
  const isSlope = ({ verdict }: Use) =>
    verdict.rule === 'shape' &&
    verdict.shapes.every(({ shape }) => shape.shape === 'polygon' && shape.points.length <= 4);
  return solid.length > 0 && solid.every(isSlope);
}

function guessGround(layers: readonly LayerSurvey[]): void {
  // A layer that is full from edge to edge is a floor seen from above.
  const withGaps = layers.filter(({ fullness }) => fullness < 1);
  const named = (name: Marks['named']) => withGaps.filter(({ marks }) => marks.named === name);
  const grounded = hasGround(layers);
  for (const survey of named('ground')) {
    if (!grounded || hasOnlySlopes(survey)) survey.lean('solid');
    else survey.lean('solid', ({ piece }) => isBareShape(piece) && !piece.name && !piece.type);
  }
  if (hasGround(layers)) return;
  for (const survey of withGaps) survey.lean('solid', ({ marks }) => marks.named === 'ground');
  if (hasGround(layers)) return;
  for (const survey of named('main')) survey.lean('solid', ({ piece }) => piece.kind === 'tile');
}

export function surveyLevel(draftLayers: readonly DraftLayer[], load: Load): LayerSurvey[] {
  const rules = new Rules(load.options);
  const layers = draftLayers.map((layer) => new LayerSurvey(layer, rules, load));
  settleIntGrids(layers);
  for (const survey of layers) {
    const isMarked = ({ verdict }: Use) => verdict.rule === 'property' || verdict.rule === 'name';
    if (survey.isWalledUp && survey.uses.some(isMarked)) survey.lean('marked');
  }
  const front = layers.filter((survey) => !survey.isBackdrop);
  // A caller's rule has seen every piece, and left it unmarked.
  if (typeof load.options.solid !== 'function') guessGround(front);
  // A property belongs to the tileset, whose tiles are used again as scenery.
  if (hasGround(front)) for (const survey of layers) if (survey.isBackdrop) survey.lean('passable');
  return layers;
}
