// What JavaScript adds to the core's snapshot: names.
import { checkInteger, checkObject } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import type { SnapshotContent } from '../../runtime/envelope.js';
import { type Handle, REMOVED } from '../../runtime/handle.js';
import type { Claim } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { bytesFrom, withBytes } from '../../runtime/transfer.js';
import { Entity } from './entity.js';
import { BUILT_IN_GROUPS, checkGroup, type Groups, withGroup } from './groups.js';
import { Hitbox, labelOf, shapeAt } from './hitbox.js';
import { claimJoints } from './joint.js';
import { Body, HitboxField, LayerField, mapItems, OverlapField, Part, ShapeField, TriggerField } from './layout.js';
import { MOST_ID } from './limits.js';
import type { BoxStore } from './store.js';
import { TileLayer } from './tile-layer.js';
import { checkArray, checkName } from './units.js';

/** A removed layer's id; or a removed hitbox's, with its entity's id, its name and its group. */
type Departed = [id: number] | [id: number, entityId: number, name: string, group: string];

export interface Description {
  groups: Groups;
  /** The core's record of a hitbox has a place in this list. */
  names: readonly string[];
  /** What the next step's `separate` and `tileLeave` events will name. */
  departed: readonly Departed[];
}

function describeDeparted(store: BoxStore): Departed[] {
  if (store.departed.recent.length === 0) return [];
  const idsIn = (part: Part, words: number, fields: number[]): number[] =>
    mapItems(store.at[part], words, (at) => fields.map((field) => heap.i32[at + field])).flat();
  const named = new Set([
    ...idsIn(Part.Overlaps, OverlapField.Words, [OverlapField.HitboxId, OverlapField.OtherHitboxId]),
    ...idsIn(Part.Triggers, TriggerField.Words, [TriggerField.HitboxId, TriggerField.LayerId]),
  ]);
  return store.departed.recent
    .filter(({ id }) => named.has(id))
    .map((gone) => (gone instanceof Hitbox ? [gone.id, gone.entity.id, gone.name, gone.group] : [gone.id]));
}

export function encode(store: BoxStore): Pick<SnapshotContent, 'extra' | 'state'> {
  store.closeGaps();
  const names = new Map<string, number>();
  for (const handle of store.world.handles.roster()) {
    if (!(handle instanceof Hitbox)) continue;
    const place = names.get(handle.name) ?? names.size;
    names.set(handle.name, place);
    heap.i32[store.hitboxAt(handle.slot) + HitboxField.Name] = place;
  }
  const extra: Description = { groups: store.groups, names: [...names.keys()], departed: describeDeparted(store) };
  const { address } = store;
  return {
    extra,
    state: bytesFrom(
      () => core.boxSnapshot(address),
      () => core.boxReleaseSnapshot(address),
    ),
  };
}

function checkDescription(extra: unknown): Description {
  const { groups, names, departed } = checkObject('its description', extra as Description);
  const checkId = (id: unknown): number => checkInteger('an id', id, 1, MOST_ID);
  return {
    groups: checkArray('groups', groups).reduce(
      (all, group) => withGroup(all, checkGroup(checkObject('a group', group).name, group)),
      BUILT_IN_GROUPS,
    ),
    names: checkArray('names', names).map((name) => checkName('a name', name)),
    departed: checkArray('departed', departed).map((gone) =>
      checkArray('departed', gone).length === 1
        ? [checkId(gone[0])]
        : [checkId(gone[0]), checkId(gone[1]), checkName('a name', gone[2]), checkName('a group', gone[3])],
    ),
  };
}

/** Returns what `claimRestored` needs. */
export function decode(store: BoxStore, { extra, state, version }: SnapshotContent): Description {
  const description = checkDescription(extra);
  const decoded = core.boxCreate();
  try {
    const status = withBytes(state, () =>
      core.boxDecode(decoded, description.groups.length, description.names.length, version),
    );
    checkStatus(status, 'bad-argument');
    core.boxAdopt(store.address, decoded);
    store.refresh();
  } finally {
    core.boxDestroy(decoded);
  }
  return description;
}

function reviveDeparted(store: BoxStore, departed: readonly Departed[]): Handle[] {
  const live = new Map(departed.length > 0 ? store.entities.map((entity) => [entity.id, entity]) : []);
  return departed.map(([id, entityId, name = '', group = '']) => {
    if (entityId === undefined) return new TileLayer(store, id, REMOVED);
    const entity = live.get(entityId) ?? new Entity(store, entityId, REMOVED);
    live.set(entityId, entity);
    return new Hitbox(entity, id, REMOVED, { name, group });
  });
}

/** A handle that stays may now stand for something else of its kind. */
export function claimRestored(store: BoxStore, claim: Claim, { groups, names, departed }: Description): void {
  const { i32, u8 } = heap;
  const entities = mapItems(store.at[Part.Bodies], Body.Words, (body) => {
    const id = i32[body + Body.Id];
    return claim(id, 'entity', body, () => new Entity(store, id, body));
  });
  store.world.handles.entities = entities;
  // A decoded world has no free slots.
  const hitboxes = mapItems(store.at[Part.Hitboxes], HitboxField.Words, (at, slot) => {
    const id = i32[at + HitboxField.Id];
    const shape = shapeAt(store, at);
    const owner = entities[i32[at + HitboxField.Owner]];
    const holderId = shape === 0 ? owner.id : i32[shape + ShapeField.EntityId];
    const entity = holderId === owner.id ? owner : (store.find('entity', holderId) as Entity);
    const label = labelOf(names[i32[at + HitboxField.Name]], groups[u8[(at + HitboxField.Bytes) * 4]].name);
    return Object.assign(
      claim(id, 'hitbox', slot, () => new Hitbox(entity, id, slot, label)),
      { entity, label },
    );
  });
  const layers = mapItems(store.at[Part.Layers], LayerField.Words, (at, slot) => {
    const layer = claim(
      i32[at + LayerField.Id],
      'tiles',
      slot,
      () => new TileLayer(store, i32[at + LayerField.Id], slot),
    );
    layer.shownTypes = undefined;
    return layer;
  });
  claimJoints(store, claim);
  store.repopulate(entities, layers, hitboxes);
  store.resume(groups, reviveDeparted(store, departed));
}
