import { describe } from './check.js';
import { Handle } from './handle.js';
import { likelyMeant } from './slips.js';
import { warnOnce } from './warnings.js';

/** The keys of every member of a union. */
type NameOf<Options> = Options extends unknown ? keyof Options & string : never;

/** What other engines call carom's options. */
const SYNONYMS: Readonly<Record<string, string>> = {
  width: 'w',
  height: 'h',
  r: 'radius',
  velocityX: 'vx',
  velocityY: 'vy',
  restitution: 'bounce',
  bounce: 'bCoef',
  mass: 'invMass',
  userData: 'data',
};

function nearestName(name: string, known: readonly string[]): string | undefined {
  const isPartOf = (part: string, whole: string): boolean =>
    part.length > 2 && whole.toLowerCase().includes(part.toLowerCase());
  return (
    known.find((other) => other === SYNONYMS[name]) ??
    likelyMeant(name, known) ??
    known.find((other) => isPartOf(name, other) || isPartOf(other, name))
  );
}

/** The names that an options object may have. They are given as keys, so that `tsc` holds them to its type. */
export class KnownOptions<Options> {
  readonly #owner: string;
  readonly #names: Set<string>;
  /** Known names in the order in which they last came. A loop passes the same ones, and so needs no look-up. */
  readonly #recent: string[] = [];

  /** `owner` is what the warning calls the function or the field that takes the options. */
  constructor(owner: string, names: Record<NameOf<Options>, 1>) {
    this.#owner = owner;
    this.#names = new Set(Object.keys(names));
  }

  /** These names and more, for a type that extends this one. */
  extend<Wider>(owner: string, more: Record<Exclude<NameOf<Wider>, NameOf<Options>>, 1>): KnownOptions<Wider> {
    const inherited = Object.fromEntries([...this.#names].map((name) => [name, 1]));
    return new KnownOptions(owner, { ...inherited, ...more } as Record<NameOf<Wider>, 1>);
  }

  /** Warns of each unknown name, and returns `options`. It reads no value, and lets pass what is not an object. */
  check<Given>(options: Given): Given {
    const recent = this.#recent;
    let place = 0;
    for (const name in options) {
      if (place < recent.length && recent[place] === name) place++;
      else if (this.#names.has(name)) recent[place++] = name;
      else this.#report(name, options);
    }
    return options;
  }

  /** Only the known options, for passing on a part of wider ones that were checked. */
  pick(options: Options): Options {
    const given = [...this.#names].filter((name) => name in (options as object));
    return Object.fromEntries(given.map((name) => [name, options[name as keyof Options]])) as Options;
  }

  #report(name: string, options: unknown): void {
    // A handle may stand for its properties, as in `disc.set(other)`.
    if (typeof options !== 'object' || options instanceof Handle) return;
    warnOnce(`${this.#owner} ${name}`, () => {
      const known = [...this.#names];
      const nearest = nearestName(name, known);
      const advice = nearest ? `did you mean "${nearest}"?` : `it takes ${known.join(', ')}`;
      return `${this.#owner} has no option ${describe(name)}; ${advice}`;
    });
  }
}

/**
 * Options with at least one of these keys. A value whose own type has one as optional passes too, as the compiler
 * cannot know that it is missing.
 */
export type WithOneOf<Options, Keys extends keyof Options> =
  { [Key in Keys]: Options & Record<Key, unknown> }[Keys] | Pick<Options, Keys>;
