import { isRecord } from '../values.js';

export const MAX_NAME_LENGTH = 24;
export const MAX_ROOM_NAME_LENGTH = 40;
export const MAX_CHAT_LENGTH = 200;
export const MAX_AVATAR_LENGTH = 2;

/** Control characters, line breaks and the marks that turn the direction of the text around them. */
// The ranges are spelled out because \p{...} follows each engine's Unicode version, and names are part of the checksum.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE = /[\u0000-\u0020\u007f-\u00a0\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]+/gu;

/** One trimmed line of at most `length` characters. Markup is left as it is: it is text, to be shown as text. */
export function cleanText(value: unknown, length: number): string {
  if (typeof value !== 'string') return '';
  const line = value.slice(0, length * 4).replace(UNSAFE, ' ');
  return Array.from(line.trim()).slice(0, length).join('').trim();
}

/** The name in a player's `info`, or one made from their id. */
export function nameOf(player: number, info: unknown): string {
  return cleanText(isRecord(info) ? info.name : undefined, MAX_NAME_LENGTH) || `Player ${player}`;
}
