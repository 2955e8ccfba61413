import { checkBoolean, checkFinite, checkInteger, checkObject, describe, refuse } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { checkInput, isRecord } from '../values.js';

/**
 * A `button` is true or false, in one bit. An `axis` runs from -1 to 1, and holds -1, 0 and 1 exactly. An `angle` is in
 * radians, and is read from -π up to π. A `count` is a whole number from 0. The number is how many bits it takes: 8 for
 * a plain `'axis'`, and 10 for an `'angle'`.
 */
export type InputKind = 'button' | 'axis' | 'angle' | { axis: number } | { angle: number } | { count: number };

export type InputValues<Layout> = { [Name in keyof Layout]: Layout[Name] extends 'button' ? boolean : number };

/** A player's 32 bits, by name. */
export interface Inputs<Layout> {
  /** For `setInput`. What is left out is at rest: false or 0. */
  pack(values: Partial<InputValues<Layout>>): number;
  /** For the rules, from `play.input(player)`. Every value is in its range, whatever bits a client sent. */
  unpack(input: number): InputValues<Layout>;
}

interface Field {
  bits: number;
  encode(value: unknown): number;
  decode(raw: number): boolean | number;
}

const PLAIN_KINDS = new Map<unknown, InputKind>([
  ['axis', { axis: 8 }],
  ['angle', { angle: 10 }],
]);

/** Lays named buttons and analogue values out in an input, in the order given. An input of 0 has all at rest. */
export function defineInputs<const Layout extends Record<string, InputKind>>(layout: Layout): Inputs<Layout> {
  const fields = new Map<string, Field & { shift: number }>();
  let used = 0;
  for (const [name, kind] of Object.entries(checkObject('inputs', layout))) {
    const field = fieldOf(name, PLAIN_KINDS.get(kind) ?? kind);
    fields.set(name, { ...field, shift: used });
    used += field.bits;
  }
  if (used > 32) throw new CaromError('limit', `these inputs take ${used} bits; a player has 32`);
  return {
    pack(values) {
      let input = 0;
      for (const [name, value] of Object.entries(checkObject('values', values))) {
        const field = fields.get(name);
        if (!field) throw new CaromError('bad-argument', `there is no input called ${describe(name)}`);
        if (value !== undefined) input |= (field.encode(value) & (2 ** field.bits - 1)) << field.shift;
      }
      return input >>> 0;
    },
    unpack(input) {
      const bits = checkInput(input);
      const values: Record<string, boolean | number> = {};
      for (const [name, field] of fields) values[name] = field.decode((bits >>> field.shift) & (2 ** field.bits - 1));
      return values as InputValues<Layout>;
    },
  };
}

function fieldOf(name: string, kind: InputKind): Field {
  if (kind === 'button') return { bits: 1, encode: (value) => Number(checkBoolean(name, value)), decode: Boolean };
  const [type, size] = (isRecord(kind) && Object.entries(kind)[0]) || [];
  if (type !== 'axis' && type !== 'angle' && type !== 'count') {
    refuse(`the input ${name}`, '"button", "axis", "angle", { axis }, { angle } or { count }', kind);
  }
  const bits = checkInteger(`the bits of ${name}`, size, type === 'count' ? 1 : 2, 24);
  const half = 2 ** (bits - 1);
  const signed = (raw: number) => (raw >= half ? raw - 2 * half : raw);
  if (type === 'count') return { bits, encode: (value) => checkInteger(name, value, 0, 2 * half - 1), decode: Number };
  if (type === 'angle') {
    return {
      bits,
      encode: (value) => Math.round((checkFinite(name, value) / Math.PI) * half),
      decode: (raw) => (signed(raw) / half) * Math.PI,
    };
  }
  return {
    bits,
    encode: (value) => Math.round(Math.max(-1, Math.min(1, checkFinite(name, value))) * (half - 1)),
    decode: (raw) => Math.max(-1, signed(raw) / (half - 1)),
  };
}
