import { loadLdtk } from 'carom/ldtk';
import { type Level, loadTiled, type Reader, readerOf } from 'carom/tiled';
import { messageOf } from '../shell/index.js';

/** A folder may be anybody's whole project. */
const MOST_MAPS = 64;

/** The layers that are solid, or not, whatever the level says. */
export type Ticks = Record<string, boolean>;

/** A level among a visitor's files. */
export interface FoundLevel {
  label: string;
  level: Level;
  reload(solid: Ticks): Promise<Level>;
}

/** The levels in a set of files, and what was wrong with the rest. */
export interface Found {
  levels: FoundLevel[];
  problems: string[];
  read: Reader;
}

export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

/** `.json` may be either editor's, a tileset, or nothing to do with levels. */
export async function formatOf(file: File): Promise<'tiled' | 'ldtk' | undefined> {
  if (/\.(tmx|tmj)$/i.test(file.name)) return 'tiled';
  if (/\.ldtk$/i.test(file.name)) return 'ldtk';
  if (!/\.(json|xml)$/i.test(file.name)) return undefined;
  // Both editors write these keys near one end, and the last may be cut off. Dropping the zeros reads UTF-16 well enough.
  const ends = (await new Blob([file.slice(0, 65_536), file.slice(-65_536)]).text()).replaceAll('\0', '');
  if (/"jsonVersion"|"LDtk Project JSON"/.test(ends)) return 'ldtk';
  const isMap = /<map\s|"(tilesets|compressionlevel|infinite|nextobjectid)"\s*:|"type"\s*:\s*"(map|tilelayer)"/;
  return isMap.test(ends) || /"layers"\s*:\s*\[\s*\{\s*"(data|chunks|draworder)"/.test(ends) ? 'tiled' : undefined;
}

/** The Tiled project in the nearest folder above a map, or else any that came with it. */
function projectOf(map: string, files: File[]): string | undefined {
  const projects = files.map(pathOf).filter((path) => /\.tiled-project$/i.test(path));
  const above = projects.filter((path) => map.startsWith(path.replace(/[^/]*$/, '')));
  return above.sort((a, b) => b.length - a.length)[0] ?? projects[0];
}

async function levelsIn(path: string, format: 'tiled' | 'ldtk', files: File[], read: Reader): Promise<FoundLevel[]> {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (format === 'tiled') {
    const reload = (solid?: Ticks) => loadTiled(path, { read, solid, project: projectOf(path, files) });
    return [{ label: name, level: await reload(), reload }];
  }
  const { levels, worlds } = await loadLdtk(path, { read });
  return levels.map((level, index) => ({
    label: `${worlds.length > 1 ? `${level.world}: ` : ''}${level.name} (${name})`,
    level,
    reload: async (solid) => (await loadLdtk(path, { read, solid })).levels[index],
  }));
}

/** Loads every map and project among the files. The others serve as their tilesets, templates and pictures. */
export async function findLevels(files: File[]): Promise<Found> {
  const found: Found = { levels: [], problems: [], read: readerOf(files) };
  let maps = 0;
  for (const file of files.toSorted((a, b) => pathOf(a).localeCompare(pathOf(b)))) {
    const format = await formatOf(file);
    if (!format) continue;
    if (++maps > MOST_MAPS) {
      found.problems.push(`Only the first ${MOST_MAPS} maps were opened.`);
      break;
    }
    try {
      found.levels.push(...(await levelsIn(pathOf(file), format, files, found.read)));
    } catch (error) {
      found.problems.push(messageOf(error).replace('it is not among the files given', '$&. Drop it here too.'));
    }
  }
  if (maps === 0) found.problems.push('None of these is a Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk).');
  return found;
}
