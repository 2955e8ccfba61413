import { checkString } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { cleanText, MAX_NAME_LENGTH } from '../match/text.js';
import { type Admission, type Applicant, isThenable, readVerdict, Turnaway } from '../server/admission.js';
import { Allowance } from '../server/limits.js';
import { isRecord } from '../values.js';
import type { CloseReason } from '../wire/messages.js';
import type { Clock } from '../wire/transport.js';
import type { BanList, BanOptions } from './bans.js';

export const MAX_PASSWORD_LENGTH = 64;
/** Wrong passwords: from one address five, and then five a minute; from all together 60, and then one a second. */
const GUESSES_PER_MINUTE = 5;
const ALL_GUESSES_PER_MINUTE = 60;
const MAX_GUESSERS = 1024;

/** Someone at a room's door, who has the right password and is not banned. */
export interface RoomApplicant<Room> extends Omit<Applicant, 'password'> {
  /** The name that they ask for, or an empty one. */
  readonly name: string;
  readonly room: Room;
}

/** What a room's `admit` may settle about an applicant. */
export interface RoomAdmission extends Admission {
  /** In place of the name that they asked for. */
  name?: string;
  admin?: boolean;
  /** For the room's script, as `member.data`. It stays on the server. */
  data?: unknown;
}

/** A room's bans and password, and then its owner's `admit`. */
export class Door {
  password = '';
  readonly #clock: Clock;
  readonly #banLists: readonly BanList[];
  readonly #guesses = new Map<string | undefined, Allowance>();
  readonly #allGuesses = new Allowance(ALL_GUESSES_PER_MINUTE / 60, ALL_GUESSES_PER_MINUTE);

  constructor(clock: Clock, banLists: readonly BanList[]) {
    this.#clock = clock;
    this.#banLists = banLists;
  }

  /** Answers at once unless `ask` makes it wait. */
  admit(
    { password, ...applicant }: Applicant,
    ask: (applicant: Omit<RoomApplicant<unknown>, 'room'>) => unknown,
  ): RoomAdmission | Promise<RoomAdmission> {
    this.#checkBans(applicant);
    this.#checkPassword(password, applicant.address);
    const conclude = (verdict: unknown): RoomAdmission => {
      const given = readVerdict<RoomAdmission>(verdict);
      for (const { identity } of [applicant, given]) this.#checkBans({ identity, address: applicant.address });
      const info = given.info ?? applicant.info;
      return { ...given, info: given.name === undefined ? info : { ...(isRecord(info) && info), name: given.name } };
    };
    const name = cleanText(isRecord(applicant.info) ? applicant.info.name : undefined, MAX_NAME_LENGTH);
    const verdict = ask({ ...applicant, name });
    return isThenable(verdict) ? Promise.resolve(verdict).then(conclude) : conclude(verdict);
  }

  /** What to tell them, if they are banned. */
  banOn(who: Pick<BanOptions, 'identity' | 'address'>): CloseReason | undefined {
    const ban = this.#banLists.map((list) => list.find(who)).find(Boolean);
    return ban && { code: 'banned', message: ban.reason ? `you are banned: ${ban.reason}` : 'you are banned' };
  }

  #checkBans(who: Pick<BanOptions, 'identity' | 'address'>): void {
    const reason = this.banOn(who);
    if (reason) throw new Turnaway(reason.code, reason.message);
  }

  #checkPassword(guess: string | undefined, address: string | undefined): void {
    if (!this.password) return;
    if (!guess) throw new Turnaway('password', 'the room needs a password');
    const own = this.#guesses.get(address) ?? new Allowance(GUESSES_PER_MINUTE / 60, GUESSES_PER_MINUTE);
    const allowances = [own, this.#allGuesses];
    // Asked before the password is compared, or the answer would still tell a right guess from a wrong one.
    if (!allowances.every((allowance) => allowance.has(this.#clock()))) {
      throw new Turnaway('password', 'too many wrong passwords; wait a minute');
    }
    if (guess === this.password) return;
    for (const allowance of allowances) allowance.charge(1);
    this.#guesses.set(address, own);
    for (const oldest of this.#guesses.keys()) if (this.#guesses.size > MAX_GUESSERS) this.#guesses.delete(oldest);
    throw new Turnaway('password', 'the password is wrong');
  }
}

export function checkPassword(password: unknown): string {
  const text = checkString('password', password);
  if (text.length <= MAX_PASSWORD_LENGTH) return text;
  throw new CaromError('limit', `a password has at most ${MAX_PASSWORD_LENGTH} characters`);
}
