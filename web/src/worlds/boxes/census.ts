import type { Handle } from '../../runtime/handle.js';
import type { Entity } from './entity.js';
import { Hitbox, type Label } from './hitbox.js';
import type { BoxStore } from './store.js';
import type { TileLayer } from './tile-layer.js';

/** Which handles were live, and where. Checkpoints share one until something is added or removed. */
export interface Census {
  readonly roster: readonly Handle[];
  readonly slots: readonly number[];
  readonly entities: readonly Entity[];
  readonly layers: readonly TileLayer[];
  readonly hitboxes: readonly Hitbox[];
  /** What a restore may since have changed: for each hitbox, and for each layer. */
  readonly owners: readonly Entity[];
  readonly labels: readonly Label[];
  readonly types: readonly TileLayer['shownTypes'][];
}

/** The gaps must be closed. */
export function takeCensus(store: BoxStore, last: Census | undefined): Census {
  const roster = store.world.handles.roster();
  if (last?.roster === roster) return last;
  const hitboxes = roster.filter((handle) => handle instanceof Hitbox);
  return {
    roster,
    slots: roster.map((handle) => handle.slot),
    entities: store.entities.slice(),
    layers: store.layers,
    hitboxes,
    owners: hitboxes.map((hitbox) => hitbox.entity),
    labels: hitboxes.map((hitbox) => hitbox.label),
    types: store.layers.map((layer) => layer.shownTypes),
  };
}

/** For a rewind, while the table of handles is being rebuilt. */
export function reinstate(store: BoxStore, census: Census): void {
  const { roster, slots, entities, layers, hitboxes, owners, labels, types } = census;
  for (let i = 0; i < roster.length; i++) roster[i].slot = slots[i];
  for (let i = 0; i < hitboxes.length; i++) {
    (hitboxes[i] as { entity: Entity }).entity = owners[i];
    hitboxes[i].label = labels[i];
  }
  for (let i = 0; i < entities.length; i++) entities[i].slot = store.bodyAt(i);
  for (let i = 0; i < layers.length; i++) layers[i].shownTypes = types[i];
  store.repopulate(entities.slice(), layers, hitboxes);
}
