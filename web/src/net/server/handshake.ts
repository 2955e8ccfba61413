import { describe } from '../../runtime/check.js';
import type { Game, GameTypes } from '../game/game.js';
import { isRecord, isWhole, toJson } from '../values.js';
import { malformed, type Reader } from '../wire/bytes.js';
import { type CloseReason, identify } from '../wire/messages.js';
import type { ServerLimits } from './limits.js';

export interface Greeting {
  info: unknown;
  token: unknown;
  credentials: unknown;
  password: string | undefined;
  key: unknown;
  since: number | undefined;
}

/** What the hello asks for, or why the client cannot play here. */
export function readHello<T extends GameTypes>(
  body: Reader,
  game: Game<T>,
  limits: ServerLimits,
): Greeting | CloseReason {
  const hello = body.json();
  if (!isRecord(hello)) throw malformed('a hello must be an object');
  const ours = identify(game);
  for (const [key, value] of Object.entries(ours)) {
    if (hello[key] === value) continue;
    const message = `the client's ${key} is ${describe(hello[key])} and the server's is ${describe(value)}`;
    return { code: 'incompatible', message };
  }
  if (new TextEncoder().encode(toJson(hello.info)).length > limits.maxInfoBytes) {
    return { code: 'limit', message: `a player's info is limited to ${limits.maxInfoBytes} bytes` };
  }
  const { info, token, credentials, key } = hello;
  const password = typeof hello.password === 'string' ? hello.password : undefined;
  return { info, token, credentials, password, key, since: isWhole(hello.since) ? hello.since : undefined };
}

export function newToken(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
