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
 * The text is the list of dictionary entries that make up the module, the bytes of each kind of operand, and the
 * dictionary. An entry is a length and that many bytes, a stream, and how many LEB128 numbers to copy from it.
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function pack(bytes) {
  const operands = OPERAND_KINDS.map(() => '');
  /** @type {Map<string, number>} */
  const uses = new Map();
  const entries = phrasesOf(bytes).map(({ head, kind, operand }) => {
    const stream = OPERAND_KINDS.indexOf(kind);
    if (kind) operands[stream] += spellAll(operand);
    const numbers = operand.reduce((count, byte) => count + Number(byte < 128), 0);
    const entry = spell(head.length) + spellAll(head) + spell(stream + 1) + spell(numbers);
    uses.set(entry, (uses.get(entry) ?? 0) + 1);
    return entry;
  });
  // The commonest get one digit. The rest go in the order of their text, which puts alike ones side by side.
  const byUse = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a));
  const dictionary = [...byUse.slice(0, LAST_DIGITS), ...byUse.slice(LAST_DIGITS).sort()];
  const places = new Map(dictionary.map((entry, place) => [entry, place]));
  const text = [spellAll(entries.map((entry) => places.get(entry))), ...operands, dictionary.join('')].join(SEPARATOR);
  if (Math.max(text.length, bytes.length) >= MOST_BYTES || dictionary.length > MOST_ENTRIES) {
    throw new ScriptError('The core has outgrown the buffers of cpp/bindings/unpack.cpp');
  }
  return text;
}
