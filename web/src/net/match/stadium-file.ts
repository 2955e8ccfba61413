import { parseStadium, type Stadium } from '../../index.js';
import { refuse } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';

/** The longest stadium file that a room takes, in bytes of UTF-8. */
export const MAX_STADIUM_BYTES = 128 * 1024;

const MAX_STADIUM_PARTS = {
  discs: 256,
  planes: 256,
  goals: 256,
  joints: 256,
  vertexes: 512,
  segments: 512,
  redSpawnPoints: 256,
  blueSpawnPoints: 256,
} as const;
/** Counted before parsing, which takes its time for each. */
const MAX_STADIUM_BRACKETS = 8192;

export function checkStadiumFile(file: unknown): string {
  if (typeof file !== 'string') refuse('a stadium file', 'a string', file);
  if (file.length > MAX_STADIUM_BYTES || new TextEncoder().encode(file).length > MAX_STADIUM_BYTES) {
    throw new CaromError('limit', `a room takes a stadium file of at most ${MAX_STADIUM_BYTES} bytes`);
  }
  return file;
}

export function readStadium(file: string): Stadium {
  if (file.split(/[[{]/, MAX_STADIUM_BRACKETS + 2).length > MAX_STADIUM_BRACKETS + 1) {
    throw new CaromError('limit', `a room takes a stadium of at most ${MAX_STADIUM_BRACKETS} lists and objects`);
  }
  const stadium = parseStadium(file);
  for (const [part, limit] of Object.entries(MAX_STADIUM_PARTS)) {
    const { length } = stadium[part as keyof typeof MAX_STADIUM_PARTS];
    if (length > limit) throw new CaromError('limit', `the stadium has ${length} ${part}; a room takes ${limit}`);
  }
  return stadium;
}
