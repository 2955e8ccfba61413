// Arcade's colliders name sprites, groups, layers and arrays of any of these. Here they become pairs of plain sets.
import { type Body, type Collider, categoriesMeet, type Filtered, type Layer } from './arcade.js';
import { Party } from './party.js';
import type { Twin } from './twin.js';

/** A collider's callbacks get one of `first`, then one of `second` or a tile. */
export interface Rule {
  readonly collider: Collider;
  readonly first: Party;
  readonly second: Party | Layer;
}

interface Operand extends Filtered {
  body?: Body | null;
  isBody?: boolean;
  isTilemap?: boolean;
  isParent?: boolean;
  physicsType?: number;
  getChildren(): Operand[];
}

export const isParty = (side: Party | Layer): side is Party => side instanceof Party;

/** Reads the colliders of one step. Those that name the same thing share its parties. */
export function readRules(colliders: readonly Collider[], twins: ReadonlyMap<Body, Twin>): Rule[] {
  const known = new Map<unknown, (Party | Layer)[]>();

  function enrol(body: Body, party: Party): void {
    const twin = twins.get(body);
    if (twin) party.add(twin);
  }

  function collect(operand: Operand | Operand[] | null, loose: Party, sides: (Party | Layer)[]): void {
    if (!operand) return;
    if (Array.isArray(operand)) {
      for (const item of operand) {
        // Most are sprites, which need no call each.
        if (item?.body) enrol(item.body, loose);
        else collect(item, loose, sides);
      }
    } else if (operand.body || operand.isBody) enrol(operand.body ?? (operand as unknown as Body), loose);
    else if (operand.isTilemap) {
      const layer = operand as unknown as Layer;
      if (layer.layer) sides.push(layer);
    } else if (operand.isParent && 'children' in operand && operand.children) {
      const party = operand.physicsType === undefined ? undefined : new Party(operand);
      collect(operand.getChildren(), party ?? loose, sides);
      if (party?.twins.length) sides.push(party);
    }
  }

  function sidesOf(operand: unknown): (Party | Layer)[] {
    let sides = known.get(operand);
    if (!sides) {
      const loose = new Party();
      sides = [];
      collect(operand as Operand, loose, sides);
      if (loose.twins.length > 0) sides.push(loose);
      known.set(operand, sides);
    }
    return sides;
  }

  const rules: Rule[] = [];
  for (const collider of colliders) {
    if (!collider.active) continue;
    for (const a of sidesOf(collider.object1)) {
      for (const b of sidesOf(collider.object2 ?? collider.object1)) {
        // Arcade puts a sprite before a group, and either before a tile, whichever was named first.
        const [first, second] = rankOf(a) > rankOf(b) ? [b, a] : [a, b];
        if (!isParty(first)) continue;
        const other = isParty(second) ? second.group : second;
        if (!first.group || !other || categoriesMeet(first.group, other)) rules.push({ collider, first, second });
      }
    }
  }
  return rules;
}

function rankOf(side: Party | Layer): number {
  if (!isParty(side)) return 2;
  return side.group ? 1 : 0;
}

/** Whether the categories let one of `first` meet one of `second`. */
export function mayMeet(a: Filtered, b: Filtered, second: Party): boolean {
  return categoriesMeet(a, b) && (!second.group || categoriesMeet(a, second.group));
}
