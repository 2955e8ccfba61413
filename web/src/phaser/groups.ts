// Arcade says who collides by pairs, and carom by 32 groups. Bodies that collide with the same things share a group.
import type { World } from '../index.js';
import { warnOnce } from '../runtime/warnings.js';
import { categoriesMeet, type Layer } from './arcade.js';
import { BOUNDS_GROUP } from './bounds.js';
import { isParty, mayMeet, type Party, type Rule } from './rules.js';
import type { TileTwin } from './tiles.js';
import { NO_GROUP, type Twin } from './twin.js';

/** A layer keeps its group for life, so some are set aside. */
export const LAYER_GROUPS = ['layer0', 'layer1', 'layer2', 'layer3', 'layer4', 'layer5'];
const MOST_BODY_GROUPS = 23;

/** Bodies that the colliders cannot tell apart. */
interface Kind {
  readonly id: number;
  readonly twins: Twin[];
  readonly parties: readonly Party[];
  /** The kinds of those that are in one more party. */
  readonly narrower: Map<Party, Kind>;
  readonly meets: Set<Kind | string>;
  group: string;
}

function sortIntoKinds(twins: Iterable<Twin>, parties: Set<Party>): Kind[] {
  const kinds: Kind[] = [];
  const roots = new Map<number, Map<number, Kind>>();
  const kindOf = new Map<Twin, Kind>();
  const newKind = (parties: readonly Party[]): Kind => {
    kinds.push({ id: kinds.length, twins: [], parties, narrower: new Map(), meets: new Set(), group: NO_GROUP });
    return kinds[kinds.length - 1];
  };
  for (const twin of twins) {
    twin.group = NO_GROUP;
    if (twin.role === 'arcade') continue;
    const { collisionCategory, collisionMask } = twin.body;
    const byCategory = ensure(roots, collisionMask, () => new Map<number, Kind>());
    const key = 4 * collisionCategory + 2 * Number(twin.role === 'free') + Number(twin.meetsBounds);
    kindOf.set(
      twin,
      ensure(byCategory, key, () => newKind([])),
    );
  }
  for (const party of parties) {
    for (const twin of party.twins) {
      const kind = kindOf.get(twin);
      if (kind)
        kindOf.set(
          twin,
          ensure(kind.narrower, party, () => newKind([...kind.parties, party])),
        );
    }
  }
  for (const [twin, kind] of kindOf) kind.twins.push(twin);
  return kinds.filter((kind) => kind.twins.length > 0);
}

function ensure<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

function link(kinds: readonly Kind[], rules: readonly Rule[], layers: ReadonlyMap<Layer, TileTwin>): void {
  const members = new Map<Party, Kind[]>();
  for (const kind of kinds) {
    if (kind.twins[0].meetsBounds) kind.meets.add(BOUNDS_GROUP);
    for (const party of kind.parties) ensure(members, party, () => []).push(kind);
  }
  for (const { collider, first, second } of rules) {
    for (const kind of members.get(first) ?? []) {
      const [{ body, role }] = kind.twins;
      if (!isParty(second)) {
        const tiles = collider.processCallback ? undefined : layers.get(second);
        if (tiles && role === 'free' && categoriesMeet(body, second)) kind.meets.add(tiles.group);
        continue;
      }
      for (const other of members.get(second) ?? []) {
        const [twin] = other.twins;
        if ((role !== 'free' && twin.role !== 'free') || !mayMeet(body, twin.body, second)) continue;
        kind.meets.add(other);
        other.meets.add(kind);
      }
    }
  }
}

export class Groups {
  /** What each group was last told to list. */
  readonly #listed = new Map<string, string>();

  constructor(private readonly world: World) {
    world.defineGroup(NO_GROUP, { with: [] });
    const bodies = Array.from({ length: MOST_BODY_GROUPS }, (_, i) => `bodies${i}`);
    for (const name of [BOUNDS_GROUP, ...LAYER_GROUPS]) world.defineGroup(name, { with: bodies });
  }

  /** Gives each twin the group in which it blocks just what `rules` say. */
  assign(twins: Iterable<Twin>, rules: readonly Rule[], layers: ReadonlyMap<Layer, TileTwin>): void {
    const parties = new Set(rules.flatMap(({ first, second }) => (isParty(second) ? [first, second] : [first])));
    const kinds = sortIntoKinds(twins, parties);
    link(kinds, rules, layers);

    const founders = new Map<string, Kind>();
    for (const kind of kinds) {
      if (kind.meets.size === 0) continue;
      const key = Array.from(kind.meets, (other) => (typeof other === 'string' ? other : other.id))
        .sort()
        .join();
      if (!founders.has(key) && founders.size < MOST_BODY_GROUPS) {
        kind.group = `bodies${founders.size}`;
        founders.set(key, kind);
      }
      kind.group = founders.get(key)?.group ?? NO_GROUP;
      for (const twin of kind.twins) twin.group = kind.group;
      if (kind.group !== NO_GROUP) continue;
      for (const twin of kind.twins) twin.role = 'arcade';
      warnOnce(
        'phaser groups',
        () => `Bodies collide in over ${MOST_BODY_GROUPS} different ways; Arcade separates the rest`,
      );
    }
    for (const { group, meets } of founders.values()) {
      const listed = [...new Set(Array.from(meets, (other) => (typeof other === 'string' ? other : other.group)))];
      if (this.#listed.get(group) === listed.join()) continue;
      this.#listed.set(group, listed.join());
      this.world.defineGroup(group, { with: listed });
    }
  }
}
