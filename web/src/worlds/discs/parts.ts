// Adds each kind of thing from values that are complete, and were checked as arguments or as a stadium.
import type { StadiumJoint, StadiumPlane, StadiumSegment, StadiumVertex } from '../../loaders/hbs/stadium.js';
import { checkStatus, core } from '../../runtime/core.js';
import { Disc, writeDisc } from './disc.js';
import { Joint } from './joint.js';
import type { DiscProperties } from './options.js';
import type { DiscStore } from './store.js';
import { Plane, Segment, Vertex, type Wall } from './walls.js';

const RADIANS_PER_DEGREE = 0.017453292519943295;
// An arc outside this range, just under 10 to 340 degrees, is straight.
const LEAST_ARC = 0.17435839227423353;
const MOST_ARC = 5.934119456780721;

export function lengthOf(x: number, y: number): number {
  // Math.hypot rounds differently from one engine to the next.
  return Math.sqrt(x * x + y * y);
}

export function addDisc(store: DiscStore, values: Partial<DiscProperties>): Disc {
  store.checkRoom('addDisc', 'discs');
  const id = store.nextId;
  checkStatus(
    store.grow(() => core._discs_add(store.address)),
    'limit',
  );
  const disc = store.admit(store.discs, new Disc(store, id, store.discs.slots.length));
  writeDisc(disc, values);
  return disc;
}

/** `add` is the core's call, which returns a Status. */
export function addWall<Kind extends Wall>(
  store: DiscStore,
  call: string,
  Kind: new (store: DiscStore, id: number, slot: number) => Kind,
  add: () => number,
): Kind {
  store.checkRoom(call, 'walls');
  const id = store.nextId;
  checkStatus(store.grow(add), 'limit');
  return store.admit(store.walls, new Kind(store, id, store.walls.slots.length));
}

export function addVertex(store: DiscStore, { x, y, bCoef, cGroup, cMask }: StadiumVertex): Vertex {
  return addWall(store, 'addVertex', Vertex, () => core.discsAddVertex(store.address, x, y, bCoef, cGroup, cMask));
}

export function addPlane(store: DiscStore, { normal: [x, y], dist, bCoef, cGroup, cMask }: StadiumPlane): Plane {
  return addWall(store, 'addPlane', Plane, () => core.discsAddPlane(store.address, x, y, dist, bCoef, cGroup, cMask));
}

export function addSegment(
  store: DiscStore,
  v0: Vertex,
  v1: Vertex,
  values: Omit<StadiumSegment, 'v0' | 'v1'>,
): Segment {
  const turn = values.curveF === null ? values.curve * RADIANS_PER_DEGREE : 0;
  const swapped = turn < 0;
  const arc = Math.abs(turn);
  // Kept so that the segment can show what it was made with.
  const curve = turn === 0 ? 0 : values.curve;
  const curveF = values.curveF ?? (arc > LEAST_ARC && arc < MOST_ARC ? core.cotangent(arc / 2) : Infinity);
  // Taken from 0, so that no bias is not -0.
  const bias = swapped ? 0 - values.bias : values.bias;
  const [from, to] = swapped ? [v1.id, v0.id] : [v0.id, v1.id];
  const { color, vis, bCoef, cGroup, cMask } = values;
  return addWall(store, 'addSegment', Segment, () =>
    core.discsAddSegment(store.address, from, to, curve, curveF, bias, color, vis, bCoef, cGroup, cMask),
  );
}

export function addJoint(store: DiscStore, d0: Disc, d1: Disc, values: Omit<StadiumJoint, 'd0' | 'd1'>): Joint {
  store.checkRoom('addJoint', 'joints');
  const { length, color } = values;
  const [least, most] = typeof length === 'number' ? [length, length] : (length ?? [0, 0]);
  const strength = values.strength === 'rigid' ? Infinity : values.strength;
  const id = store.nextId;
  const add = () => core.discsAddJoint(store.address, d0.id, d1.id, length === null, least, most, strength, color);
  checkStatus(store.grow(add), 'limit');
  const joint = store.admit(store.joints, new Joint(store, id, store.joints.slots.length));
  store.noteJoint(joint);
  return joint;
}
