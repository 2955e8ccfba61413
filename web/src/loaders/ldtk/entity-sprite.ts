import type { JsonNode } from '../files/node.js';
import type { Box } from '../level/engine-types.js';
import type { Sprite } from '../level/level.js';
import { MAX_COORDINATE } from '../level/load.js';
import { type Definitions, UPRIGHT } from './definitions.js';

type Pivot = readonly [x: number, y: number];

/** A box of this size, that shares its pivot with `outer`. */
function atPivot(outer: Box, w: number, h: number, [pivotX, pivotY]: Pivot): Box {
  return { x: outer.x + (outer.w - w) * pivotX, y: outer.y + (outer.h - h) * pivotY, w, h };
}

/** The part of the picture that shows, and where, for each `tileRenderMode`. */
function fit(mode: string, source: Box, box: Box, pivot: Pivot): [source: Box, target: Box] {
  const [across, down] = [box.w / source.w, box.h / source.h];
  const scaled = (scale: number): Box => atPivot(box, source.w * scale, source.h * scale, pivot);
  const cropped = (scale: number): [Box, Box] => {
    const [w, h] = [Math.min(box.w, source.w * scale), Math.min(box.h, source.h * scale)];
    return [atPivot(source, w / scale, h / scale, pivot), atPivot(box, w, h, pivot)];
  };
  if (box.w === 0 || box.h === 0) return [source, box];
  switch (mode) {
    case 'FitInside':
      return [source, scaled(Math.min(across, down))];
    case 'FullSizeUncropped':
      return [source, scaled(1)];
    case 'Cover':
      return cropped(Math.max(across, down));
    // Its name before 1.0.
    case 'Crop':
    case 'FullSizeCropped':
      return cropped(1);
    default:
      return [source, box];
  }
}

function regionOf(tile: JsonNode): Box | undefined {
  // Before LDtk 1.0 it was a list.
  const old = tile.list('srcRect');
  if (old.length === 4 && old.every((value) => Number.isInteger(value) && (value as number) >= 0)) {
    const [x, y, w, h] = old as number[];
    return w > 0 && h > 0 ? { x, y, w, h } : undefined;
  }
  if (!tile.has('w')) return undefined;
  const [w, h] = ['w', 'h'].map((key) => tile.integer(key, 1, MAX_COORDINATE));
  return { x: tile.number('x'), y: tile.number('y'), w, h };
}

/** An entity's picture, as the editor draws it in the entity's box. */
export function entitySprite(node: JsonNode, box: Box, pivot: Pivot, definitions: Definitions): Sprite | null {
  const tile = node.child('__tile');
  const tileset = tile && definitions.tilesets.get(tile.number('tilesetUid', -1));
  const region = tileset && regionOf(tile);
  if (!region) return null;
  const { mode = 'FitInside', opacity = 1, borders } = definitions.entities.get(node.number('defUid', -1)) ?? {};
  const [source, target] = fit(mode, region, box, pivot);
  return { tile: tileset.region(source), ...target, ...UPRIGHT, opacity, ...(borders && { borders }) };
}
