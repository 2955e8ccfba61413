// Arcade says who collides by pairs, and carom by 32 groups. Bodies that collide with the same things share a group.
import type { World } from '../index.js';
import { warnOnce } from '../runtime/warnings.js';
import { categoriesMeet, type Layer } from './arcade.js';
import { BOUNDS_GROUP } from './bounds.js';
import type { Membership, Party } from './party.js';
import { isParty, mayMeet, type Rule } from './rules.js';
import type { TileTwin } from './tiles.js';
import { NO_GROUP, type Twin } from './twin.js';

/** A layer keeps its group for life, so some are set aside. */
export const LAYER_GROUPS = ['layer0', 'layer1', 'layer2', 'layer3', 'layer4', 'layer5'];
const MOST_BODY_GROUPS = 23;

/** Bodies that the colliders cannot tell apart. */
export interface Kind {
  readonly id: number;
  /** Any one of them. */
  readonly sample: Twin;
  readonly parties: readonly Party[];
  readonly meets: Set<Kind | string>;
  group: string;
}

function haveSameSettings(a: Twin, b: Twin): boolean {
  return a.role === b.role && a.meetsBounds === b.meetsBounds && a.category === b.category && a.mask === b.mask;
}

/** Gives each twin its kind. Only the `blocking` parties tell kinds apart. */
function sortIntoKinds(twins: readonly Twin[], blocking: readonly Party[]): Kind[] {
  const numbers = new Map(blocking.map((party, number) => [party, number]));
  const kinds = new Map<string, Kind>();
  function kindOf(sample: Twin): Kind {
    const { role, meetsBounds, category, mask } = sample;
    const parties = sample.parties.filter((party) => numbers.has(party));
    const key = `${role} ${meetsBounds} ${category} ${mask} ${parties.map((party) => numbers.get(party))}`;
    return ensure(kinds, key, () => ({ id: kinds.size, sample, parties, meets: new Set(), group: NO_GROUP }));
  }

  // Most twins are like the one before them, and nearly all like one that has been sorted.
  const sorted = new Map<Membership, Twin[]>();
  function sort(twin: Twin): void {
    const fellows = ensure(sorted, twin.parties, () => []);
    const alike = fellows.find((other) => haveSameSettings(twin, other));
    twin.kind = alike ? alike.kind : kindOf(twin);
    if (!alike) fellows.push(twin);
  }
  let last: Twin | undefined;
  for (const twin of twins) {
    if (last?.parties === twin.parties && haveSameSettings(twin, last)) twin.kind = last.kind;
    else sort(twin);
    last = twin;
  }
  return [...kinds.values()].filter(({ sample }) => sample.role !== 'arcade');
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
    if (kind.sample.meetsBounds) kind.meets.add(BOUNDS_GROUP);
    for (const party of kind.parties) ensure(members, party, () => []).push(kind);
  }
  for (const { collider, first, second } of rules) {
    for (const kind of members.get(first) ?? []) {
      const { body, role } = kind.sample;
      if (!isParty(second)) {
        const tiles = collider.processCallback ? undefined : layers.get(second);
        if (tiles && role === 'free' && categoriesMeet(body, second)) kind.meets.add(tiles.group);
        continue;
      }
      for (const other of members.get(second) ?? []) {
        const twin = other.sample;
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

  /** Gives each twin a kind, with the group in which it blocks just what `rules` say. */
  assign(twins: readonly Twin[], rules: readonly Rule[], layers: ReadonlyMap<Layer, TileTwin>): void {
    const parties = new Set(rules.flatMap(({ first, second }) => (isParty(second) ? [first, second] : [first])));
    const kinds = sortIntoKinds(twins, [...parties]);
    link(kinds, rules, layers);

    const founders = new Map<string, Kind>();
    let anyLeftOver = false;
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
      if (kind.group !== NO_GROUP) continue;
      anyLeftOver = true;
      warnOnce(
        'phaser groups',
        () => `Bodies collide in over ${MOST_BODY_GROUPS} different ways; Arcade separates the rest`,
      );
    }
    for (const twin of anyLeftOver ? twins : []) {
      if (twin.kind?.group === NO_GROUP && twin.kind.meets.size > 0) twin.leaveToArcade();
    }
    for (const { group, meets } of founders.values()) {
      const listed = [...new Set(Array.from(meets, (other) => (typeof other === 'string' ? other : other.group)))];
      if (this.#listed.get(group) === listed.join()) continue;
      this.#listed.set(group, listed.join());
      this.world.defineGroup(group, { with: listed });
    }
  }
}
