// Tile types as the core keeps them.

import { checkBoolean, checkInteger, checkLimit, checkObject, checkRange, refuse } from '../../runtime/check.js';
import { heap } from '../../runtime/heap.js';
import { TILE_TYPE_OPTIONS } from './known-options.js';
import { blankRecord, Kind, TypeByte, TypeField } from './layout.js';
import { MOST_BOXES_OF_TILE, MOST_SHAPES_OF_TILE, MOST_SPEED, MOST_TILE, MOST_TILE_TYPES } from './limits.js';
import { type Outline, readShape, toPairs, toPoints, wordsOfShape } from './shapes.js';
import type { Box, Point, TileGrid, TileType } from './types.js';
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
  /** The polygons and chains of all types, in order. Only a core can tell whether a polygon crosses itself. */
  outlines: TileOutline[];
  /** What those take in a World's core. */
  outlineWords: number;
}

export interface TileOutline extends Outline {
  tile: number;
  /** For a refusal. */
  name: string;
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

function packOutlines(tile: number, { polygons = [], chains = [] }: TileType, size: readonly number[]): TileOutline[] {
  const lists = [
    ['polygons', Kind.Polygon, polygons],
    ['chains', Kind.Chain, chains],
  ] as const;
  return lists.flatMap(([field, kind, list]) => {
    checkLimit(`${field} in types[${tile}]`, checkArray(`types[${tile}].${field}`, list).length, MOST_SHAPES_OF_TILE);
    return Array.from(list, (given, i) => {
      const name = `types[${tile}].${field}[${i}]`;
      const points = toPoints(name, given, kind);
      if (points.some((length, at) => length < 0 || length > size[at & 1])) {
        refuse(name, `within the tile, which is ${size[0] / PIXEL} by ${size[1] / PIXEL}`, given);
      }
      return { kind, x: 0, y: 0, radius: 0, points, tile, name };
    });
  });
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
  const forms = [boxes === undefined ? (type.polygons ?? type.chains) : boxes, floor, ceiling].flatMap((shape, i) =>
    shape === undefined ? [] : [i],
  );
  if (forms.length > 1) refuse(name, 'a type with at most one of floor, ceiling and boxes, polygons or chains', type);
  const form = (forms[0] ?? -1) + 1;
  const heights =
    form > 1 ? packHeights(`${name}.${FORMS[form - 1]}`, (floor ?? ceiling) as readonly number[], height) : [0, 0];
  const shape = boxes === undefined ? [] : checkArray(`${name}.boxes`, boxes);
  checkLimit(`boxes in ${name}`, shape.length, MOST_BOXES_OF_TILE);
  const rects = Array.from(shape, (box, i) => packBox(`${name}.boxes[${i}]`, box, width, height));
  const outlines = packOutlines(tile, type, [width, height]);
  checkLimit(`polygons and chains in ${name}`, outlines.length, MOST_SHAPES_OF_TILE);
  const record = blankRecord(TypeField.Words);
  record[TypeField.Tile] = tile;
  record[TypeField.Bytes] =
    (form << (8 * TypeByte.Form)) |
    (Number(checkBoolean(`${name}.solid`, solid)) << (8 * TypeByte.Solid)) |
    (toOpenSide(`${name}.oneWay`, oneWay) << (8 * TypeByte.OpenSide)) |
    (Number(oneWay === 'up') << (8 * TypeByte.SideByName));
  [record[TypeField.LeftHeight], record[TypeField.RightHeight]] = heights;
  record[TypeField.FirstBox] = packed.boxes.length / 4;
  record[TypeField.BoxCount] = rects.length;
  record[TypeField.Friction] =
    friction === undefined ? OWN_FRICTION : toSpeed('', checkRange(`${name}.friction`, friction, 0, MOST_SPEED));
  record[TypeField.SurfaceSpeed] = toSpeed(`${name}.surfaceSpeed`, surfaceSpeed);
  record[TypeField.FirstShape] = packed.outlineWords / 2;
  record[TypeField.ShapeCount] = outlines.length;
  packed.types.push(...record);
  packed.outlines.push(...outlines);
  for (const outline of outlines) packed.outlineWords += wordsOfShape(outline);
  packed.boxes.push(...rects.flat());
}

export function packTypes(types: NonNullable<TileGrid['types']>, width: number, height: number): PackedTypes {
  const keys = Object.keys(checkObject('types', types));
  checkLimit('tile types', keys.length, MOST_TILE_TYPES);
  const tiles = keys.map((key) =>
    checkInteger('each key of types', /^(0|[1-9]\d*)$/.test(key) ? Number(key) : key, 0, MOST_TILE),
  );
  const packed: PackedTypes = { types: [], boxes: [], outlines: [], outlineWords: 0 };
  // 0 is empty whatever its type says, so that an array can serve as `types`.
  for (const tile of tiles.sort((a, b) => a - b)) if (tile !== 0) packType(packed, tile, types[tile], width, height);
  return packed;
}

function unpackOutlines(first: number, count: number): Pick<TileType, 'polygons' | 'chains'> {
  const lists: { polygons?: readonly (readonly Point[])[]; chains?: readonly (readonly Point[])[] } = {};
  for (let i = 0, at = first; i < count; i++) {
    const outline = readShape(at);
    const field = outline.kind === Kind.Polygon ? 'polygons' : 'chains';
    lists[field] = Object.freeze([...(lists[field] ?? []), toPairs(outline.points)]);
    at += wordsOfShape(outline);
  }
  return lists;
}

/** With only the fields that differ from a plain block. The places are of the layer's first box and first shape. */
export function unpackType(at: number, boxesAt: number, shapesAt: number): TileType {
  const { i32 } = heap;
  const bytes = heap.u8.subarray((at + TypeField.Bytes) * 4);
  const [form, solid] = [bytes[TypeByte.Form], bytes[TypeByte.Solid]];
  const oneWay = readOneWay(bytes[TypeByte.OpenSide], bytes[TypeByte.SideByName]);
  const firstBox = boxesAt + 4 * i32[at + TypeField.FirstBox];
  const shape =
    FORMS[form - 1] === 'boxes'
      ? Array.from({ length: i32[at + TypeField.BoxCount] }, (_, i) => Object.freeze(readBox(firstBox + 4 * i)))
      : [i32[at + TypeField.LeftHeight] / PIXEL, i32[at + TypeField.RightHeight] / PIXEL];
  const [friction, surfaceSpeed] = [i32[at + TypeField.Friction], i32[at + TypeField.SurfaceSpeed]];
  const outlineCount = i32[at + TypeField.ShapeCount];
  return Object.freeze({
    ...(!solid && { solid: false }),
    ...(oneWay && { oneWay }),
    ...(form > 0 && (shape.length > 0 || outlineCount === 0) && { [FORMS[form - 1]]: Object.freeze(shape) }),
    ...unpackOutlines(shapesAt + 2 * i32[at + TypeField.FirstShape], outlineCount),
    ...(friction !== OWN_FRICTION && { friction: friction / SPEED_UNIT }),
    ...(surfaceSpeed !== 0 && { surfaceSpeed: surfaceSpeed / SPEED_UNIT }),
  });
}
