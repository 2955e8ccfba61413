import { normalizeStadium, type Stadium, stringifyStadium } from '../../loaders/hbs/index.js';
import { refuseSnapshot } from '../../runtime/envelope.js';

/** How a snapshot holds `match.stadium`. The core has its own copy of all that play needs. */
export interface StoredStadium {
  /** As a file, since that keeps -0 and Infinity. */
  file: string;
  warnings: readonly string[];
}

export function storeStadium(stadium: Stadium): StoredStadium {
  return { file: stringifyStadium(stadium), warnings: stadium.warnings };
}

/** `other` comes from a snapshot, so it may be anything, nested too deep to walk. */
export function isSameStadium({ file, warnings }: StoredStadium, other: unknown): boolean {
  const theirs = other as Partial<StoredStadium> | null;
  const listed = theirs?.warnings;
  return theirs?.file === file && listed?.length === warnings.length && warnings.every((line, i) => line === listed[i]);
}

export function readStoredStadium(stored: unknown): Stadium {
  let fields: object;
  try {
    const { file, warnings } = stored as StoredStadium;
    fields = Object.assign(JSON.parse(file), { warnings });
  } catch {
    return refuseSnapshot('it has no stadium');
  }
  return normalizeStadium(fields, { isStored: true });
}
