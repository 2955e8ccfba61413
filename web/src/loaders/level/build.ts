import { describe, fileError } from '../files/faults.js';
import { doubtsOf, nothingSolid } from './doubts.js';
import { type Draft, isInWorld } from './draft.js';
import type { Kinds } from './kinds.js';
import type { Level, LevelGrid, LevelLayer, LevelTile } from './level.js';
import { type Load, MAX_COORDINATE } from './load.js';
import { collideObject } from './object-collision.js';
import { surveyLevel } from './survey.js';
import { collideTiles } from './tile-collision.js';

const MAX_WARNINGS = 200;
const MAX_GRIDS = 512;

/** The state of working out one level's collision. */
export class Build {
  readonly warnings = new Set<string>();
  foundSolid = false;
  /** The tile layers that objects with a friction or a speed have taken. */
  surfaces = 0;

  constructor(
    readonly load: Load,
    readonly kinds: Kinds,
    readonly file: string,
  ) {}

  warn(warning: string): void {
    this.warnings.add(this.warnings.size < MAX_WARNINGS ? warning : 'there are more warnings than are listed');
  }
}

function imagesOf(layers: readonly LevelLayer[], load: Load): Level['images'] {
  const tiles = new Set<LevelTile>();
  for (const palette of new Set(layers.map((layer) => layer.tiles)))
    for (const tile of palette.values()) tiles.add(tile);
  for (const layer of layers) for (const sprite of layer.sprites) tiles.add(sprite.tile);
  const paths = new Set([
    ...layers.map((layer) => layer.image?.path),
    ...[...tiles].flatMap((tile) => [tile.image, ...tile.animation.map((frame) => frame.image)]),
  ]);
  return [...paths].flatMap((path) => (path ? [load.images.get(path) ?? { path, written: path }] : []));
}

function checkGrids(grids: readonly LevelGrid[], file: string): void {
  if (grids.length > MAX_GRIDS) {
    throw fileError(file, 0, `the level needs ${grids.length} collision grids; the limit is ${MAX_GRIDS}`, 'limit');
  }
  for (const { layer, x, y, columns, rows, tileWidth, tileHeight } of grids) {
    if (isInWorld({ x, y, w: columns * tileWidth, h: rows * tileHeight })) continue;
    throw fileError(
      file,
      0,
      `layer ${describe(layer)} reaches past ±${MAX_COORDINATE} px, which is the limit`,
      'limit',
    );
  }
}

/** Works out what collides in a level. */
export function buildLevel({ editor, ...draft }: Draft, load: Load, kinds: Kinds, file: string): Level {
  const build = new Build(load, kinds, file);
  const surveys = surveyLevel(draft.layers, load);
  for (const warning of [...doubtsOf(surveys, editor), ...draft.warnings]) build.warn(warning);
  const grids = surveys.flatMap((survey) => (survey.layer.kind === 'tiles' ? collideTiles(survey, build) : []));
  const layers = surveys.map((survey): LevelLayer => {
    const { size: _, ...layer } = survey.layer;
    const objects = survey.uses.flatMap(({ piece, verdict }) =>
      piece.kind === 'object' ? collideObject(piece, verdict, build) : [],
    );
    return { ...layer, objects, solidity: survey.solidity() };
  });
  checkGrids(grids, file);
  return {
    ...draft,
    layers,
    objects: layers.flatMap((layer) => layer.objects),
    grids,
    kinds: kinds.list,
    images: imagesOf(layers, load),
    warnings: [...(build.foundSolid ? [] : [nothingSolid(surveys, editor)]), ...build.warnings],
  };
}
