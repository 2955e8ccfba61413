import { CaromError } from '../../runtime/errors.js';
import { KnownOptions } from '../../runtime/known-options.js';
import { fileError, pathName } from '../files/faults.js';
import { lineOfPath, parseJson } from '../files/json.js';
import { type FileData, readText } from '../files/text.js';
import { rememberCurves, reportLostEdits, wasParsed } from './edits.js';
import { readStadium } from './read.js';
import type { Stadium, StadiumOptions } from './stadium.js';
import type { Report } from './values.js';
import { writeStadium } from './write.js';

export type { FileData } from '../files/text.js';
export type * from './stadium.js';

const MAX_BYTES = 16 * 1024 * 1024;
const MAX_WARNINGS = 50;
// Judging a word costs far more than reading it, so a file of endless strange keys is judged only so far.
const MAX_KINDS_JUDGED = 500;

const PARSE_OPTIONS = /* @__PURE__ */ new KnownOptions<Parameters<typeof parseStadium>[1]>('parseStadium', {
  fileName: 1,
});

function read(value: unknown, fail: Report['fail'], warnings: string[], isEdit = false): Stadium {
  const kinds = new Set<string>();
  const warn: Report['warn'] = (kind, path, explain) => {
    if (kinds.has(kind) || kinds.size >= MAX_KINDS_JUDGED || warnings.length >= MAX_WARNINGS) return;
    kinds.add(kind);
    const reason = explain();
    const warning = `${pathName(path)}: ${reason}`;
    if (reason && !warnings.includes(warning)) warnings.push(warning);
  };
  const stadium = { ...readStadium(value, { fail, warn }, isEdit), warnings };
  rememberCurves(stadium);
  return stadium;
}

/**
 * Reads a .hbs stadium file, given as text or bytes. It needs no `init()`.
 * A fault throws `bad-file` or `limit`, naming `fileName`, the line and the reason.
 */
export function parseStadium(file: FileData, options?: { fileName?: string }): Stadium {
  const name = PARSE_OPTIONS.check(options)?.fileName ?? 'stadium';
  const text = readText(file, name, MAX_BYTES);
  const fail: Report['fail'] = (path, reason, code) => {
    throw fileError(name, lineOfPath(text, path), reason, code);
  };
  return read(parseJson(text, name), fail, []);
}

/**
 * Checks a stadium that code has made or edited, and returns a complete copy that shares nothing with it.
 * @internal
 */
export function normalizeStadium(stadium: StadiumOptions, { isStored = false } = {}): Stadium {
  const fail: Report['fail'] = (path, reason, code) => {
    const advice = path.length ? '' : ', such as parseStadium returns';
    throw new CaromError(code ?? 'bad-argument', `${path.length ? 'stadium: ' : ''}${reason}${advice}`);
  };
  const earlier = Array.isArray(stadium?.warnings) ? stadium.warnings.filter((line) => typeof line === 'string') : [];
  const checked = read(stadium, fail, earlier, wasParsed(stadium));
  if (!isStored) reportLostEdits(stadium, checked);
  return checked;
}

/** Writes a stadium as a .hbs file in plain JSON, which `parseStadium` reads back to the same bits. */
export function stringifyStadium(stadium: StadiumOptions): string {
  return writeStadium(normalizeStadium(stadium));
}
