// Cuts a WebAssembly module into phrases, which scripts/lib/pack.mjs then deals into streams.

/** Operands of one kind are alike, so each kind compresses better by itself. Neighbours here are alike too. */
export const OPERAND_KINDS = /** @type {const} */ ([
  'write',
  'read',
  'locals',
  'constant',
  'offset',
  'size',
  'call',
  'section',
]);

/**
 * Bytes that recur, such as an opcode and its alignment, and then perhaps an operand.
 * @typedef {object} Phrase
 * @property {Uint8Array} head
 * @property {(typeof OPERAND_KINDS)[number]} [kind]
 * @property {Uint8Array} operand LEB128 numbers, or bytes that can be taken for them
 */

const CODE_SECTION = 10;
const MODULE_HEADER_BYTES = 8;

class Cutter {
  /** @type {Phrase[]} */
  phrases = [];
  at = 0;
  #cutAt = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    /** Nothing is read past this. */
    this.end = bytes.length;
  }

  /** Reads an LEB128 number. */
  number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127 && this.at < this.end; scale *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
    }
    return value;
  }

  /**
   * Ends a phrase with whatever `read` passes over.
   * @param {Phrase['kind']} kind
   * @param {() => unknown} [read]
   */
  operand(kind, read = () => this.number()) {
    const start = this.at;
    read();
    // What is left of an unfinished number goes to the next phrase.
    let end = this.at;
    while (end > start && this.bytes[end - 1] > 127) end--;
    const [head, operand] = [this.bytes.subarray(this.#cutAt, start), this.bytes.subarray(start, end)];
    if (end > this.#cutAt) this.phrases.push({ head, kind, operand });
    this.#cutAt = end;
  }

  endPhrase() {
    this.operand(undefined, () => {});
  }

  /** @param {number} count */
  skip(count) {
    this.at = Math.min(this.at + count, this.end);
  }

  /** @param {number} count */
  skipNumbers(count) {
    for (let i = 0; i < count && this.at < this.end; i++) this.number();
  }

  memoryOperand() {
    this.skipNumbers(1);
    this.operand('offset');
  }
}

/** @param {Cutter} cutter */
function cutSimdInstruction(cutter) {
  const code = cutter.number();
  const isLaneAccess = code >= 0x54 && code <= 0x5b;
  if (code <= 0x0b || isLaneAccess || code === 0x5c || code === 0x5d) cutter.memoryOperand();
  if (code === 0x0c || code === 0x0d) cutter.skip(16); // v128.const, shuffle
  if (isLaneAccess || (code >= 0x15 && code <= 0x22)) cutter.skip(1);
}

/**
 * An instruction that is unknown here is cut in the wrong places. That costs size, but loses no byte.
 * @param {Cutter} cutter
 */
function cutInstruction(cutter) {
  const code = cutter.bytes[cutter.at++];
  if (code === 0x20) cutter.operand('read');
  else if (code === 0x21 || code === 0x22) cutter.operand('write');
  else if (code === 0x10) cutter.operand('call');
  else if (code === 0x41) cutter.operand('constant');
  else if (code >= 0x28 && code <= 0x3e) cutter.memoryOperand();
  else if (code === 0xfd) cutSimdInstruction(cutter);
  else if (code === 0x0e)
    cutter.skipNumbers(cutter.number() + 1); // br_table
  else if (code === 0x43)
    cutter.skip(4); // f32.const
  else if (code === 0x44)
    cutter.skip(8); // f64.const
  else if (code === 0xfc)
    cutter.skip({ 10: 2, 11: 1 }[cutter.number()] ?? 0); // memory.copy, memory.fill
  // Blocks, branches, globals and i64.const.
  else if ([0x02, 0x03, 0x04, 0x0c, 0x0d, 0x23, 0x24, 0x42].includes(code)) cutter.skipNumbers(1);
  cutter.endPhrase();
}

/** @param {Cutter} cutter */
function cutFunction(cutter) {
  cutter.operand('size', () => {
    cutter.end = cutter.number() + cutter.at;
  });
  cutter.operand('locals', () => cutter.skipNumbers(2 * cutter.number()));
  while (cutter.at < cutter.end) cutInstruction(cutter);
  cutter.end = cutter.bytes.length;
}

/**
 * @param {Uint8Array} bytes
 * @returns {Phrase[]} which hold every byte, in order
 */
export function phrasesOf(bytes) {
  const cutter = new Cutter(bytes);
  cutter.skip(MODULE_HEADER_BYTES);
  while (cutter.at < bytes.length) {
    const section = bytes[cutter.at++];
    const size = cutter.number();
    if (section !== CODE_SECTION) cutter.operand('section', () => cutter.skip(size));
    else for (let functions = cutter.number(); functions > 0; functions--) cutFunction(cutter);
  }
  cutter.endPhrase();
  return cutter.phrases;
}
