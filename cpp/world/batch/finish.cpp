#include "world/batch/batch.h"
#include "world/batch/crowd.h"
#include "world/contacts/contacts.h"

// What batched entities touch, from the pairs that are near each other.
namespace carom::world {
namespace {

void touch_members(World& world) {
  BatchScratch& scratch = world.batch;
  const Rect* const boxes = world.broadphase.boxes.data();
  const uint32_t* const owners = world.broadphase.owners.data();
  Mover* const movers = world.activity.movers.data();
  scratch.close_pairs.clear();
  keep_near(scratch.inner_pairs, boxes, I32x4{}, scratch.close_pairs);
  for (const Pair pair : scratch.close_pairs) {
    const uint32_t flush = ~lane_bits(gaps(boxes[pair.slot[0]], boxes[pair.slot[1]])) & 15;
    // Two sides are a corner.
    const uint32_t side = (flush & (flush - 1)) == 0 ? flush : 0;
    movers[owners[pair.slot[0]]].touching |= side;
    movers[owners[pair.slot[1]]].touching |= (side << 2 | side >> 2) & 15;
  }
}

void touch_outsiders(World& world) {
  for (const auto [slots] : world.batch.outer_pairs) {
    Mover& mover = world.activity.movers[world.broadphase.owners[slots[0]]];
    if (!has(mover, kBatched)) continue;
    const uint32_t other = world.broadphase.owners[slots[1]];
    Side side = flush_side(world.box_of(slots[0]), world.box_of(slots[1]));
    const bool is_one_way = side != kNoSide && world.state.hitboxes[slots[1]].one_way != kNoSide;
    if (is_one_way && sides_touching(world, slots[0], slots[1]) == 0) side = kNoSide;
    mover.touching |= bit(side) & 15;
    if (!has(world.state.bodies[other], kAsleep)) continue;
    if (side != kNoSide) note_sleeper(world, other, opposite(side));
    const Side before = flush_side(box_at_start(world, slots[0]), world.box_of(slots[1]));
    if (before != kNoSide && before != side) recheck(world, other);
  }
}

uint32_t touching_blocks(const World& world, uint32_t entity) {
  const Clearance clearance = clearance_of(world, entity, floors_for(sides_left(world.state.bodies[entity])));
  return clearance.is_known() ? clearance.touching() : find_touching_tiles(world, world.profiles[entity].hitbox, 0);
}

}  // namespace

void finish_batched(World& world) {
  Activity& activity = world.activity;
  touch_members(world);
  touch_outsiders(world);
  Body* const bodies = world.state.bodies.data();
  Mover* const movers = activity.movers.data();
  double* const positions = world.positions.data();
  const bool heard = (activity.heard & (bit(kSeparateEvent) - bit(kLossUpEvent))) != 0;
  uint32_t* left = activity.solids.data();
  for (const uint32_t entity : activity.solids) {
    Body& body = bodies[entity];
    Mover& mover = movers[entity];
    if (!has(mover, kBatched) || has(body, kExceptions)) [[unlikely]] {
      *left++ = entity;
      continue;
    }
    const uint32_t touching = mover.touching | (has(mover, kNearBlocks) ? touching_blocks(world, entity) : 0);
    if (heard && touching != body.touching) notify_touches(world, entity, body.touching, touching);
    body.touching = touching;
    store(positions + 2 * entity, to_doubles(load<I32x4>(body.position)) * (1.0 / kPixel));
    // It has no node, ride, path or micro-step to clear.
    store(mover.start, I32x4{});
  }
  activity.solids.resize_for_overwrite(left - activity.solids.data());
}

}  // namespace carom::world
