import { checkInteger } from '../runtime/check.js';

export const UINT32_MAX = 0xffffffff;

/** JavaScript's bit operators make a number with the top bit set negative, so both spellings are taken. */
export function checkInput(input: unknown): number {
  return checkInteger('input', input, -(2 ** 31), UINT32_MAX) >>> 0;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isWhole(value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** JSON in which `undefined` is null. */
export function toJson(value: unknown): string {
  return JSON.stringify(value) ?? 'null';
}
