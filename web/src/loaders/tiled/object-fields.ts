import type { Node } from '../files/node.js';
import { corners, mapOutline, place } from '../level/geometry.js';
import type { LevelObject, LevelPoint, Outline, Properties } from '../level/level.js';
import { rounded } from '../level/round.js';
import type { TiledLoad } from './classes.js';
import { MAX_GID } from './data.js';
import { isShape, mergeProperties, parseDocument, pixels, pointsOf, propertiesOf, textOf } from './dialects.js';

/** What an `<object>` says, over what its template says. */
export interface ObjectFields {
  readonly name: string;
  readonly type: string;
  readonly properties: Properties;
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
  readonly rotation: number;
  readonly visible: boolean;
  readonly opacity: number;
  readonly shape: Exclude<LevelObject['shape'], 'tile'>;
  readonly points: readonly LevelPoint[];
  readonly text: string | null;
  readonly gid: number;
  /** If the gid is a template's, that template: it counts from the template's own tileset. */
  readonly gidTemplate: Node | undefined;
}

const DEFAULTS: ObjectFields = {
  name: '',
  type: '',
  properties: {},
  x: 0,
  y: 0,
  w: 0,
  h: 0,
  rotation: 0,
  visible: true,
  opacity: 1,
  shape: 'box',
  points: [],
  text: null,
  gid: 0,
  gidTemplate: undefined,
};

function shapeOf(node: Node): Partial<ObjectFields> {
  for (const shape of ['polygon', 'polyline'] as const) {
    const points = pointsOf(node, shape);
    if (points) return { shape, points };
  }
  const text = textOf(node);
  if (text !== undefined) return { shape: 'text', text };
  const shape = (['ellipse', 'capsule', 'point'] as const).find((key) => isShape(node, key));
  return shape ? { shape } : {};
}

function readFields(node: Node, base: ObjectFields, load: TiledLoad, template?: Node): ObjectFields {
  const gid = node.integer('gid', 0, MAX_GID, 0);
  const fields = {
    ...base,
    name: node.text('name', base.name),
    // Tiled 1.9 alone wrote `class`.
    type: node.text('type', '') || node.text('class', '') || base.type,
    properties: mergeProperties(load, base.properties, propertiesOf(node, load)),
    x: pixels(node, 'x'),
    y: pixels(node, 'y'),
    w: pixels(node, 'width', base.w),
    h: pixels(node, 'height', base.h),
    rotation: node.number('rotation', base.rotation),
    visible: node.boolean('visible', base.visible),
    opacity: node.number('opacity', base.opacity),
    ...shapeOf(node),
    ...(gid ? { gid, gidTemplate: template } : {}),
  };
  load.spend('shapeWork', 4 * Math.max(fields.points.length, fields.shape === 'box' ? 0 : 10), node);
  return fields;
}

/** An object's outline, turned about this anchor. That of a point or a text counts as a box. */
export function outlineAt({ shape, points, w, h, rotation }: ObjectFields, anchor: LevelPoint): Outline {
  const turned = (outline: Outline): Outline => mapOutline(outline, (own) => place(own, anchor, rotation));
  if (shape === 'polygon' || shape === 'polyline') return turned({ shape, points });
  const box = shape === 'point' ? [{ x: 0, y: 0 }] : corners({ x: 0, y: 0, w, h });
  if (shape !== 'ellipse' && shape !== 'capsule') return turned({ shape: 'box', points: box });
  const radius = Math.min(w, h) / 2;
  if (radius <= 0) return turned({ shape, points: box });
  const [radiusX, radiusY] = shape === 'ellipse' ? [w / 2, h / 2] : [radius, radius];
  const rounding = { corners: box, across: radiusX / w, down: radiusY / h };
  return turned({ shape, points: rounded(w, h, radiusX, radiusY), rounding });
}

/**
 * Reads objects, and each template once. A template's tileset is read only when the map needs its tile, and a tile's
 * shapes never do, so files that refer to each other in a circle cannot keep the loader going.
 */
export class ObjectReader {
  private readonly templates = new Map<string, Promise<ObjectFields>>();

  constructor(private readonly load: TiledLoad) {}

  async read(node: Node): Promise<ObjectFields> {
    return readFields(node, node.text('template', '') ? await this.template(node) : DEFAULTS, this.load);
  }

  private template(instance: Node): Promise<ObjectFields> {
    const path = this.load.pathOf(instance, 'template');
    const template = this.templates.get(path) ?? this.readTemplate(instance);
    this.templates.set(path, template);
    return template;
  }

  private async readTemplate(instance: Node): Promise<ObjectFields> {
    const root = parseDocument(await this.load.follow(instance, 'template'), 'template');
    const object = root.child('object');
    if (!object) throw root.error('the template has no object');
    if (object.text('template', '')) throw object.error('a template cannot be made from a template');
    return readFields(object, DEFAULTS, this.load, root);
  }
}
