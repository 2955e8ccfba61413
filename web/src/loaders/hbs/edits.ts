// A parsed stadium has every field filled in, so some edits to it would have no effect. They are reported here.
import { warnOnce } from '../../runtime/warnings.js';
import { LISTS } from './fields.js';
import type { Stadium, StadiumOptions, StadiumSegment } from './stadium.js';

const CLOSE_DEGREES = 0.5;

/** The curves that came with each `curveF`, by a stadium's `warnings`, which a shallow copy of it shares. */
const knownCurves = /* @__PURE__ */ new WeakMap<object, Map<number | null, Set<number>>>();

/** Whether it came from `parseStadium` or a match, perhaps through a copy. */
export const wasParsed = (stadium: StadiumOptions): boolean => Array.isArray(stadium?.warnings);

export function rememberCurves({ segments, warnings }: Stadium): void {
  const curves = new Map<number | null, Set<number>>();
  for (const { curve, curveF } of segments) curves.set(curveF, (curves.get(curveF) ?? new Set<number>()).add(curve));
  knownCurves.set(warnings, curves);
}

function hasLostCurve({ curve, curveF }: StadiumSegment, known: Map<number | null, Set<number>> | undefined): boolean {
  if (curveF === null) return false;
  if (known) return known.get(curveF)?.has(curve) === false;
  return curve !== 0 && Math.abs((Math.atan2(1, curveF) * 360) / Math.PI - curve) > CLOSE_DEGREES;
}

function report(place: string, reason: string): void {
  warnOnce(`stadium ${place}`, () => `stadium: ${place} ${reason}`);
}

function reportLostTraits(given: StadiumOptions): void {
  const unused = new Set(Object.keys(given.traits ?? {}));
  for (const [key, fields] of Object.entries(LISTS)) {
    const parts = given[key as keyof typeof LISTS] ?? [];
    const lost = parts.findIndex((part) => part.trait && Object.keys(fields).every((field) => field in part));
    if (lost >= 0) report(`${key}[${lost}].trait`, 'has no effect, as the part has every field; set those instead');
    for (const { trait = '' } of parts) unused.delete(trait);
  }
  const [name] = unused;
  if (name) report(`traits.${name}`, 'has no effect, as parsing has filled the traits in; edit the parts instead');
}

/** `stadium` is what `given` was read as. */
export function reportLostEdits(given: StadiumOptions, stadium: Stadium): void {
  const known = given.warnings && knownCurves.get(given.warnings);
  const lost = stadium.segments.findIndex((segment) => hasLostCurve(segment, known));
  if (lost >= 0) report(`segments[${lost}].curve`, 'has no effect, as its curveF wins; set curveF to null');
  if (!wasParsed(given)) return;
  reportLostTraits(given);
  for (const warning of stadium.warnings) {
    if (!given.warnings?.includes(warning)) warnOnce(`stadium ${warning}`, () => `stadium: ${warning}`);
  }
}
