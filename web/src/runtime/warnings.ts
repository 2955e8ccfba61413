// Mistakes that a program can run on with. Every entry point reports through this one module.
import { checkBoolean, checkFunction } from './check.js';
import { CaromError } from './errors.js';

/** Names may come from data, so what is remembered of them is bounded. */
const MOST_REMEMBERED = 1000;

const reported = new Set<string>();
let handler: ((message: string) => void) | null = null;
let strict = false;

/**
 * Sends warnings, such as that of an unknown option, to `onWarning`, or with null to `console.warn` again. A handler
 * hears each warning once.
 */
export function setWarningHandler(onWarning: ((message: string) => void) | null): void {
  handler = onWarning === null ? null : checkFunction('onWarning', onWarning);
  reported.clear();
}

/** While true, a call that would warn throws `bad-argument` instead, and changes nothing. */
export function setStrict(enabled: boolean): void {
  strict = checkBoolean('enabled', enabled);
}

/** Reports the mistake that `key` stands for, unless that was done before. */
export function warnOnce(key: string, explain: () => string): void {
  if (strict) throw new CaromError('bad-argument', explain());
  if (reported.has(key) || reported.size >= MOST_REMEMBERED) return;
  reported.add(key);
  warn(explain());
}

/** For a mistake whose caller knows whether it was reported. */
export function warn(message: string): void {
  if (strict) throw new CaromError('bad-argument', message);
  if (handler) handler(message);
  else console.warn(`carom: ${message}`);
}
