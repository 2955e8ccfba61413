// The contract with cpp/bindings/boxes.cpp. A place "in words" is an index into `heap.i32`.
import { heap } from '../../runtime/heap.js';

import { ArrayField, type Part } from './offsets.js';

export * from './offsets.js';

type Edges = [left: number, top: number, right: number, bottom: number];
type Filter = [groups: number, ignored: number];

declare module '../../runtime/core.js' {
  interface Core {
    _boxStep(world: number): void;
    _boxSettle(world: number): void;
    _boxCompact(world: number): number;
    _boxAddEntity(
      world: number,
      ...entity: [x: number, y: number, mass: number, options: number, w: number, h: number, group: number]
    ): number;
    _boxRemoveEntity(world: number, entity: number): void;
    _boxTouching(world: number, entity: number): number;
    _boxGetVelocities(world: number, fills: number): void;
    _boxSetVelocities(world: number): number;
    _boxPlaceShape(world: number, shape: number, x: number, y: number): number;
    _boxQueryBox(world: number, ...rectAndFilter: [...Edges, ...Filter]): number;
    _boxQueryShape(world: number, ...filter: Filter): number;
    _boxCastBox(world: number, ...cast: [...Edges, dx: number, dy: number, ...Filter, findsAll: number]): number;
    _boxCastShape(world: number, dx: number, dy: number, ...filter: Filter): number;
    _boxNearest(world: number, x: number, y: number, reach: number, ...filter: Filter): number;
    boxCreate(): number;
    boxDestroy(world: number): void;
    boxInit(world: number, gravityX: number, gravityY: number): void;
    boxAddressOf(world: number, part: Part): number;
    boxStagedRecord(): number;
    boxStagedShape(): number;
    boxSetGravity(world: number, x: number, y: number): void;
    boxDefineGroup(world: number, group: number, physical: boolean, withGroups: number, overlaps: number): number;
    boxRetractOverlap(world: number, hitboxId: number, otherHitboxId: number): void;
    boxTeleport(world: number, entity: number, x: number, y: number): number;
    boxSetMass(world: number, entity: number, mass: number): number;
    boxSetTurn(world: number, entity: number, angle: number, spin: number): number;
    boxAttach(world: number, child: number, parent: number, x: number, y: number): number;
    boxDetach(world: number, child: number): void;
    boxAddJoint(world: number, wanted: number): void;
    boxSetJoint(world: number, joint: number, wanted: number): void;
    boxRemoveJoint(world: number, joint: number): void;
    boxRootOf(world: number, entity: number): number;
    boxAttachmentOf(world: number, entity: number): number;
    boxSetOptions(world: number, entity: number, options: number): number;
    boxSetTraits(world: number, entity: number, traits: number): void;
    boxGravityScale(world: number, entity: number): number;
    boxIgnore(world: number, entity: number, other: number, ignored: boolean): void;
    boxFindContacts(world: number, entity: number): void;
    boxFindGround(world: number, entity: number): void;
    boxMoveBy(world: number, entity: number, dx: number, dy: number): void;
    boxFits(world: number, entity: number, rect: number): boolean;
    boxInTile(world: number, entity: number, tile: number): boolean;
    boxDropThrough(world: number, entity: number): void;
    boxAddHitbox(world: number, entity: number, wanted: number, slotOut: number, shape: number): number;
    boxSetHitbox(world: number, hitbox: number, wanted: number, shape: number): number;
    boxRemoveHitbox(world: number, hitbox: number): void;
    boxOpenLayer(world: number, wanted: number): number;
    boxFinishLayer(world: number): void;
    boxDropLayer(world: number, layer: number): void;
    boxChangeTile(world: number, layer: number, column: number, row: number, tile: number): void;
    boxProbe(world: number, layer: number, rect: number): number;
    boxDistanceTo(world: number, hitbox: number, x: number, y: number): number;
    boxCreateCheckpoint(): number;
    boxDestroyCheckpoint(checkpoint: number): void;
    boxSave(world: number, checkpoint: number): void;
    boxRewind(world: number, checkpoint: number): void;
    boxChecksum(world: number): number;
    boxSnapshot(world: number): number;
    boxReleaseSnapshot(world: number): void;
    boxDecode(world: number, groupCount: number, nameCount: number, format: number): number;
    boxAdopt(world: number, decoded: number): void;
  }
}

/** Where the items of the `Array` at this place start. Ask again after a call, which may move them. */
export function itemsOf(array: number): number {
  return heap.i32[array + ArrayField.Items] >> 2;
}

export function sizeOf(array: number): number {
  return heap.i32[array + ArrayField.Size];
}

/** The words of a record, all 0. */
export function blankRecord(words: number): number[] {
  return new Array<number>(words).fill(0);
}

/** Reads each item of the `Array` at this place. */
export function mapItems<T>(array: number, words: number, read: (at: number, index: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0, count = sizeOf(array); i < count; i++) items.push(read(itemsOf(array) + i * words, i));
  return items;
}
