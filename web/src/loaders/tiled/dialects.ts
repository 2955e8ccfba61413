// Tiled's XML and JSON mostly use the same names. This file reads what they spell differently.
import { describe, isRecord } from '../files/faults.js';
import { JsonNode, type Node } from '../files/node.js';
import { toNumber } from '../files/scalars.js';
import type { LevelPoint, Properties } from '../level/level.js';
import { type Load, MAX_COORDINATE, type TextFile } from '../level/load.js';
import { type ClassUse, classOfProperty, scalarOf, type TiledLoad } from './classes.js';
import { XmlNode } from './xml.js';

/** The key by which a JSON file with no `type` is known. */
const TELLTALES = {
  layers: 'map',
  object: 'template',
  tilewidth: 'tileset',
  maps: 'world',
  patterns: 'world',
  folders: 'project',
};

/** Parses a file by its content, whatever its extension, and checks that it is the kind wanted. */
export function parseDocument({ text, path, name }: TextFile, wanted: 'map' | 'tileset' | 'template' | 'world'): Node {
  const root = /^\s*</.test(text) ? XmlNode.parse(text, path, name) : JsonNode.parse(text, path, name);
  if (root.has('jsonVersion') || root.has('__header__'))
    throw root.error('this is an LDtk file; load it with carom/ldtk');
  const implied = Object.entries(TELLTALES).find(([key]) => root.has(key))?.[1] ?? '';
  const kind = root instanceof XmlNode ? root.tag : root.text('type', implied);
  if (kind === wanted && (kind !== 'world' || root instanceof JsonNode)) return root;
  const advice = { world: '; load it with loadTiledWorld', project: '; pass its path as the option `project`' }[kind];
  throw root.error(
    `this is not a Tiled ${wanted}${kind && `, but ${describe(kind)}`}${(wanted === 'map' && advice) || ''}`,
  );
}

/** The children that XML repeats as `<tag>` and JSON lists under `key`. */
export function listOf(node: Node | undefined, tag: string, key: string): Node[] {
  return node?.children(node instanceof XmlNode ? tag : key) ?? [];
}

/** The layers of a map or a group, each with its kind as JSON names it. */
export function layersOf(node: Node): [kind: string, layer: Node][] {
  if (!(node instanceof XmlNode)) return node.children('layers').map((layer) => [layer.text('type'), layer]);
  const layers = node.children('layer', 'objectgroup', 'imagelayer', 'group');
  return layers.map((layer) => [layer.tag === 'layer' ? 'tilelayer' : layer.tag, layer]);
}

/** A place or a size, in px. */
export function pixels(node: Node, key: string, fallback = 0): number {
  const value = node.number(key, fallback);
  return Math.abs(value) <= MAX_COORDINATE ? value : node.refuse(key, `within ±${MAX_COORDINATE}`);
}

/** Tiled writes #AARRGGBB, and CSS #RRGGBBAA. */
export function colorOf(node: Node, key: string): string | null {
  const match = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(node.text(key, ''));
  return match && `#${match[2]}${match[1] ?? ''}`;
}

/** One tint over another. */
export function multiplyColors(outer: string | null, inner: string | null): string | null {
  if (outer === null || inner === null) return inner ?? outer;
  const channel = (color: string, at: number): number => Number.parseInt(color.slice(at, at + 2) || 'ff', 16);
  const places = Math.max(outer.length, inner.length) > 7 ? [1, 3, 5, 7] : [1, 3, 5];
  const products = places.map((at) => Math.round((channel(outer, at) * channel(inner, at)) / 255));
  return `#${products.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

export interface Picture {
  readonly path: string;
  readonly w: number;
  readonly h: number;
}

export function pictureOf(node: Node, load: Load): Picture | null {
  const xml = node instanceof XmlNode;
  const holder = xml ? node.child('image') : node;
  const path = load.image(
    holder,
    xml ? 'source' : 'image',
    holder && colorOf(holder, xml ? 'trans' : 'transparentcolor'),
  );
  if (!holder || !path) return null;
  return { path, w: pixels(holder, xml ? 'width' : 'imagewidth'), h: pixels(holder, xml ? 'height' : 'imageheight') };
}

function propertyValue(property: Node, load: TiledLoad): unknown {
  const type = property.text('type', 'string');
  const xml = property instanceof XmlNode;
  if (type === 'list') return property.children(xml ? 'item' : 'value').map((item) => propertyValue(item, load));
  if (type !== 'class') return scalarOf(property) ?? property.raw('value') ?? (xml ? property.content : '');
  const members = xml ? propertiesOf(property, load) : (property.raw('value') ?? {});
  return isRecord(members) ? load.complete(classOfProperty(property), members) : members;
}

export function propertiesOf(node: Node, load: TiledLoad): Properties {
  // Before Tiled 1.2, JSON had an object here.
  const plain = node.raw('properties');
  if (isRecord(plain)) return plain;
  const list = node instanceof XmlNode ? listOf(node.child('properties'), 'property', '') : node.children('properties');
  return Object.fromEntries(list.map((property) => [property.text('name'), propertyValue(property, load)]));
}

/** The properties of a map, a layer or a tileset, over those of its class. */
export function classedProperties(node: Node, use: ClassUse, load: TiledLoad): Properties {
  return { ...load.defaultsOf(node.text('class', ''), use), ...propertiesOf(node, load) };
}

/** Later sets override earlier ones. Inheriting multiplies what a file holds, so it counts as work. */
export function mergeProperties(load: Load, ...sets: (Properties | undefined)[]): Properties {
  const entries = sets.flatMap((set) => Object.entries(set ?? {}));
  load.spend('shapeWork', entries.length * 4);
  return Object.fromEntries(entries);
}

/** The points of an object's polygon or polyline, if it is one. */
export function pointsOf(object: Node, key: 'polygon' | 'polyline'): LevelPoint[] | undefined {
  if (!(object instanceof XmlNode)) {
    return object.has(key)
      ? object.children(key).map((point) => ({ x: pixels(point, 'x'), y: pixels(point, 'y') }))
      : undefined;
  }
  const shape = object.child(key);
  return shape
    ?.text('points', '')
    .match(/\S+/g)
    ?.map((pair) => {
      const [x = Number.NaN, y = Number.NaN, extra] = pair.split(',', 3).map(toNumber);
      const valid = extra === undefined && Math.abs(x) <= MAX_COORDINATE && Math.abs(y) <= MAX_COORDINATE;
      if (!valid)
        throw shape.error(`the ${key} has the point ${describe(pair)}; it must be x,y within ±${MAX_COORDINATE}`);
      return { x, y };
    });
}

/** Whether an object is marked as an ellipse, a capsule or a point. */
export function isShape(object: Node, key: string): boolean {
  return object instanceof XmlNode ? object.child(key) !== undefined : object.boolean(key, false);
}

export function textOf(object: Node): string | undefined {
  const text = object.child('text');
  return text instanceof XmlNode ? text.content : text?.text('text', '');
}
