import { checkInteger, checkLimit, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { groupNumber } from './groups.js';
import { TILE_LAYER_OPTIONS } from './known-options.js';
import { blankRecord, itemsOf, LayerField, mapItems, Part, ProbePointField, sizeOf, TypeField } from './layout.js';
import { MOST_CELLS, MOST_LAYERS, MOST_TILE } from './limits.js';
import { placeShape, wordsOfShape, writeShape } from './shapes.js';
import type { BoxStore } from './store.js';
import { checkGrid } from './tile-grid.js';
import { unpackType } from './tile-types.js';
import type { Box, Probe, TileGrid, TileType } from './types.js';
import { boxToRect, PIXEL } from './units.js';

/** A grid of tiles, which may change during play. Outside it there is nothing. Made by `world.addTileLayer`. */
export class TileLayer extends Handle {
  /** @internal What `types` last gave. */
  shownTypes: Readonly<Record<number, TileType>> | undefined;
  readonly #store: BoxStore;

  /** @internal */
  constructor(store: BoxStore, id: number, slot: number) {
    super(id, slot);
    this.#store = store;
  }

  get kind(): 'tiles' {
    return 'tiles';
  }

  /** Its width in tiles. */
  get columns(): number {
    return this.#field(LayerField.Columns);
  }

  /** Its height in tiles. */
  get rows(): number {
    return this.#field(LayerField.Rows);
  }

  /** In px. */
  get tileWidth(): number {
    return this.#field(LayerField.TileWidth) / PIXEL;
  }

  /** In px. */
  get tileHeight(): number {
    return this.#field(LayerField.TileHeight) / PIXEL;
  }

  /** Of its left edge. */
  get x(): number {
    return this.#field(LayerField.X) / PIXEL;
  }

  /** Of its top edge. */
  get y(): number {
    return this.#field(LayerField.Y) / PIXEL;
  }

  /** Decides what its tiles block. */
  get group(): string {
    return this.#store.groups[this.#field(LayerField.Group)].name;
  }

  /** The types that it was given, by tile, with their defaults left out. */
  get types(): Readonly<Record<number, TileType>> {
    const count = this.#field(LayerField.TypeCount);
    if (!this.shownTypes) {
      const { at } = this.#store;
      const first = itemsOf(at[Part.Types]) + this.#field(LayerField.FirstType) * TypeField.Words;
      const boxes = itemsOf(at[Part.Boxes]) + this.#field(LayerField.FirstBox) * 4;
      const shapes = itemsOf(at[Part.TileShapes]) + this.#field(LayerField.FirstShape) * 2;
      const places = Array.from({ length: count }, (_, i) => first + i * TypeField.Words);
      this.shownTypes = Object.freeze(
        Object.fromEntries(places.map((type) => [heap.u32[type], unpackType(type, boxes, shapes)])),
      );
    }
    return this.shownTypes;
  }

  /** The tile in a cell; 0 outside the layer. */
  get(column: number, row: number): number {
    const columns = this.#field(LayerField.Columns);
    if (!Number.isInteger(column)) refuse('column', 'a whole number', column);
    if (!Number.isInteger(row)) refuse('row', 'a whole number', row);
    if (column < 0 || row < 0 || column >= columns || row >= this.#field(LayerField.Rows)) return 0;
    return heap.u32[itemsOf(this.#store.at[Part.Cells]) + this.#field(LayerField.FirstCell) + row * columns + column];
  }

  /** Changes a cell of the layer. What the new tile overlaps is moved out of it in the next step. */
  set(column: number, row: number, tile: number): void {
    checkInteger('column', column, 0, this.columns - 1);
    checkInteger('row', row, 0, this.rows - 1);
    core.boxChangeTile(this.#store.address, this.slot, column, row, checkInteger('tile', tile, 0, MOST_TILE));
  }

  /** The points that probe mode would test for this box, and the sides on which they touch this layer. */
  probe(box: Box): Probe {
    const store = this.#store;
    const rect = boxToRect('box', box);
    const sides = core.boxProbe(store.address, slotOf(this), store.stage(rect));
    const { i32 } = heap;
    return {
      points: mapItems(store.at[Part.ProbePoints], ProbePointField.Words, (at) => ({
        x: i32[at + ProbePointField.X] / PIXEL,
        y: i32[at + ProbePointField.Y] / PIXEL,
        solid: i32[at + ProbePointField.Solid] !== 0,
      })),
      touching: { up: (sides & 2) !== 0, right: (sides & 4) !== 0, down: (sides & 8) !== 0, left: (sides & 1) !== 0 },
    };
  }

  /** Does nothing the second time. */
  remove(): void {
    if (this.removed) return;
    const store = this.#store;
    core.boxDropLayer(store.address, this.slot);
    store.retire(this);
    store.layers = store.layers.filter((layer) => layer !== this);
    store.layers.forEach((layer, slot) => {
      layer.slot = slot;
    });
  }

  #field(field: LayerField): number {
    return heap.i32[itemsOf(this.#store.at[Part.Layers]) + slotOf(this) * LayerField.Words + field];
  }
}

/** @internal */
export function addTileLayer(store: BoxStore, options: TileGrid & { group?: string }): TileLayer {
  const { columns, rows, left, top, width, height, packed, cells } = checkGrid(TILE_LAYER_OPTIONS.check(options));
  const { group = 'tiles' } = options;
  const count = columns * rows;

  const { at, address } = store;
  store.world.checkLive();
  checkLimit('tile layers', store.layers.length + 1, MOST_LAYERS);
  checkLimit('tiles', sizeOf(at[Part.Cells]) + count, MOST_CELLS);
  for (const outline of packed.outlines) placeShape(store, outline, outline.name);
  const wanted = blankRecord(LayerField.Words);
  const id = store.takeId();
  wanted[LayerField.Id] = id;
  wanted[LayerField.Group] = groupNumber(store.groups, group);
  wanted[LayerField.X] = left;
  wanted[LayerField.Y] = top;
  wanted[LayerField.TileWidth] = width;
  wanted[LayerField.TileHeight] = height;
  wanted[LayerField.Columns] = columns;
  wanted[LayerField.Rows] = rows;
  wanted[LayerField.TypeCount] = packed.types.length / TypeField.Words;
  wanted[LayerField.BoxCount] = packed.boxes.length / 4;
  wanted[LayerField.ShapesSize] = packed.outlineWords / 2;
  const record = core.boxOpenLayer(address, store.stage(wanted)) >> 2;
  const { i32, u32 } = heap;
  u32.set(cells, itemsOf(at[Part.Cells]) + i32[record + LayerField.FirstCell]);
  i32.set(packed.types, itemsOf(at[Part.Types]) + i32[record + LayerField.FirstType] * TypeField.Words);
  i32.set(packed.boxes, itemsOf(at[Part.Boxes]) + i32[record + LayerField.FirstBox] * 4);
  let shape = itemsOf(at[Part.TileShapes]) + i32[record + LayerField.FirstShape] * 2;
  for (const outline of packed.outlines) {
    writeShape(shape, outline);
    shape += wordsOfShape(outline);
  }
  const layer = store.world.handles.add(new TileLayer(store, id, store.layers.length));
  store.layers = [...store.layers, layer];
  core.boxFinishLayer(address);
  return layer;
}
