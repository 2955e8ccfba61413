import { likelyMeant } from '../../runtime/slips.js';
import { describe, type Path, pathName } from '../files/faults.js';
import { toBoolean, toNumber } from '../files/scalars.js';
import { type FlagName, Flags } from '../flag-names.js';
import type { StadiumPoint } from './stadium.js';

/** Where the faults of one stadium go. */
export interface Report {
  fail(path: Path, reason: string, code?: 'limit'): never;
  /** `explain` runs for the first of each kind, and returns nothing if that kind is harmless. */
  warn(kind: string, path: Path, explain: () => string | undefined): void;
}

/** Reads one field's value, which is not null. Returns undefined to leave the field at its default. */
export type ValueReader<T> = (value: unknown, path: Path, report: Report) => T | undefined;

export function refuse(value: unknown, path: Path, report: Report, wanted: string): never {
  return report.fail(path, `${pathName(path) || 'the stadium'} is ${describe(value)}; it must be ${wanted}`);
}

function ignore(value: unknown, path: Path, report: Report, wanted: string): undefined {
  report.warn(wanted, path, () => `${describe(value)} is ignored; it should be ${wanted}`);
  return undefined;
}

export function number(value: unknown, path: Path, report: Report): number {
  const result = toNumber(value);
  return Number.isNaN(result) ? refuse(value, path, report, 'a number') : result;
}

export const text: ValueReader<string> = (value, path, report) =>
  typeof value === 'string' || typeof value === 'number' ? `${value}` : refuse(value, path, report, 'text');

export const boolean: ValueReader<boolean> = (value, path, report) =>
  toBoolean(value) ?? ignore(value, path, report, 'true or false');

export function point(value: unknown, path: Path, report: Report): StadiumPoint {
  if (!Array.isArray(value) || value.length < 2) refuse(value, path, report, 'a list of two numbers');
  return [number(value[0], [...path, 0], report), number(value[1], [...path, 1], report)];
}

export const length: ValueReader<number | StadiumPoint> = (value, path, report) =>
  (Array.isArray(value) ? point : number)(value, path, report);

export const strength: ValueReader<number | 'rigid'> = (value, path, report) => {
  if (value === 'rigid') return value;
  return Number.isNaN(toNumber(value)) ? refuse(value, path, report, 'a number or "rigid"') : toNumber(value);
};

export const team: ValueReader<'red' | 'blue'> = (value, path, report) =>
  value === 'red' || value === 'blue' ? value : refuse(value, path, report, '"red" or "blue"');

export function oneOf<const Word extends string>(...words: Word[]): ValueReader<Word> {
  return (value, path, report) =>
    words.find((word) => word === value) ??
    (value === '' ? undefined : ignore(value, path, report, words.map(describe).join(' or ')));
}

export const color: ValueReader<number> = (value, path, report) => {
  if (value === 'transparent') return -1;
  let bits = typeof value === 'number' ? value : undefined;
  if (typeof value === 'string' && /^\s*(#|0x)?[\da-f]{1,8}\s*$/i.test(value)) {
    bits = Number.parseInt(value.replace('#', ''), 16);
  } else if (Array.isArray(value) && value.length > 2 && value.every((part) => typeof part === 'number')) {
    bits = ((value[0] ?? 0) << 16) | ((value[1] ?? 0) << 8) | (value[2] ?? 0);
  }
  if (bits === undefined) return ignore(value, path, report, 'hex digits, [r, g, b] or "transparent"');
  // "ffffffff" is -1 in 32 bits, which real files use for transparent.
  return (bits | 0) === -1 ? -1 : bits & 0xffffff;
};

/** What editors and people write to mean no flag. */
const NO_FLAG = ['', 'none', 'n/d'];

export const flagSet: ValueReader<number> = (value, path, report) => {
  if (typeof value === 'number' && (value === (value | 0) || value === value >>> 0)) return value | 0;
  if (!Array.isArray(value)) refuse(value, path, report, 'a list of flag names, such as ["red", "blue"]');
  let bits = 0;
  for (const name of value) {
    if (typeof name === 'string' && Object.hasOwn(Flags, name)) bits |= Flags[name as FlagName];
    else if (!NO_FLAG.includes(name)) {
      report.warn(`flag ${describe(name)}`, path, () => {
        const words = typeof name === 'string' ? [name, ...name.split(/\W+/, 4)] : [];
        const meant = words.map((word) => likelyMeant(word, Object.keys(Flags))).find(Boolean);
        return `the flag ${describe(name)} is unknown and ignored${meant ? `; did you mean "${meant}"?` : ''}`;
      });
    }
  }
  return bits;
};
