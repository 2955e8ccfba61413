import type Phaser from 'phaser';
import type { TileType } from '../index.js';
import type { Tile } from './arcade.js';

type Drawn = Phaser.Types.Tilemaps.TiledObject;
type Point = readonly [number, number];

const ELLIPSE_CORNERS = 16;

function turned([x, y]: Point, radians: number): Point {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** From the object's own position, before it is turned. A point has none. */
function cornersOf({ polygon, polyline, ellipse, width = 0, height = 0 }: Drawn): Point[] {
  const drawn = polygon ?? polyline;
  if (drawn) return drawn.map(({ x, y }) => [x, y]);
  if (width === 0 || height === 0) return [];
  if (!ellipse)
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  return Array.from({ length: ELLIPSE_CORNERS }, (_, i) => {
    const [x, y] = turned([1, 0], (2 * Math.PI * i) / ELLIPSE_CORNERS);
    return [((1 + x) * width) / 2, ((1 + y) * height) / 2];
  });
}

/** What was drawn on a tile in Tiled's collision editor, flipped, turned and scaled as the tile is, and kept within it. */
export function tiledShapeOf(tile: Tile): TileType | undefined {
  const { objects = [] } = (tile.getCollisionGroup() ?? {}) as { objects?: Drawn[] };
  const { baseWidth: width, baseHeight: height, tilemapLayer: layer } = tile;
  const place = (object: Drawn, corner: Point): Point => {
    const [dx, dy] = turned(corner, ((object.rotation ?? 0) * Math.PI) / 180);
    const [x, y] = [(object.x ?? 0) + dx - width / 2, (object.y ?? 0) + dy - height / 2];
    const [right, down] = turned([tile.flipX ? -x : x, tile.flipY ? -y : y], tile.rotation);
    const within = (offset: number, size: number): number => Math.max(0, Math.min(offset + size / 2, size));
    return [within(right, width) * (layer?.scaleX ?? 1), within(down, height) * (layer?.scaleY ?? 1)];
  };
  const [polygons, chains]: Point[][][] = [[], []];
  for (const object of objects) {
    const points = cornersOf(object).map((corner) => place(object, corner));
    if (points.length > 0) (object.polyline ? chains : polygons).push(points);
  }
  return polygons.length + chains.length > 0 ? { polygons, chains } : undefined;
}
