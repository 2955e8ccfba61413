// Tile types as the core keeps them.

import { checkBoolean, checkInteger, checkLimit, checkObject, checkRange, refuse } from '../../runtime/check.js';
import { heap } from '../../runtime/heap.js';
import { TILE_TYPE_OPTIONS } from './known-options.js';
import { TypeField } from './layout.js';
import { MOST_BOXES_OF_TILE, MOST_SPEED, MOST_TILE, MOST_TILE_TYPES } from './limits.js';
import type { Box, TileGrid, TileType } from './types.js';
import {
  boxToRect,
  checkArray,
  PIXEL,
  readBox,
  readOneWay,
  SPEED_UNIT,
  toLength,
  toOpenSide,
  toSpeed,
} from './units.js';

/** In the order of the core's `TileForm`, after the plain block. */
const FORMS = ['boxes', 'floor', 'ceiling'] as const;
const OWN_FRICTION = -1;

/** The words of a layer's types, and of their boxes. */
export interface PackedTypes {
  types: number[];
  boxes: number[];
}

/** Rounding may carry an edge that is flush with the tile's this far past it. */
const ROUNDING = 1;

function packBox(name: string, box: Box, width: number, height: number): number[] {
  const [left, top, right, bottom] = boxToRect(name, box);
  if (left < 0 || top < 0 || left >= width || top >= height || right > width + ROUNDING || bottom > height + ROUNDING) {
    refuse(name, `within the tile, which is ${width / PIXEL} by ${height / PIXEL}`, box);
  }
  return [left, top, Math.min(right, width), Math.min(bottom, height)];
}

function packHeights(name: string, heights: readonly number[], height: number): number[] {
  if (checkArray(name, heights).length !== 2) refuse(name, 'two heights', heights);
  return [0, 1].map((end) =>
    Math.min(height, toLength(`${name}[${end}]`, heights[end], 0, (height + ROUNDING) / PIXEL)),
  );
}

function packType(packed: PackedTypes, tile: number, type: TileType, width: number, height: number): void {
  const name = `types[${tile}]`;
  TILE_TYPE_OPTIONS.check(type);
  const { solid = true, oneWay = false, boxes, floor, ceiling, friction, surfaceSpeed = 0 } = checkObject(name, type);
  const forms = [boxes, floor, ceiling].flatMap((shape, i) => (shape === undefined ? [] : [i]));
  if (forms.length > 1) refuse(name, 'a type with at most one of floor, ceiling and boxes', type);
  const form = (forms[0] ?? -1) + 1;
  const heights =
    form > 1 ? packHeights(`${name}.${FORMS[form - 1]}`, (floor ?? ceiling) as readonly number[], height) : [0, 0];
  const shape = boxes === undefined ? [] : checkArray(`${name}.boxes`, boxes);
  checkLimit(`boxes in ${name}`, shape.length, MOST_BOXES_OF_TILE);
  const rects = Array.from(shape, (box, i) => packBox(`${name}.boxes[${i}]`, box, width, height));
  packed.types.push(
    tile,
    form |
      (Number(checkBoolean(`${name}.solid`, solid)) << 8) |
      (toOpenSide(`${name}.oneWay`, oneWay) << 16) |
      (Number(oneWay === 'up') << 24),
    ...heights,
    packed.boxes.length / 4,
    rects.length,
    friction === undefined ? OWN_FRICTION : toSpeed('', checkRange(`${name}.friction`, friction, 0, MOST_SPEED)),
    toSpeed(`${name}.surfaceSpeed`, surfaceSpeed),
  );
  packed.boxes.push(...rects.flat());
}

export function packTypes(types: NonNullable<TileGrid['types']>, width: number, height: number): PackedTypes {
  const keys = Object.keys(checkObject('types', types));
  checkLimit('tile types', keys.length, MOST_TILE_TYPES);
  const tiles = keys.map((key) =>
    checkInteger('each key of types', /^(0|[1-9]\d*)$/.test(key) ? Number(key) : key, 0, MOST_TILE),
  );
  const packed: PackedTypes = { types: [], boxes: [] };
  // 0 is empty whatever its type says, so that an array can serve as `types`.
  for (const tile of tiles.sort((a, b) => a - b)) if (tile !== 0) packType(packed, tile, types[tile], width, height);
  return packed;
}

/** With only the fields that differ from a plain block. `boxesAt` is the place of the layer's first box. */
export function unpackType(at: number, boxesAt: number): TileType {
  const { i32 } = heap;
  const [form, solid, openSide, byName] = heap.u8.subarray((at + TypeField.Bytes) * 4);
  const oneWay = readOneWay(openSide, byName);
  const firstBox = boxesAt + 4 * i32[at + TypeField.FirstBox];
  const shape =
    FORMS[form - 1] === 'boxes'
      ? Array.from({ length: i32[at + TypeField.BoxCount] }, (_, i) => Object.freeze(readBox(firstBox + 4 * i)))
      : [i32[at + TypeField.LeftHeight] / PIXEL, i32[at + TypeField.RightHeight] / PIXEL];
  const [friction, surfaceSpeed] = [i32[at + TypeField.Friction], i32[at + TypeField.SurfaceSpeed]];
  return Object.freeze({
    ...(!solid && { solid: false }),
    ...(oneWay && { oneWay }),
    ...(form > 0 && { [FORMS[form - 1]]: Object.freeze(shape) }),
    ...(friction !== OWN_FRICTION && { friction: friction / SPEED_UNIT }),
    ...(surfaceSpeed !== 0 && { surfaceSpeed: surfaceSpeed / SPEED_UNIT }),
  });
}
