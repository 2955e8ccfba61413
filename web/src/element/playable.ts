import { type FileData, parseStadium, type Stadium } from '../index.js';
import { CaromError } from '../runtime/errors.js';

/** Reads a file that a visitor picked. Any JSON object is a stadium to `parseStadium`; this refuses an empty one. */
export function parsePlayableStadium(file: FileData, fileName = 'The file'): Stadium {
  const stadium = parseStadium(file, { fileName });
  const { vertexes, planes, goals, discs } = stadium;
  if (vertexes.length + planes.length + goals.length > 0 || discs.length > 1) return stadium;
  throw new CaromError('bad-file', `${fileName} is not a stadium: it has no walls, goals or discs`);
}
