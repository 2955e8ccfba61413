import type { TileLayer, TileType } from '../index.js';
import { Raster, swapped } from './raster.js';
import type { Scene } from './scene.js';
import { tracePoints, tracePolygon } from './shapes.js';

/** With more cells in view than this, the layer is sampled, so a frame's cost does not depend on the map's size. */
const MAX_CELLS = 20_000;
const MAX_SAMPLES = 300_000;
const BLOCK: TileType = {};

export function drawTiles(scene: Scene, layer: TileLayer): void {
  const { x, y, tileWidth, tileHeight } = layer;
  const firstColumn = Math.max(0, Math.floor((scene.left - x) / tileWidth));
  const endColumn = Math.min(layer.columns, Math.ceil((scene.right - x) / tileWidth));
  const firstRow = Math.max(0, Math.floor((scene.top - y) / tileHeight));
  const endRow = Math.min(layer.rows, Math.ceil((scene.bottom - y) / tileHeight));
  if (endColumn <= firstColumn || endRow <= firstRow) return;
  if ((endColumn - firstColumn) * (endRow - firstRow) > MAX_CELLS) {
    sampleTiles(scene, layer);
    return;
  }

  // For each kind of tile, the column, row and length of each of its runs.
  const runs = new Map<number, number[]>();
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; ) {
      const tile = layer.get(column, row);
      const start = column++;
      while (column < endColumn && layer.get(column, row) === tile) column++;
      if (tile === 0) continue;
      const list = runs.get(tile) ?? [];
      runs.set(tile, list);
      list.push(start, row, column - start);
    }
  }
  for (const [tile, list] of runs) drawRuns(scene, layer, tile, list);
}

function colorOf({ options, theme }: Scene, layer: TileLayer, tile: number): number {
  const type = layer.types[tile] ?? BLOCK;
  const usual = type.solid === false ? theme.sensor : type.oneWay ? theme.oneWay : theme.tile;
  return options.tileColor?.(tile, layer) ?? usual;
}

function drawRuns(scene: Scene, layer: TileLayer, tile: number, runs: readonly number[]): void {
  const { context } = scene;
  const color = colorOf(scene, layer, tile);
  if (color < 0) return;
  const type = layer.types[tile] ?? BLOCK;
  const { tileWidth: w, tileHeight: h } = layer;
  const eachCell = (visit: (x: number, y: number, column: number, row: number) => void) => {
    for (let at = 0; at < runs.length; at += 3) {
      const row = runs[at + 1];
      for (let column = runs[at], end = column + runs[at + 2]; column < end; column++) {
        visit(layer.x + column * w, layer.y + row * h, column, row);
      }
    }
  };

  context.beginPath();
  const pieces = type.boxes ?? (type.polygons || type.chains ? [] : undefined);
  if (type.floor || type.ceiling || pieces) {
    eachCell((x, y) => traceShape(scene, type, x, y, w, h));
  } else {
    for (let at = 0; at < runs.length; at += 3) {
      const [column, row, length] = [runs[at], runs[at + 1], runs[at + 2]];
      scene.crispRect(layer.x + column * w, layer.y + row * h, length * w, h);
    }
  }
  scene.fill(color, type.solid === false ? 0.35 : type.oneWay ? 0.22 : 1);
  // A one-way tile's fill is faint, so its polygons are outlined too.
  if (type.chains || (type.oneWay && type.polygons)) {
    context.beginPath();
    eachCell((x, y) => {
      for (const chain of type.chains ?? []) tracePoints(scene, chain, x, y);
      if (type.oneWay) for (const polygon of type.polygons ?? []) tracePolygon(scene, polygon, x, y);
    });
    scene.stroke(color, 2 * scene.px);
  }
  if (type.solid === false || h < 6 * scene.px) return;

  // A bright lip marks what can be stood on, and the closed side of a one-way tile.
  const lip = (type.oneWay ? 3 : 2) * scene.px;
  const side = typeof type.oneWay === 'string' ? type.oneWay : 'up';
  context.beginPath();
  eachCell((x, y, column, row) => {
    if (type.floor) {
      traceBand(scene, x, w, y + h - type.floor[0], y + h - type.floor[1], lip);
    } else if (type.oneWay || (!pieces && layer.get(column, row - 1) === 0)) {
      for (const box of pieces ?? [{ x: 0, y: 0, w, h }]) {
        const upright = side === 'left' || side === 'right';
        const left = x + box.x + (side === 'right' ? box.w - lip : 0);
        const top = y + box.y + (side === 'down' ? box.h - lip : 0);
        scene.crispRect(left, top, upright ? lip : box.w, upright ? box.h : lip);
      }
    }
  });
  if (type.oneWay) scene.fill(color);
  else scene.fill(scene.theme.marking, 0.22);
}

function traceShape(
  scene: Scene,
  { floor, ceiling, boxes, polygons }: TileType,
  x: number,
  y: number,
  w: number,
  h: number,
): void {
  if (floor) traceQuad(scene, x, w, y + h - floor[0], y + h - floor[1], y + h, y + h);
  if (ceiling) traceQuad(scene, x, w, y, y, y + ceiling[0], y + ceiling[1]);
  for (const box of boxes ?? []) scene.crispRect(x + box.x, y + box.y, box.w, box.h);
  for (const polygon of polygons ?? []) tracePolygon(scene, polygon, x, y);
}

function traceBand(scene: Scene, x: number, w: number, left: number, right: number, thickness: number): void {
  traceQuad(scene, x, w, left, right, left + thickness, right + thickness);
}

function traceQuad(
  scene: Scene,
  x: number,
  w: number,
  topLeft: number,
  topRight: number,
  bottomLeft: number,
  bottomRight: number,
): void {
  const { context } = scene;
  const left = scene.crisp(x);
  const right = scene.crisp(x + w);
  context.moveTo(left, scene.crisp(topLeft));
  context.lineTo(right, scene.crisp(topRight));
  context.lineTo(right, scene.crisp(bottomRight));
  context.lineTo(left, scene.crisp(bottomLeft));
  context.closePath();
}

/** Colours each pixel of a coarse raster by the tile under its centre. */
function sampleTiles(scene: Scene, layer: TileLayer): void {
  const raster = new Raster(scene, 'tiles', MAX_SAMPLES);
  const { pixels, width, height, scale } = raster;
  const columnAt = Int32Array.from({ length: width }, (_, x) =>
    Math.min(layer.columns, Math.max(-1, Math.floor((scene.left + (x + 0.5) / scale - layer.x) / layer.tileWidth))),
  );
  const values = new Map<number, number>([[0, 0]]);
  let lastRow = -1;
  let lastTile = 0;
  let value = 0;
  for (let y = 0; y < height; y++) {
    const row = Math.floor((scene.top + (y + 0.5) / scale - layer.y) / layer.tileHeight);
    if (row < 0 || row >= layer.rows) continue;
    if (row === lastRow) {
      pixels.copyWithin(y * width, (y - 1) * width, y * width);
      continue;
    }
    lastRow = row;
    for (let x = 0; x < width; x++) {
      const tile = layer.get(columnAt[x], row);
      if (tile !== lastTile) {
        lastTile = tile;
        value = values.get(tile) ?? pixelOf(scene, layer, tile);
        values.set(tile, value);
      }
      pixels[y * width + x] = value;
    }
  }
  raster.show();
}

function pixelOf(scene: Scene, layer: TileLayer, tile: number): number {
  const color = colorOf(scene, layer, tile);
  return color < 0 ? 0 : ((layer.types[tile]?.solid === false ? 90 : 255) << 24) | swapped(color);
}
