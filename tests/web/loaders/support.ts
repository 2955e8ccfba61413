import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CaromError } from 'carom';
import { expect } from 'vitest';
import { seeded as seededFractions } from '../../scenes/random.js';

export const project = fileURLToPath(new URL('../../..', import.meta.url));
export const sample = (name) => join(project, 'tests/docs/files', name);
export const sampleText = (name) => readFileSync(sample(name), 'utf8');

/** Real files by other people, which are not part of the repository. */
export const realData = join(project, '../shared/data');
export const noRealData = !existsSync(realData);
export const SKIPPED = noRealData ? ' (skipped: ../shared/data is absent)' : '';

export function realFiles(folder, pattern) {
  if (noRealData) return [];
  const names = readdirSync(join(realData, folder), { recursive: true }) as string[];
  return names.filter((name) => pattern.test(name)).sort();
}

/** The CaromError that an action throws or rejects with, as "code: message". */
export async function refusal(action) {
  const error = await Promise.resolve()
    .then(action)
    .then(
      () => 'nothing was thrown',
      (thrown) => thrown,
    );
  expect(error).toBeInstanceOf(CaromError);
  return `${error.code}: ${error.message}`;
}

const utf16 = (text) => Buffer.from(text, 'utf16le');

/** The ways in which one text comes to be saved. */
export const SAVINGS = {
  'a byte order mark': (text) => Buffer.from(`\ufeff${text}`),
  'a byte order mark in a string': (text) => `\ufeff${text}`,
  CRLF: (text) => Buffer.from(text.replace(/\r?\n/g, '\r\n')),
  CR: (text) => Buffer.from(text.replace(/\r?\n/g, '\r')),
  'UTF-16': (text) => utf16(`\ufeff${text}`),
  'UTF-16 with no mark': utf16,
  'big-endian UTF-16': (text) => utf16(`\ufeff${text}`).swap16(),
  'big-endian UTF-16 with no mark': (text) => utf16(text).swap16(),
  'blank lines before and padding after': (text) => Buffer.from(`\n\n  ${text}\n\x1a\0\0`),
  'a code fence': (text) => `\`\`\`json\n${text}\n\`\`\`\n`,
  'an ArrayBuffer': (text) => new TextEncoder().encode(text).buffer,
};

export function seeded(seed) {
  const random = seededFractions(seed);
  const below = (count) => Math.floor(random() * count);
  return { below, pick: (list) => list[below(list.length)] };
}
