// A level as a format's reader gives it, before its collision is worked out.
import type { Box } from './engine-types.js';
import type { Level, LevelLayer } from './level.js';
import { MAX_COORDINATE } from './load.js';
import type { UnbuiltObject } from './options.js';

export interface DraftLayer extends Omit<LevelLayer, 'objects' | 'solidity'> {
  readonly objects: readonly UnbuiltObject[];
  /** Its columns and rows, unless the map is infinite. */
  readonly size?: { columns: number; rows: number };
}

export type Editor = 'Tiled' | 'LDtk';

export interface Draft extends Omit<Level, 'layers' | 'objects' | 'grids' | 'kinds' | 'images'> {
  readonly editor: Editor;
  readonly layers: readonly DraftLayer[];
}

/** A layer with nothing in it, for readers to fill. */
export const EMPTY_LAYER: Omit<DraftLayer, 'tileWidth' | 'tileHeight'> = {
  kind: 'objects',
  name: '',
  type: '',
  tags: [],
  properties: {},
  x: 0,
  y: 0,
  visible: true,
  opacity: 1,
  tint: null,
  parallaxX: 1,
  parallaxY: 1,
  scale: 1,
  chunks: [],
  tiles: new Map(),
  sprites: [],
  objects: [],
  image: null,
};

export function isInWorld({ x, y, w, h }: Box): boolean {
  return [x, y, x + w, y + h].every((edge) => Math.abs(edge) <= MAX_COORDINATE);
}
