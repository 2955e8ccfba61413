// A .world file, which gives maps their places beside each other.
import { describe } from '../files/faults.js';
import type { JsonNode } from '../files/node.js';
import { stem } from '../files/paths.js';
import { Kinds } from '../level/kinds.js';
import type { LevelPoint } from '../level/level.js';
import { MAX_COORDINATE, type TextFile } from '../level/load.js';
import type { TiledLoad } from './classes.js';
import { parseDocument, pixels } from './dialects.js';
import { readMap, type TiledLevel } from './map.js';

/** The maps of a Tiled world, as plain data. */
export interface TiledWorld {
  readonly name: string;
  /** Each lies at its place in the world. They number their tiles alike, so several may be in one BoxWorld. */
  readonly levels: readonly TiledLevel[];
  /** The world's own, and then those of every level, each after its level's name. */
  readonly warnings: readonly string[];
}

/** The most ways in which a pattern may try to match one name. */
const MAX_TRIES = 50_000_000;

/** A map to read, and the part of the world's file to blame if that fails. */
interface Entry extends LevelPoint {
  readonly node: JsonNode;
  readonly fileName: string;
}

/** An upper bound on the tries of a backtracking search, which some expressions would never finish. */
function triesOf(source: string, length: number): number {
  const bare = source.replace(/\\([1-9k])|\\.|\[(?:\\.|[^\]\\])*\]/g, (_, reference) => (reference ? ')*' : 'x'));
  if (/\)[*+{]/.test(bare)) return Infinity;
  let tries = 2 ** (bare.match(/(?<!\()\?|\|/g)?.length ?? 0);
  const repeats = (bare.match(/[*+]|\{\d*,/g)?.length ?? 0) + 1;
  for (let i = 1; i <= repeats; i++) tries *= (length + i) / i;
  return tries;
}

function matchesOf(pattern: JsonNode, fileNames: readonly string[]): Entry[] {
  const source = pattern.text('regexp');
  let expression: RegExp;
  try {
    expression = new RegExp(source);
  } catch {
    return pattern.refuse('regexp', 'a regular expression');
  }
  return fileNames.flatMap((fileName) => {
    if (triesOf(source, fileName.length) > MAX_TRIES) {
      throw pattern.error(`the pattern ${describe(source)} has too many repeats, which is a limit`, 'limit', 'regexp');
    }
    const match = expression.exec(fileName);
    if (!match) return [];
    const [x, y] = ['X', 'Y'].map(
      (axis, i) => Number(match[i + 1]) * pattern.number(`multiplier${axis}`, 1) + pixels(pattern, `offset${axis}`),
    );
    if (Math.max(Math.abs(x), Math.abs(y)) <= MAX_COORDINATE) return { node: pattern, fileName, x, y };
    return pattern.refuse(
      'regexp',
      `a pattern that finds two numbers in ${describe(fileName)}, for a place in the world`,
    );
  });
}

async function entriesOf(root: JsonNode, load: TiledLoad, warnings: string[]): Promise<Entry[]> {
  const listed = root
    .children('maps')
    .map((node) => ({ node, fileName: node.text('fileName'), x: pixels(node, 'x'), y: pixels(node, 'y') }));
  const patterns = root.children('patterns');
  if (patterns.length === 0) return listed;
  const beside = await load.namesBeside(root.path);
  if (!beside)
    throw root.error('the world finds its maps by a pattern, so pass the names in its folder as `fileNames`');
  const maps = beside.filter((name) => /\.(tmx|tmj|json|xml)$/i.test(name)).sort();
  load.spend('shapeWork', 10 * patterns.length * maps.length, root);
  const matched = patterns.flatMap((pattern) => {
    const matches = matchesOf(pattern, maps);
    if (matches.length === 0) warnings.push(`no map beside the world matches ${describe(pattern.text('regexp'))}`);
    return matches;
  });
  return [...listed, ...matched];
}

export async function readWorld(file: TextFile, load: TiledLoad): Promise<TiledWorld> {
  const root = parseDocument(file, 'world') as JsonNode;
  const [kinds, levels, warnings] = [new Kinds(root.file), [] as TiledLevel[], [] as string[]];
  for (const { node, fileName, x, y } of await entriesOf(root, load, warnings)) {
    load.spend('objects', 1, node);
    const level = await readMap(await load.follow(node, 'fileName', fileName), load, kinds, { x, y });
    levels.push(level);
    warnings.push(...level.warnings.map((warning) => `${level.name}: ${warning}`));
  }
  if (levels.length === 0) throw root.error(['the world has no maps', ...warnings].join(': '));
  return { name: stem(root.path), levels, warnings };
}
