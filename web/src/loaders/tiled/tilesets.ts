import type { Node } from '../files/node.js';
import { ID_MASK } from '../level/cells.js';
import type { LevelTile } from '../level/level.js';
import { inBatches } from '../level/load.js';
import type { TiledLoad } from './classes.js';
import { listOf, parseDocument } from './dialects.js';
import type { ObjectReader } from './object-fields.js';
import { type Size, type TiledTileset, Tileset } from './tileset.js';

/** The tilesets of a map and of its templates. */
export class Tilesets {
  /** The map's own, by rising first gid. */
  private ordered: Tileset[] = [];
  private readonly byPath = new Map<string, Tileset>();
  private readonly byTemplate = new Map<Node, [tileset: Tileset, firstId: number]>();

  constructor(
    private readonly cell: Size,
    private readonly objects: ObjectReader,
    private readonly load: TiledLoad,
  ) {}

  async readAll(map: Node): Promise<TiledTileset[]> {
    const tilesets = await inBatches(listOf(map, 'tileset', 'tilesets'), (entry) => this.read(entry));
    this.ordered = [...tilesets].sort((a, b) => a.firstId - b.firstId);
    return tilesets.map((tileset) => tileset.describe());
  }

  /** The tile with this gid in the map, and its tileset. `user` is blamed if there is none. */
  find(gid: number, user: Node): [LevelTile, Tileset] {
    const id = gid & ID_MASK;
    let [low, high] = [0, this.ordered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ordered[middle].firstId <= id) low = middle + 1;
      else high = middle;
    }
    if (low === 0) throw user.error(`tile ${id} is in none of the map's tilesets`);
    const tileset = this.ordered[low - 1];
    return [tileset.tile(id - tileset.firstId), tileset];
  }

  async findInTemplate(gid: number, template: Node): Promise<[LevelTile, Tileset]> {
    const found = this.byTemplate.get(template) ?? (await this.readForTemplate(template));
    this.byTemplate.set(template, found);
    const [tileset, firstId] = found;
    if ((gid & ID_MASK) < firstId) throw template.error(`tile ${gid & ID_MASK} is not in the template's tileset`);
    return [tileset.tile((gid & ID_MASK) - firstId), tileset];
  }

  /** What is wrong with the tiles that were asked for. */
  warnings(): string[] {
    return [...new Set([...this.ordered, ...this.byPath.values()])].flatMap((tileset) => tileset.warnings());
  }

  private async readForTemplate(template: Node): Promise<[Tileset, number]> {
    const entry = template.child('tileset');
    if (!entry) throw template.error('the template has a tile but no tileset');
    const known = entry.has('source') ? this.byPath.get(this.load.pathOf(entry, 'source')) : undefined;
    return [known ?? (await this.read(entry)), entry.integer('firstgid', 1, ID_MASK, 1)];
  }

  private async read(entry: Node): Promise<Tileset> {
    const firstId = entry.integer('firstgid', 1, ID_MASK, 1);
    const external = entry.has('source');
    const root = external ? parseDocument(await this.load.follow(entry, 'source'), 'tileset') : entry;
    if (external && root.has('source')) throw root.error('a tileset file cannot point to another tileset');
    const tileset = await Tileset.read(root, firstId, this.cell, this.objects, this.load);
    if (external) this.byPath.set(root.path, tileset);
    return tileset;
  }
}
