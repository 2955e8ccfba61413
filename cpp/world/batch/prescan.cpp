#include "world/batch/crowd.h"

namespace carom::world {
namespace {

// Passing pushes on in no order takes a sweep for each box of the longest chain. After so many, sorting is quicker.
constexpr uint32_t kMostUnsortedSweeps = 8;

inline int32_t reach_of(const Prescan& prescan, Way way) { return min(prescan.wanted[way], prescan.limit[way]); }

inline bool is_pushed_too_far(const Prescan& prescan, Way way) {
  return prescan.wanted[way] > prescan.limit[way] && prescan.room[way] == kFar;
}

void leave_to_look(Prescan& prescan) {
  prescan.limit[0] = prescan.limit[1] = -1;
  prescan.room[0] = prescan.room[1] = kFar;
}

void meet_wall(World& world, uint32_t entity, Side side, int32_t distance) {
  Prescan& prescan = world.motion.prescans[entity];
  const Way way = side / 2;
  if (distance > prescan.limit[way]) return;
  prescan.room[way] = prescan.limit[way] = distance;
  if (axis_of(side) == kX && (world.profiles[entity].habits & kSteps) != 0) leave_to_look(prescan);
}

// Lists in `hindered` those that are not batched or are near blocks.
void start_prescans(World& world, Axis axis) {
  BatchScratch& scratch = world.batch;
  const Body* const bodies = world.state.bodies.data();
  const Mover* const movers = world.activity.movers.data();
  const Profile* const profiles = world.profiles.data();
  const Rect* const boxes = world.broadphase.boxes.data();
  const Rect* const regions = world.broadphase.regions.data();
  Prescan* const prescans = world.motion.prescans.data();
  scratch.hindered.reserve(scratch.crowd.size() + 1);
  uint32_t* hindered = scratch.hindered.data();
  for (const uint32_t entity : scratch.crowd) {
    const int32_t velocity = bodies[entity].velocity[axis];
    const int32_t run = abs(bodies[entity].remainder[axis] + velocity) >> 8;
    const uint32_t hitbox = profiles[entity].hitbox;
    prescans[entity] = {
        {run | ~(velocity >> 31), run | ~(-velocity >> 31)},
        {boxes[hitbox][axis] - regions[hitbox][axis], regions[hitbox][axis + 2] - boxes[hitbox][axis + 2]},
        {kFar, kFar},
        entity,
        kNone};
    *hindered = entity;
    hindered += (movers[entity].status & (kBatched | kNearBlocks)) != kBatched ? 1 : 0;
  }
  scratch.hindered.resize_for_overwrite(hindered - scratch.hindered.data());
}

void meet_tiles(World& world, Axis axis) {
  for (const uint32_t entity : world.batch.hindered) {
    Prescan& prescan = world.motion.prescans[entity];
    if (!has(world.activity.movers[entity], kBatched)) leave_to_look(prescan);
    const Rect& box = world.box_of(world.profiles[entity].hitbox);
    for (Side side = axis; side < 4 && prescan.limit[side / 2] >= 0; side += 2) {
      const uint32_t kinds = side == kDown ? kBlockCell | kLedgeCell : kBlockCell;
      meet_wall(world, entity, side,
                world.tiles.occupancy.distance_to_block(box, side, prescan.limit[side / 2], kinds));
    }
  }
}

void meet_outsiders(World& world, Axis axis) {
  for (const auto [slots] : world.batch.outer_pairs) {
    const Rect& box = world.box_of(slots[0]);
    const Rect& theirs = world.box_of(slots[1]);
    // A push may go on through two corners.
    const int32_t across = shared(box, theirs, 1 - axis);
    if (across < -1) continue;
    const uint32_t entity = world.broadphase.owners[slots[0]];
    const uint32_t other = world.broadphase.owners[slots[1]];
    world.batch.hindered.push(entity);
    if (!is_wall(world.state.bodies[other]) || (world.profiles[other].habits & kBounces) != 0) {
      leave_to_look(world.motion.prescans[entity]);
      continue;
    }
    for (Side side = axis; side < 4 && across > 0; side += 2) {
      if (gap(box, theirs, side) >= 0) meet_wall(world, entity, side, gap(box, theirs, side));
    }
  }
}

void find_facing(World& world, Axis axis) {
  BatchScratch& scratch = world.batch;
  // Across the axis they must overlap, which is a margin of -1.
  const I32x4 margin = axis == kX ? I32x4{kFar, -1, kFar, -1} : I32x4{-1, kFar, -1, kFar};
  scratch.close_pairs.clear();
  keep_near(scratch.inner_pairs, world.broadphase.boxes.data(), margin, scratch.close_pairs);
  scratch.facing.reserve(scratch.close_pairs.size() + 1);
  const Rect* const boxes = world.broadphase.boxes.data();
  const uint32_t* const owners = world.broadphase.owners.data();
  Facing* facing = scratch.facing.data();
  for (const Pair pair : scratch.close_pairs) {
    const auto [a, b] = pair.slot;
    const int32_t forward = boxes[b][axis] - boxes[a][axis + 2];
    const int32_t distance = max(forward, boxes[a][axis] - boxes[b][axis + 2]);
    const uint32_t swap = (owners[a] ^ owners[b]) & forward >> 31;
    *facing = {{owners[a] ^ swap, owners[b] ^ swap}, distance, kNone};
    facing += distance >= 0 ? 1 : 0;
  }
  scratch.facing.resize_for_overwrite(facing - scratch.facing.data());
}

// Returns whether that raised anything.
inline uint32_t push_across(Prescan* prescans, const Facing& facing, Way way) {
  int32_t& wanted = prescans[facing.entity[way]].wanted[way];
  const int32_t pushed = reach_of(prescans[facing.entity[1 - way]], way) - facing.gap;
  const bool raised = pushed > wanted;
  wanted = max(wanted, pushed);
  return raised ? 1 : 0;
}

void pass_pushes_on(World& world, Axis axis) {
  BatchScratch& scratch = world.batch;
  Prescan* const prescans = world.motion.prescans.data();
  if (scratch.facing.empty()) return;
  for (uint32_t sweep = 0; sweep < kMostUnsortedSweeps; ++sweep) {
    uint32_t raised = 0;
    // Back and forth, since any one order is the worst for some chains.
    const int32_t step = sweep % 2 == 0 ? 1 : -1;
    const Facing* facing = sweep % 2 == 0 ? scratch.facing.begin() : scratch.facing.end() - 1;
    for (uint32_t left = scratch.facing.size(); left > 0; --left, facing += left > 0 ? step : 0)
      raised += push_across(prescans, *facing, 0) | push_across(prescans, *facing, 1);
    if (raised == 0) return;
    if (sweep > 0 && 3 * raised > scratch.facing.size()) break;
  }
  scratch.order.resize_for_overwrite(scratch.facing.size());
  for (uint32_t i = 0; i < scratch.facing.size(); ++i) {
    // No member is as thin as this rounds away.
    const int32_t edge = world.box_of(world.profiles[scratch.facing[i].entity[0]].hitbox)[axis + 2];
    scratch.order[i] = {static_cast<uint32_t>(edge + kWorldEdge) / kSliver, i};
  }
  radix_sort(scratch.order, scratch.spare_order);
  scratch.sorted_facing.resize_for_overwrite(scratch.facing.size());
  for (uint32_t i = 0; i < scratch.facing.size(); ++i) scratch.sorted_facing[i] = scratch.facing[scratch.order[i].item];
  scratch.facing.swap(scratch.sorted_facing);
  for (const Facing& facing : scratch.facing) push_across(prescans, facing, 1);
  for (uint32_t i = scratch.facing.size(); i-- > 0;) push_across(prescans, scratch.facing[i], 0);
}

void keep_separations(World& world, Axis axis) {
  Array<Facing>& facing = world.batch.facing;
  const Prescan* const prescans = world.motion.prescans.data();
  Facing* kept = facing.data();
  for (const Facing each : facing) {
    const int32_t forward = reach_of(prescans[each.entity[0]], 1);
    const int32_t backward = reach_of(prescans[each.entity[1]], 0);
    // Pushed beyond what it knows of, it has to look.
    for (Way way = 0; way < 2; ++way) {
      if (is_pushed_too_far(prescans[each.entity[way]], way)) [[unlikely]]
        enlist(world, each.entity[way], axis);
    }
    *kept = each;
    kept += each.gap <= max(max(forward, backward), forward + backward) ? 1 : 0;
  }
  facing.resize_for_overwrite(kept - facing.data());
}

}  // namespace

void prescan_crowd(World& world, Axis axis) {
  start_prescans(world, axis);
  meet_tiles(world, axis);
  meet_outsiders(world, axis);
  find_facing(world, axis);
  pass_pushes_on(world, axis);
  keep_separations(world, axis);
  for (const uint32_t entity : world.batch.hindered) {
    const Prescan& prescan = world.motion.prescans[entity];
    if (is_pushed_too_far(prescan, 0) || is_pushed_too_far(prescan, 1)) enlist(world, entity, axis);
  }
}

}  // namespace carom::world
