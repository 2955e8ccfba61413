// A map holds only the values that differ from their class's. The rest are in the project's file.
import { describe, isRecord } from '../files/faults.js';
import { MAX_DEPTH } from '../files/json.js';
import { JsonNode, type Node } from '../files/node.js';
import type { Properties } from '../level/level.js';
import { Load, type TextFile } from '../level/load.js';

/** What a class may be given to. */
export type ClassUse = 'map' | 'layer' | 'object' | 'tile' | 'tileset';

interface CustomClass {
  readonly uses: readonly unknown[] | undefined;
  readonly members: readonly JsonNode[];
}

/** One call of a Tiled loader. */
export class TiledLoad extends Load {
  /** The classes of the properties that were met with no project to look them up in. */
  readonly unknownClasses = new Set<string>();
  private classes: Map<string, CustomClass> | undefined;

  /** Reads the project that the options name, if any. */
  async openProject(): Promise<void> {
    if (this.options.project !== undefined) this.readProject(await this.openAnother(this.options.project));
  }

  /** The properties that a map, layer, object, tile or tileset has by its class. */
  defaultsOf(className: string, use: ClassUse): Properties {
    const found = this.classes?.get(className);
    return found && (found.uses?.includes(use) ?? true) ? this.complete(className, {}) : {};
  }

  /** The value of a property of this class, with each member that it leaves out. */
  complete(className: string, value: Properties, depth = 0): Properties {
    if (!this.classes && className) this.unknownClasses.add(className);
    const members = this.classes?.get(className)?.members ?? [];
    this.spend('shapeWork', members.length * 4);
    const filled = members.map((member) => {
      const name = member.text('name');
      const [given, usual] = [
        Object.hasOwn(value, name) ? value[name] : undefined,
        scalarOf(member) ?? member.raw('value') ?? '',
      ];
      if (member.text('type', '') !== 'class') return [name, given ?? usual];
      if (depth > MAX_DEPTH) throw member.error(`the class ${describe(className)} is a member of itself`);
      const inner = { ...(isRecord(usual) && usual), ...(isRecord(given) && given) };
      return [name, this.complete(classOfProperty(member), inner, depth + 1)];
    });
    return { ...value, ...Object.fromEntries(filled) };
  }

  private readProject({ text, path, name }: TextFile): void {
    const root = JsonNode.parse(text, path, name);
    if (!root.has('propertyTypes') && !root.has('folders')) throw root.error('this is not a Tiled project');
    const classes = root.children('propertyTypes').filter((type) => type.raw('type') === 'class');
    this.classes = new Map(
      classes.map((type) => [
        type.text('name'),
        { uses: type.has('useAs') ? type.list('useAs') : undefined, members: type.children('members') },
      ]),
    );
  }
}

/** The value of a property or a member whose type is a number or a truth. */
export function scalarOf(property: Node): number | boolean | undefined {
  const type = property.text('type', 'string');
  if (type === 'bool') return property.boolean('value', false);
  return type === 'int' || type === 'float' || type === 'object' ? property.number('value', 0) : undefined;
}

/** Projects spell the key in one way, and maps in another. */
export const classOfProperty = (property: Node): string =>
  property.text('propertytype', '') || property.text('propertyType', '');
