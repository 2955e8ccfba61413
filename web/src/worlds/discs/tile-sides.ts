// The shapes of tiles as lists of sides, from which the core traces a map's outline. Lengths are whole 1/256 px.
import { Kind, TypeByte, TypeField } from '../boxes/layout.js';
import type { CheckedGrid } from '../boxes/tile-grid.js';
import type { TileOutline } from '../boxes/tile-types.js';
import { NO_SIDE } from '../boxes/units.js';
import { SideWord } from './offsets.js';

/** Clockwise around the solid, so its free side is on the left. `thickness` is that of the solid behind it. */
type Side = [x0: number, y0: number, x1: number, y1: number, thickness: number];

const HOLLOW: Side = [0, 0, 0, 0, 0];

/** A four-sided piece between two upright sides. */
function piece(left: number, right: number, tops: number[], bottoms: number[], openSide: number): Side[] {
  const thickness = Math.min(right - left, Math.max(bottoms[0] - tops[0], bottoms[1] - tops[1]));
  // In the order of the sides: left, up, right, down.
  const sides: Side[] = [
    [left, bottoms[0], left, tops[0], thickness],
    [left, tops[0], right, tops[1], thickness],
    [right, tops[1], right, bottoms[1], thickness],
    [right, bottoms[1], left, bottoms[0], thickness],
  ];
  return sides.filter((_, side) => thickness > 0 && (openSide === NO_SIDE || side === openSide));
}

const reversed = ([x0, y0, x1, y1, thickness]: Side): Side => [x1, y1, x0, y0, thickness];
const faces = ([x0, y0, x1, y1]: Side, side: number): boolean => [y0 - y1, x1 - x0, y1 - y0, x0 - x1][side] > 0;

function joinPoints(points: readonly number[], count: number, thickness: number): Side[] {
  const at = (i: number): number => points[i % points.length];
  return Array.from({ length: count }, (_, i) => [at(2 * i), at(2 * i + 1), at(2 * i + 2), at(2 * i + 3), thickness]);
}

function polygonSides(points: readonly number[]): Side[] {
  let [twiceArea, perimeter] = [0, 0];
  for (const [x0, y0, x1, y1] of joinPoints(points, points.length / 2, 0)) {
    twiceArea += x0 * y1 - x1 * y0;
    perimeter += Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
  }
  // This is the thickness of a strip, and less than that of anything rounder.
  const sides = joinPoints(points, points.length / 2, Math.max(1, Math.floor(Math.abs(twiceArea) / perimeter)));
  return twiceArea > 0 ? sides : sides.map(reversed);
}

function outlineSides({ kind, points }: TileOutline, openSide: number, tileSize: number): Side[] {
  const isOneWay = openSide !== NO_SIDE;
  const sides =
    kind === Kind.Polygon ? polygonSides(points) : joinPoints(points, points.length / 2 - 1, isOneWay ? tileSize : 0);
  if (!isOneWay) return sides;
  return (kind === Kind.Polygon ? sides : [...sides, ...sides.map(reversed)]).filter((side) => faces(side, openSide));
}

/** The core's TileSide records, for each tile that is not a plain block. */
export function packSides({ packed: { types, boxes, outlines }, width, height }: CheckedGrid): number[] {
  const words: number[] = [];
  for (let at = 0, nextOutline = 0; at < types.length; at += TypeField.Words) {
    const field = (offset: TypeField): number => types[at + offset];
    const byte = (offset: TypeByte): number => (field(TypeField.Bytes) >> (8 * offset)) & 255;
    const [form, solid, openSide] = [TypeByte.Form, TypeByte.Solid, TypeByte.OpenSide].map(byte);
    const [tile, left, right] = [TypeField.Tile, TypeField.LeftHeight, TypeField.RightHeight].map(field);
    const [firstBox, boxCount] = [TypeField.FirstBox, TypeField.BoxCount].map(field);
    const ownOutlines = outlines.slice(nextOutline, nextOutline + field(TypeField.ShapeCount));
    nextOutline += ownOutlines.length;
    if (solid && form === 0 && openSide === NO_SIDE) continue;

    const box = ([x0, y0, x1, y1]: number[]) => piece(x0, x1, [y0, y0], [y1, y1], openSide);
    const forms = [
      () => box([0, 0, width, height]),
      () => [
        ...Array.from({ length: boxCount }, (_, i) =>
          box(boxes.slice(4 * (firstBox + i), 4 * (firstBox + i + 1))),
        ).flat(),
        ...ownOutlines.flatMap((outline) => outlineSides(outline, openSide, Math.min(width, height))),
      ],
      () => piece(0, width, [height - left, height - right], [height, height], openSide),
      () => piece(0, width, [0, 0], [left, right], openSide),
    ];
    const sides = solid ? forms[form]() : [];
    for (const side of sides.length > 0 ? sides : [HOLLOW]) {
      const record = words.length;
      words[record + SideWord.Tile] = tile;
      words[record + SideWord.X0] = side[0];
      words[record + SideWord.Y0] = side[1];
      words[record + SideWord.X1] = side[2];
      words[record + SideWord.Y1] = side[3];
      words[record + SideWord.Thickness] = side[4];
      words[record + SideWord.OneWay] = Number(openSide !== NO_SIDE);
    }
  }
  return words;
}
