import { describe, fileError } from '../files/faults.js';
import { JsonNode } from '../files/node.js';
import { buildLevel } from '../level/build.js';
import { type DraftLayer, EMPTY_LAYER } from '../level/draft.js';
import type { Box } from '../level/engine-types.js';
import { Kinds } from '../level/kinds.js';
import type { Level } from '../level/level.js';
import { inBatches, type Load, MAX_COORDINATE, MAX_TILE_SIZE, type TextFile } from '../level/load.js';
import { Definitions } from './definitions.js';
import { fieldsOf, readLayer } from './layers.js';

/** A level of an LDtk project. All that is in it lies at its place in its world. */
export interface LdtkLevel extends Level {
  readonly iid: string;
  /** The name of its world. */
  readonly world: string;
  /** Levels at different depths may overlap. */
  readonly depth: number;
  /** `direction` is LDtk's: n, e, s, w, a corner such as nw, < or > for another depth, or o for an overlap. */
  readonly neighbours: readonly { iid: string; direction: string }[];
}

/** A world of an LDtk project. */
export interface LdtkWorld {
  readonly name: string;
  /** "Free", "GridVania", "LinearHorizontal" or "LinearVertical". The levels of a linear one lie edge to edge from (0, 0). */
  readonly layout: string;
  readonly levels: readonly LdtkLevel[];
}

/** An LDtk project, as plain data. */
export interface LdtkProject {
  readonly worlds: readonly LdtkWorld[];
  /** The levels of every world. They number their tiles alike, so several may be in one BoxWorld. */
  readonly levels: readonly LdtkLevel[];
  /** The warnings of every level, each after its level's name. */
  readonly warnings: readonly string[];
}

function parseDocument({ text, path, name }: TextFile): JsonNode {
  if (/^\s*</.test(text)) throw fileError(name, 1, 'this is XML, not an LDtk file; load Tiled maps with carom/tiled');
  return JsonNode.parse(text, path, name);
}

/** Before 0.8, IntGrids, tiles and entities were written in other ways. */
function checkVersion(root: JsonNode): void {
  const version = root.raw('jsonVersion');
  // The very first versions were whole numbers.
  if (typeof version === 'number' || /^0\.[0-7]\b/.test(`${version}`.trim())) {
    const reason = `the project is of version ${describe(version)}, which is too old to read; open and save it in LDtk 1.0 or later`;
    throw root.error(reason, undefined, 'jsonVersion');
  }
}

class ProjectReader {
  private readonly definitions: Definitions;
  private readonly kinds: Kinds;

  constructor(
    private readonly root: JsonNode,
    private readonly load: Load,
  ) {
    if (root.has('layerInstances'))
      throw root.error('this is one level of an LDtk project; load the .ldtk file that lists it');
    if (root.has('tiledversion') || root.has('tilesets'))
      throw root.error('this is a Tiled map; load it with carom/tiled');
    if (!root.has('levels') && !root.has('worlds'))
      throw root.error('this is not an LDtk project: it has no levels or worlds');
    checkVersion(root);
    this.definitions = new Definitions(root.child('defs'), load);
    this.kinds = new Kinds(root.file);
  }

  async read(): Promise<LdtkProject> {
    const listed = this.root.children('worlds');
    const worlds: LdtkWorld[] = [];
    for (const node of listed.length ? listed : [this.root]) worlds.push(await this.readWorld(node));
    const levels = worlds.flatMap((world) => world.levels);
    if (levels.length === 0) throw this.root.error('the project has no levels');
    return {
      worlds,
      levels,
      warnings: levels.flatMap((level) => level.warnings.map((warning) => `${level.name}: ${warning}`)),
    };
  }

  private async readWorld(node: JsonNode): Promise<LdtkWorld> {
    const [name, layout] = [node.text('identifier', 'World'), node.text('worldLayout', 'Free')];
    const entries = node.children('levels');
    this.load.spend('objects', 1 + entries.length, node);
    const contents = await inBatches(entries, (entry) => this.contentOf(entry));
    let along = 0;
    const levels = entries.map((entry, i) => {
      const [w, h] = ['pxWid', 'pxHei'].map((key) => entry.integer(key, 0, MAX_COORDINATE));
      let [x, y] = ['worldX', 'worldY'].map((key) => entry.integer(key, -MAX_COORDINATE, MAX_COORDINATE, 0));
      if (layout === 'LinearHorizontal') [x, y, along] = [along, 0, along + w];
      if (layout === 'LinearVertical') [x, y, along] = [0, along, along + h];
      return this.readLevel(entry, contents[i], { x, y, w, h }, name);
    });
    return { name, layout, levels };
  }

  /** The object that holds a level's layers: its entry in the project, or a file of its own. */
  private async contentOf(entry: JsonNode): Promise<JsonNode> {
    const external = !entry.has('layerInstances') && entry.has('externalRelPath');
    const content = external ? parseDocument(await this.load.follow(entry, 'externalRelPath')) : entry;
    return content.has('layerInstances') ? content : content.refuse('layerInstances', "the list of a level's layers");
  }

  private readLevel(entry: JsonNode, content: JsonNode, box: Box, world: string): LdtkLevel {
    const { load, root } = this;
    const size = root.integer('defaultGridSize', 1, MAX_TILE_SIZE, 16);
    const tileSize = { tileWidth: size, tileHeight: size };
    const layers = content.children('layerInstances').map((layer) => readLayer(layer, box, this.definitions, load));
    const draft = {
      name: entry.text('identifier'),
      file: root.path,
      ...box,
      parallaxOrigin: { x: box.x + box.w / 2, y: box.y + box.h / 2 },
      ...tileSize,
      background: entry.text('__bgColor', '') || null,
      properties: fieldsOf(content, { ...box, ...tileSize }),
      layers: [...this.backdrop(entry, box, size), ...layers.reverse()],
      editor: 'LDtk' as const,
      warnings: [],
    };
    const neighbours = entry
      .children('__neighbours')
      .map((next) => ({ iid: next.text('levelIid', next.text('levelUid', '')), direction: next.text('dir') }));
    const level = buildLevel(draft, load, this.kinds, content.file);
    return {
      ...level,
      iid: entry.text('iid', entry.text('uid', '')),
      world,
      depth: entry.number('worldDepth', 0),
      neighbours,
    };
  }

  /** The level's background picture, as an image layer. */
  private backdrop(entry: JsonNode, level: Box, size: number): DraftLayer[] {
    const [path, position] = [this.load.image(entry, 'bgRelPath'), entry.child('__bgPos')];
    if (!path || !position) return [];
    const [[left, top], [scaleX, scaleY]] = [position.pair('topLeftPx'), position.pair('scale')];
    const crop = position.list('cropRect');
    if (crop.length !== 4 || !crop.every(Number.isFinite)) position.refuse('cropRect', 'a list of four numbers');
    const [x, y, w, h] = crop as number[];
    const repeat = entry.raw('bgPos') === 'Repeat';
    const image = { path, w: w * scaleX, h: h * scaleY, repeatX: repeat, repeatY: repeat, source: { x, y, w, h } };
    return [
      { ...EMPTY_LAYER, kind: 'image', x: level.x + left, y: level.y + top, tileWidth: size, tileHeight: size, image },
    ];
  }
}

export function readProject(file: TextFile, load: Load): Promise<LdtkProject> {
  return new ProjectReader(parseDocument(file), load).read();
}
