import { checkRange, checkString } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import type { WithOneOf } from '../../runtime/known-options.js';
import { BAN_OPTIONS } from '../known-options.js';
import { cleanText, MAX_CHAT_LENGTH, MAX_NAME_LENGTH } from '../match/text.js';

const MAX_BANS = 100_000;

/** Whom to keep out: anyone with this identity, and anyone at this address. */
export interface BanOptions {
  identity?: string;
  address?: string;
  /** For admins to know them by. */
  name?: string;
  /** Shown to the one who is banned. */
  reason?: string;
  /** When it ends, as `Date.now()` counts. Default: never. */
  until?: number;
}

/** Plain JSON data, which `add` takes back. */
export interface Ban extends Readonly<BanOptions> {
  readonly id: number;
}

/** A list of bans, in memory. To keep it, store `all` and add them again at the next start. */
export class BanList {
  readonly #bans = new Map<number, Ban>();
  readonly #byTarget = new Map<string, readonly Ban[]>();
  readonly #listeners = new Set<() => void>();
  #lastId = 0;

  /** Those that have not ended. */
  get all(): readonly Ban[] {
    for (const ban of this.#bans.values()) if (hasEnded(ban)) this.#forget(ban);
    return [...this.#bans.values()];
  }

  /** It keeps newcomers out. Those in a room who match it are removed. */
  add(options: WithOneOf<BanOptions | Ban, 'identity' | 'address'>): Ban;
  add(options: BanOptions | Ban): Ban {
    const { identity, address, name, reason, until } = BAN_OPTIONS.check(options);
    if (!checkString('identity', identity ?? '') && !checkString('address', address ?? '')) {
      throw new CaromError('bad-argument', 'a ban needs an identity or an address');
    }
    checkRange('until', until ?? 0, 0, Number.MAX_SAFE_INTEGER);
    if (this.#bans.size >= MAX_BANS && this.all.length >= MAX_BANS) {
      throw new CaromError('limit', `a list holds ${MAX_BANS} bans`);
    }
    const words = { name: cleanText(name, MAX_NAME_LENGTH), reason: cleanText(reason, MAX_CHAT_LENGTH) };
    const ban = { id: ++this.#lastId, identity, address, ...words, until };
    this.#bans.set(ban.id, ban);
    for (const target of targetsOf(ban)) this.#byTarget.set(target, [...(this.#byTarget.get(target) ?? []), ban]);
    this.#changed();
    return ban;
  }

  /** Returns whether there was such a ban. */
  remove(id: number): boolean {
    const ban = this.#bans.get(id);
    if (!ban) return false;
    this.#forget(ban);
    this.#changed();
    return true;
  }

  find(who: Pick<BanOptions, 'identity' | 'address'>): Ban | undefined {
    return targetsOf(who)
      .flatMap((target) => this.#byTarget.get(target) ?? [])
      .find((ban) => !hasEnded(ban));
  }

  /** Calls the listener after each `add` and `remove`. Returns the function that stops that. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  #forget(ban: Ban): void {
    this.#bans.delete(ban.id);
    for (const target of targetsOf(ban)) {
      const others = this.#byTarget.get(target)?.filter((other) => other !== ban) ?? [];
      if (others.length > 0) this.#byTarget.set(target, others);
      else this.#byTarget.delete(target);
    }
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

function targetsOf({ identity, address }: BanOptions): string[] {
  return [...(identity ? [`identity ${identity}`] : []), ...(address ? [`address ${address}`] : [])];
}

function hasEnded({ until }: Ban): boolean {
  return until !== undefined && until <= Date.now();
}
