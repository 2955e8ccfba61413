// Writes a WebAssembly module as text, which cpp/bindings/unpack.cpp reads. Its opcodes and each kind of operand are
// kept apart, which makes it a sixth smaller than the module itself once both are gzipped.
import { ScriptError } from './shell.mjs';
import { OPERAND_KINDS, phrasesOf } from './wasm-phrases.mjs';

/** From ( to z, less what needs escaping in any kind of string or in a script element. */
const DIGITS = Array.from({ length: 83 }, (_, i) => String.fromCharCode(40 + i)).filter((c) => !'<\\`'.includes(c));
/** A number is any of the later digits, then one of these first ones. */
const LAST_DIGITS = 64;
const LEADING_DIGITS = DIGITS.length - LAST_DIGITS;
const SEPARATOR = '!';
const MOST_BYTES = 2 ** 20;
const MOST_ENTRIES = 2 ** 14;
/** A constant is usual if it makes up one phrase in so many. */
const IDIOM_RARITY = 600;
const MOST_JOINS = 64;

/** @param {number} value */
function spell(value) {
  let text = DIGITS[value % LAST_DIGITS];
  for (let high = Math.floor(value / LAST_DIGITS); high > 0; high = Math.floor((high - 1) / LEADING_DIGITS)) {
    text = DIGITS[LAST_DIGITS + ((high - 1) % LEADING_DIGITS)] + text;
  }
  return text;
}

/** @param {Iterable<number>} values */
function spellAll(values) {
  let text = '';
  for (const value of values) text += spell(value);
  return text;
}

/**
 * @template T
 * @param {T[]} items
 * @returns {Map<T, number>} how often each occurs, the commonest first
 */
function tally(items) {
  const uses = new Map();
  for (const item of items) uses.set(item, (uses.get(item) ?? 0) + 1);
  return new Map([...uses].sort((a, b) => b[1] - a[1]));
}

/**
 * Makes a constant part of its phrase where it is usual before the next one, as 2 is before a shift.
 * @param {import('./wasm-phrases.mjs').Phrase[]} phrases
 */
function absorbUsualConstants(phrases) {
  const idioms = phrases.map(({ kind, operand }, i) => kind === 'constant' && `${operand} ${phrases[i + 1]?.head}`);
  const uses = tally(idioms);
  return phrases.map((phrase, i) =>
    idioms[i] && uses.get(idioms[i]) * IDIOM_RARITY >= phrases.length
      ? { head: Uint8Array.of(...phrase.head, ...phrase.operand), operand: new Uint8Array() }
      : phrase,
  );
}

/**
 * Byte-pair encoding (Gage, 1994). gzip codes each digit by itself, so it gains from a digit for a usual pair.
 * @param {string[]} steps
 * @returns {string[]} runs of them
 */
function joinUsualPairs(steps) {
  const runs = [...new Set(steps)];
  const places = new Map(runs.map((run, place) => [run, place]));
  const list = steps.map((step) => places.get(step));
  const most = runs.length + MOST_JOINS;
  const bits = (/** @type {number} */ count) => (count > 0 ? count * Math.log2(count) : 0);
  const pairUses = new Uint32Array(most * most);
  while (runs.length < most) {
    const uses = new Uint32Array(most);
    const pairs = [];
    for (let i = 0; i < list.length; i++) {
      uses[list[i]]++;
      if (i > 0 && pairUses[list[i - 1] * most + list[i]]++ === 0) pairs.push([list[i - 1], list[i]]);
    }
    let best = { saved: 0, a: -1, b: -1 };
    for (const [a, b] of pairs) {
      const both = pairUses[a * most + b];
      pairUses[a * most + b] = 0;
      const lost = (/** @type {number} */ count) => bits(count) - bits(count - both);
      const saved = lost(list.length) - lost(uses[a]) - lost(uses[b]) + bits(both);
      if (saved > best.saved) best = { saved, a, b };
    }
    if (best.saved === 0) break;
    let kept = 0;
    for (let i = 0; i < list.length; i++) {
      const isPair = list[i] === best.a && list[i + 1] === best.b;
      list[kept++] = isPair ? runs.length : list[i];
      if (isPair) i++;
    }
    list.length = kept;
    runs.push(runs[best.a] + runs[best.b]);
  }
  return list.map((place) => runs[place]);
}

/**
 * The text is the list of dictionary entries that make up the module, the bytes of each kind of operand, and the
 * dictionary. An entry is one or more steps. A step is a length and that many bytes, a stream, and how many
 * LEB128 numbers to copy from it.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function pack(bytes) {
  const operands = OPERAND_KINDS.map(() => '');
  const steps = absorbUsualConstants(phrasesOf(bytes)).map(({ head, kind, operand }) => {
    const stream = OPERAND_KINDS.indexOf(kind);
    if (kind) operands[stream] += spellAll(operand);
    const numbers = operand.reduce((count, byte) => count + Number(byte < 128), 0);
    return spell(head.length) + spellAll(head) + spell(stream + 1) + spell(numbers);
  });
  const entries = joinUsualPairs(steps);
  // The commonest get one digit. The rest go in the order of their text, which puts alike ones side by side.
  const byUse = [...tally(entries).keys()];
  const dictionary = [...byUse.slice(0, LAST_DIGITS), ...byUse.slice(LAST_DIGITS).sort()];
  const places = new Map(dictionary.map((entry, place) => [entry, place]));
  const streams = [spellAll(entries.map((entry) => places.get(entry))), ...operands];
  const text = [...streams, ...dictionary].join(SEPARATOR);
  if (Math.max(text.length, bytes.length) >= MOST_BYTES || dictionary.length > MOST_ENTRIES) {
    throw new ScriptError('The core has outgrown the buffers of cpp/bindings/unpack.cpp');
  }
  return text;
}
