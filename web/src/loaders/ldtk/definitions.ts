import { isRecord } from '../files/faults.js';
import { parseJson } from '../files/json.js';
import type { JsonNode } from '../files/node.js';
import { toNumber } from '../files/scalars.js';
import type { Box } from '../level/engine-types.js';
import type { LevelTile, Properties, Sprite } from '../level/level.js';
import { type Load, MAX_COORDINATE } from '../level/load.js';

export const UPRIGHT = { flipX: false, flipY: false, flipDiagonal: false, rotation: 0, opacity: 1 };

const GREY = '#808080';
const BLANK = {
  kind: 'tile',
  name: '',
  type: '',
  tags: [],
  properties: {},
  color: null,
  shapes: [],
  animation: [],
} as const;

/** A tile's custom data is free text. People write JSON, `key: value` lines or bare words there. */
function customProperties(data: string): Properties {
  if (!data) return {};
  const parse = (text: string): unknown => {
    try {
      return parseJson(text, '');
    } catch {
      return text;
    }
  };
  const whole = data.trimStart().startsWith('{') ? parse(data) : undefined;
  if (isRecord(whole)) return { customData: data, ...whole };
  const pairs = data.split(/[\n;]/, 64).flatMap((line): [string, unknown][] => {
    const [, key, value] = /^([\w-]+)(?:\s*[:=](.*))?$/.exec(line.trim()) ?? [];
    return key ? [[key, value === undefined || parse(value.trim())]] : [];
  });
  return { customData: data, ...Object.fromEntries(pairs) };
}

/** One tileset of a project. */
export class Tileset {
  readonly size: number;
  private readonly name: string;
  private readonly image: string | null;
  private readonly tags = new Map<number, string[]>();
  private readonly data = new Map<number, string>();
  private readonly made = new Map<number, LevelTile>();

  constructor(
    node: JsonNode,
    private readonly load: Load,
  ) {
    this.name = node.text('identifier', '');
    this.image = load.image(node, 'relPath');
    this.size = node.integer('tileGridSize', 1, MAX_COORDINATE);
    for (const tag of node.children('enumTags')) {
      const name = tag.text('enumValueId');
      load.spend('shapeWork', tag.list('tileIds').length * 4, tag);
      for (const id of tag.list('tileIds').map(toNumber))
        this.tags
          .set(id, this.tags.get(id) ?? [])
          .get(id)
          ?.push(name);
    }
    for (const entry of node.children('customData')) this.data.set(entry.number('tileId'), entry.text('data', ''));
  }

  tile(id: number, x: number, y: number): LevelTile {
    let tile = this.made.get(id);
    if (!tile) {
      const [tags, properties] = [this.tags.get(id) ?? [], customProperties(this.data.get(id) ?? '')];
      tile = { ...this.region({ x, y, w: this.size, h: this.size }), id, index: id, tags, properties };
      this.made.set(id, tile);
    }
    return tile;
  }

  /** Any part of the picture, as entities use. It has the id -1. */
  region(source: Box): LevelTile {
    this.load.spend('objects', 1);
    const frame = { x: 0, y: 0, w: source.w, h: source.h };
    return { ...BLANK, id: -1, index: -1, tileset: this.name, image: this.image, source, frame };
  }
}

/** One layer of a project, as all its levels share it. */
export class LayerDefinition {
  readonly parallaxX: number;
  readonly parallaxY: number;
  readonly scale: number;
  /** The point that a tile shares with its cell, from 0 to 1, when the two differ in size. */
  readonly pivot: readonly number[];
  private readonly values = new Map<number, Pick<LevelTile, 'type' | 'tags' | 'color'>>();

  constructor(node: JsonNode | undefined) {
    // LDtk's 0 scrolls with the world, and its 1 not at all.
    this.parallaxX = 1 - (node?.number('parallaxFactorX', 0) ?? 0);
    this.parallaxY = 1 - (node?.number('parallaxFactorY', 0) ?? 0);
    this.scale = node?.boolean('parallaxScaling', false) ? Math.max(0.01, this.parallaxX) : 1;
    this.pivot = ['tilePivotX', 'tilePivotY'].map((key) => node?.number(key, 0) ?? 0);
    const groups = new Map(
      node?.children('intGridValuesGroups').map((group) => [group.raw('uid'), group.text('identifier', '')]),
    );
    for (const [index, value] of node?.children('intGridValues').entries() ?? []) {
      const group = groups.get(value.raw('groupUid'));
      const labels = {
        type: value.text('identifier', ''),
        tags: group ? [group] : [],
        color: value.text('color', GREY),
      };
      this.values.set(value.number('value', index + 1), labels);
    }
  }

  value(id: number, size: number): LevelTile {
    const frame = { x: 0, y: 0, w: size, h: size };
    return {
      ...BLANK,
      color: GREY,
      ...this.values.get(id),
      id,
      index: id,
      tileset: '',
      image: null,
      source: frame,
      frame,
    };
  }
}

/** How the entities of one kind are drawn. */
interface EntityLook extends Pick<Sprite, 'opacity' | 'borders'> {
  readonly mode: string;
}

function lookOf(node: JsonNode): EntityLook {
  const mode = node.text('tileRenderMode', 'FitInside');
  const look = { mode, opacity: node.number('tileOpacity', 1) };
  if (mode === 'Repeat') return { ...look, borders: [0, 0, 0, 0] };
  if (mode !== 'NineSlice') return look;
  const [top = 0, right = 0, bottom = 0, left = 0] = node.list('nineSliceBorders').map(toNumber);
  if (!(Math.min(top, right, bottom, left) >= 0)) node.refuse('nineSliceBorders', 'a list of four widths');
  return { ...look, borders: [top, right, bottom, left] };
}

/** What a project defines once for all its levels, by uid. */
export class Definitions {
  readonly tilesets = new Map<number, Tileset>();
  readonly layers = new Map<number, LayerDefinition>();
  readonly entities = new Map<number, EntityLook>();

  constructor(defs: JsonNode | undefined, load: Load) {
    for (const node of defs?.children('tilesets') ?? []) this.tilesets.set(node.number('uid'), new Tileset(node, load));
    for (const node of defs?.children('layers') ?? []) this.layers.set(node.number('uid'), new LayerDefinition(node));
    for (const node of defs?.children('entities') ?? [])
      this.entities.set(node.number('uid', Number.NaN), lookOf(node));
    load.spend('objects', this.tilesets.size + this.layers.size + this.entities.size);
  }
}
