import { createStore, update } from 'idb-keyval';
import { checkString } from '../runtime/check.js';
import { CaromError } from '../runtime/errors.js';
import { isRecord } from './values.js';

const CURVE = { name: 'ECDSA', namedCurve: 'P-256' };
const SIGNATURE = { name: 'ECDSA', hash: 'SHA-256' };

/** Who a player is from one visit to the next, with no account: a key pair, of which only the public half is sent. */
export interface Identity {
  /** What a server knows this player as. It is no secret: only the private key can claim it. */
  readonly id: string;
  /** The point's coordinates, as in a JSON Web Key. */
  readonly publicKey: { readonly x: string; readonly y: string };
  /** Signs a server's challenge. */
  sign(challenge: string): Promise<Uint8Array>;
}

/** A new identity that is kept nowhere. */
export async function createIdentity(): Promise<Identity> {
  return identityOf(await newKeys());
}

/**
 * The identity that this browser keeps in IndexedDB for a server, made on first use. Pass the server's address: with a
 * key for each, no server can pose as the player at another by passing its challenge on.
 */
export async function loadIdentity(server: string): Promise<Identity> {
  checkString('server', server);
  let keys = await newKeys();
  // One transaction, so that two tabs which start together agree.
  const keepFirst = (stored: KeyPair | undefined) => {
    keys = stored ?? keys;
    return keys;
  };
  await update(server, keepFirst, createStore('carom', 'identities'));
  return identityOf(keys);
}

/** @internal The id of the identity whose private key signed the challenge. Rejects if it did not. */
export async function verifyIdentity(
  publicKey: unknown,
  challenge: string,
  signature: Uint8Array<ArrayBuffer>,
): Promise<string> {
  const { x, y } = isRecord(publicKey) ? publicKey : ({} as Record<string, unknown>);
  const jwk = { kty: 'EC', crv: CURVE.namedCurve, x: String(x), y: String(y) };
  const key = await crypto.subtle.importKey('jwk', jwk, CURVE, true, ['verify']);
  if (!(await crypto.subtle.verify(SIGNATURE, key, signature, statement(challenge))))
    throw new Error('a bad signature');
  // Written out again, since one key can be spelled in several ways, and each would slip past a ban.
  return (await coordinatesOf(key)).x;
}

interface KeyPair {
  publicKey: CryptoKey;
  privateKey: CryptoKey;
}

function newKeys(): Promise<KeyPair> {
  if (!crypto.subtle) throw new CaromError('bad-argument', 'an identity needs a page on https or localhost');
  return crypto.subtle.generateKey(CURVE, false, ['sign', 'verify']);
}

async function identityOf(keys: KeyPair): Promise<Identity> {
  const publicKey = await coordinatesOf(keys.publicKey);
  const sign = async (challenge: string) =>
    new Uint8Array(await crypto.subtle.sign(SIGNATURE, keys.privateKey, statement(challenge)));
  return { id: publicKey.x, publicKey, sign };
}

async function coordinatesOf(key: CryptoKey): Promise<Identity['publicKey']> {
  const { x = '', y = '' } = await crypto.subtle.exportKey('jwk', key);
  return { x, y };
}

function statement(challenge: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`carom identity 1 ${challenge}`);
}
