import { checkString } from '../../runtime/check.js';
import { verifyIdentity } from '../identity.js';
import { isRecord, messageOf } from '../values.js';
import { malformed } from '../wire/bytes.js';
import { type CloseReason, type Message, ToClient, ToServer } from '../wire/messages.js';
import { type Greeting, newToken } from './handshake.js';
import type { Peer } from './peer.js';

/** Someone who asks for a seat. */
export interface Applicant {
  /** From the client's option, unchecked. Nothing else sees them. */
  readonly credentials: unknown;
  /** From the client's option, unchecked. */
  readonly password: string | undefined;
  /** As given to `accept`. */
  readonly address: string | undefined;
  /** The id of the client's key pair, if it has one. It has proved that it holds the private key. */
  readonly identity: string | undefined;
  /** What every client and replay will see, unchecked. */
  readonly info: unknown;
}

/** What `admit` may settle about an applicant. */
export interface Admission {
  /** An account's id, say, in place of the key pair's. It stays on the server. */
  identity?: string;
  /** In place of what the client sent. */
  info?: unknown;
}

/** Throw, or reject, to turn the applicant away: the error's message is shown to them. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that only checks returns nothing
export type Admit<Who, Verdict> = (applicant: Who) => Verdict | void | Promise<Verdict | void>;

/** @internal A refusal with a code of its own. */
export class Turnaway extends Error {
  readonly code: CloseReason['code'];

  constructor(code: CloseReason['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal */
export interface Seating {
  /** Gives back the seat that this token or identity holds, if there is one. */
  reseat(peer: Peer, greeting: Greeting, identity: string | undefined): boolean;
  seat(peer: Peer, greeting: Greeting, admission: Admission): void;
}

/** @internal One connection's way from its hello to a seat: the proof of its key, if it names one, and then `admit`. */
export class Application {
  readonly #peer: Peer;
  readonly #greeting: Greeting;
  readonly #seating: Seating;
  readonly #admit: Admit<Applicant, Admission> | undefined;
  #challenge: string | undefined;

  constructor(peer: Peer, greeting: Greeting, seating: Seating, admit: Admit<Applicant, Admission> | undefined) {
    this.#peer = peer;
    this.#greeting = greeting;
    this.#seating = seating;
    this.#admit = admit;
  }

  begin(): void {
    if (this.#seating.reseat(this.#peer, this.#greeting, undefined)) return;
    if (this.#greeting.key === undefined) {
      this.#ask(undefined);
      return;
    }
    this.#challenge = newToken();
    this.#peer.sendJson(ToClient.challenge, this.#challenge);
  }

  hear({ kind, body }: Message): void {
    if (kind !== ToServer.proof || !this.#challenge) throw malformed('a challenge must be answered with a proof');
    this.#peer.waitFor(
      verifyIdentity(this.#greeting.key, this.#challenge, body.raw().slice()),
      (identity) => this.#seating.reseat(this.#peer, this.#greeting, identity) || this.#ask(identity),
      () => this.#refuse(new Error('the key of this identity did not sign the challenge')),
    );
    this.#challenge = undefined;
  }

  #ask(identity: string | undefined): void {
    const { credentials, password, info } = this.#greeting;
    let verdict: ReturnType<Admit<Applicant, Admission>>;
    try {
      verdict = this.#admit?.({ credentials, password, address: this.#peer.address, identity, info });
    } catch (error) {
      this.#refuse(error);
      return;
    }
    const enter = (given: unknown) => this.#enter(given, identity);
    if (isThenable(verdict)) this.#peer.waitFor(verdict, enter, (error) => this.#refuse(error));
    else enter(verdict);
  }

  #enter(verdict: unknown, keyIdentity: string | undefined): void {
    let admission: Admission;
    try {
      const given = readVerdict<Admission>(verdict);
      admission = { ...given, identity: given.identity ?? keyIdentity, info: given.info ?? this.#greeting.info };
    } catch (error) {
      this.#refuse(error);
      return;
    }
    if (this.#seating.reseat(this.#peer, this.#greeting, admission.identity)) return;
    this.#seating.seat(this.#peer, this.#greeting, admission);
  }

  #refuse(error: unknown): void {
    this.#peer.channel.close({ code: error instanceof Turnaway ? error.code : 'refused', message: messageOf(error) });
  }
}

/** @internal An `admit` that answers false means no, though it should have thrown. */
export function readVerdict<Verdict extends { identity?: string }>(verdict: unknown): Partial<Verdict> {
  if (verdict !== undefined && !verdict) throw new Error('the server did not admit you');
  const given: Partial<Verdict> = isRecord(verdict) ? (verdict as Partial<Verdict>) : {};
  if (given.identity !== undefined) checkString('the identity from admit', given.identity);
  return given;
}

/** @internal */
export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}
