import { build } from '../../index.js';
import { isRecord, messageOf } from '../values.js';
import type { Reader } from './bytes.js';

const PROTOCOL_VERSION = 1;

/** A message's header is `length * KINDS + kind`. */
export const KINDS = 8;

export interface Message {
  kind: number;
  body: Reader;
}

/** The bodies are laid out in docs/server.md. */
export const ToServer = { hello: 0, input: 1, command: 2, message: 3, resync: 4, proof: 5 } as const;
export const ToClient = {
  welcome: 0,
  frames: 1,
  consumed: 2,
  snapshot: 3,
  message: 4,
  refused: 5,
  bytes: 6,
  challenge: 7,
} as const;

/** What a client and its server must agree on. */
export function identify({ name, version, tickRate }: { name: string; version: number; tickRate: number }) {
  return { protocol: PROTOCOL_VERSION, game: name, version, tickRate, rules: build().rules };
}

export interface Hello extends ReturnType<typeof identify> {
  credentials?: unknown;
  password?: string;
  /** The public key of an identity. The server then sends a challenge. */
  key?: unknown;
  info: unknown;
  token?: string;
  /** A client that is coming back has every confirmed event up to this tick. */
  since?: number;
}

export interface Welcome {
  player: number;
  token: string;
  maxInputLead: number;
  maxMessageBytes: number;
  reconnectTime: number;
}

/** In the order of their numbers on the wire. After `lost` a client may come back; the others are final. */
export const CLOSE_CODES = [
  'lost',
  'left',
  'kicked',
  'full',
  'incompatible',
  'refused',
  'replaced',
  'limit',
  'protocol',
  'shutdown',
  'password',
  'banned',
  'gone',
  'expired',
] as const;

/** Why a connection ended. */
export interface CloseReason {
  code: (typeof CLOSE_CODES)[number];
  message: string;
}

/** Why a lobby's call failed: the room is `gone` or `full`, the server `refused`, or it cannot be reached (`lost`). */
export function reasonOf(error: unknown): CloseReason {
  const reason = isRecord(error) && isRecord(error.reason) ? error.reason : {};
  const code = CLOSE_CODES.find((known) => known === reason.code);
  return code ? { code, message: String(reason.message) } : { code: 'lost', message: messageOf(error) };
}

/** @internal For `reasonOf`. */
export function withReason<Fault extends Error>(
  error: Fault,
  code: CloseReason['code'],
  message = error.message,
): Fault {
  return Object.assign(error, { reason: { code, message } });
}
