import type { Handle } from '../../runtime/handle.js';
import type { Entity } from './entity.js';
import { tellWhatIsWanted } from './events.js';
import { Hitbox, type Label } from './hitbox.js';
import type { BoxStore } from './store.js';
import type { TileLayer } from './tile-layer.js';

/** Which handles were live, and where. Checkpoints share one until something is added or removed. */
export interface Census {
  readonly roster: readonly Handle[];
  readonly slots: readonly number[];
  readonly entities: readonly Entity[];
  readonly layers: readonly TileLayer[];
  /** What a restore may since have changed: for each hitbox of the roster, and for each layer. */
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
    owners: hitboxes.map((hitbox) => hitbox.entity),
    labels: hitboxes.map((hitbox) => hitbox.label),
    types: store.layers.map((layer) => layer.shownTypes),
  };
}

/** For a rewind, while the table of handles is being rebuilt. */
export function reinstate(store: BoxStore, { roster, slots, entities, layers, owners, labels, types }: Census): void {
  for (let i = 0, hitbox = 0; i < roster.length; i++) {
    const handle = roster[i];
    handle.slot = slots[i];
    if (!(handle instanceof Hitbox)) continue;
    (handle as { entity: Entity }).entity = owners[hitbox];
    handle.label = labels[hitbox++];
  }
  for (let i = 0; i < entities.length; i++) entities[i].slot = store.bodyAt(i);
  for (let i = 0; i < layers.length; i++) layers[i].shownTypes = types[i];
  store.repopulate(entities.slice(), layers, roster.length - entities.length - layers.length);
  if (store.listeners) for (const entity of entities) tellWhatIsWanted(entity);
}
