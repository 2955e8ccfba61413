#include "world/batch/crowd.h"
#include "world/contacts/contacts.h"

namespace carom::world {
namespace {

constexpr uint32_t kColumns = 256;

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
template <Axis kAxis>
void start_prescans(World& world) {
  BatchScratch& scratch = world.batch;
  const Body* const bodies = world.state.bodies.data();
  const Mover* const movers = world.activity.movers.data();
  const Profile* const profiles = world.profiles.data();
  const Rect* const boxes = world.broadphase.boxes.data();
  const Rect* const regions = world.broadphase.regions.data();
  Prescan* const prescans = world.motion.prescans.data();
  scratch.hindered.reserve(scratch.crowd.size() + 1);
  uint32_t* hindered = scratch.hindered.data();
  const I32x4 ways = opaque(I32x4{-1, 1, 0, 0});
  const I32x4 far = opaque(I32x4{kFar, kFar, 0, -1});
  for (const uint32_t entity : scratch.crowd) {
    const int32_t velocity = bodies[entity].velocity[kAxis];
    const int32_t run = abs(bodies[entity].remainder[kAxis] + velocity) >> 8;
    const uint32_t hitbox = profiles[entity].hitbox;
    const I32x4 cover = lane_abs(boxes[hitbox].lanes() - regions[hitbox].lanes());
    const I32x4 wanted = splat(run) | (splat(velocity) * ways <= 0);
    store(prescans[entity].wanted, __builtin_shufflevector(wanted, cover, 0, 1, 4 + kAxis, 6 + kAxis));
    store(prescans[entity].room, far);
    prescans[entity].parent = entity;
    *hindered = entity;
    hindered += (movers[entity].status & (kBatched | kNearBlocks)) != kBatched ? 1 : 0;
  }
  scratch.hindered.resize_for_overwrite(hindered - scratch.hindered.data());
}

void meet_tiles(World& world, Axis axis) {
  for (const uint32_t entity : world.batch.hindered) {
    Prescan& prescan = world.motion.prescans[entity];
    if (!has(world.activity.movers[entity], kBatched)) {
      leave_to_look(prescan);
      continue;
    }
    const Clearance clearance = clearance_of(world, entity);
    for (Side side = axis; side < 4; side += 2) {
      prescan.limit[side / 2] = min(prescan.limit[side / 2], clearance.sight[side]);
      meet_wall(world, entity, side, clearance.room[side]);
    }
    if (!clearance.is_known()) leave_to_look(prescan);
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
    const bool is_two_way = world.state.hitboxes[slots[1]].one_way == kNoSide;
    for (Side side = axis; side < 4 && across > 0; side += 2) {
      if (gap(box, theirs, side) >= 0 && (is_two_way || stops(world, slots[0], slots[1], side)))
        meet_wall(world, entity, side, gap(box, theirs, side));
    }
  }
}

// Sorted into columns about as wide as a member, which wrap around. So nearly every chain is in order.
void find_facing(World& world, Axis axis) {
  BatchScratch& scratch = world.batch;
  // Across the axis they must overlap, which is a margin of -1.
  const I32x4 margin = axis == kX ? I32x4{kFar, -1, kFar, -1} : I32x4{-1, kFar, -1, kFar};
  scratch.close_pairs.clear();
  keep_near(scratch.inner_pairs, world.broadphase.boxes.data(), margin, scratch.close_pairs);
  scratch.facing.resize_for_overwrite(scratch.close_pairs.size());
  scratch.sorted_facing.resize_for_overwrite(scratch.close_pairs.size());
  if (scratch.facing.empty()) return;
  const int32_t* const edges = &world.broadphase.boxes.data()->edge[axis];
  const uint32_t* const owners = world.broadphase.owners.data();
  const uint32_t shift = scratch.column_shift;
  uint32_t starts[kColumns] = {};
  Facing* facing = scratch.facing.data();
  for (const Pair pair : scratch.close_pairs) {
    const auto [a, b] = pair.slot;
    const uint32_t swap = (a ^ b) & (edges[4 * b] - edges[4 * a]) >> 31;
    const int32_t front = edges[4 * (a ^ swap) + 2];
    const uint32_t column = static_cast<uint32_t>(front >> shift) % kColumns;
    // Two that overlap do not block each other.
    *facing++ = {{owners[a ^ swap], owners[b ^ swap]},
                 static_cast<int32_t>(min<uint32_t>(edges[4 * (b ^ swap)] - front, kFar)),
                 column};
    ++starts[column];
  }
  I32x4 total{};
  for (uint32_t at = 0; at < kColumns; at += 4) {
    I32x4 four = load<I32x4>(starts + at);
    four += __builtin_shufflevector(I32x4{}, four, 3, 4, 5, 6);
    four += __builtin_shufflevector(I32x4{}, four, 2, 3, 4, 5);
    store(starts + at, total + four);
    total += __builtin_shufflevector(four, four, 3, 3, 3, 3);
  }
  Facing* const sorted = scratch.sorted_facing.data();
  for (const Facing each : scratch.facing) sorted[--starts[each.next]] = each;
}

inline void push_across(Prescan* prescans, const Facing& facing, Way way) {
  int32_t& wanted = prescans[facing.entity[way]].wanted[way];
  wanted = max(wanted, reach_of(prescans[facing.entity[1 - way]], way) - facing.gap);
}

// Passes each push on, and keeps the pairs whose gaps may close. Returns false if some push has yet to be passed on.
bool keep_separations(World& world, bool& any_too_far) {
  BatchScratch& scratch = world.batch;
  Prescan* const prescans = world.motion.prescans.data();
  const Facing* const first = scratch.sorted_facing.begin();
  const Facing* const last = scratch.sorted_facing.end();
  for (const Facing* facing = first; facing != last; ++facing) push_across(prescans, *facing, 1);
  for (const Facing* facing = last; facing != first;) push_across(prescans, *--facing, 0);
  Facing* kept = scratch.facing.data();
  I32x4 unpassed{};
  I32x4 spare{};
  for (const Facing* facing = first; facing != last; ++facing) {
    const Facing each = *facing;
    // Each is `wanted` and then `limit`.
    const I32x4 behind = load<I32x4>(&prescans[each.entity[0]]);
    const I32x4 ahead = load<I32x4>(&prescans[each.entity[1]]);
    const I32x4 wanted = __builtin_shufflevector(behind, ahead, 1, 4, 5, 0);
    const I32x4 limits = __builtin_shufflevector(behind, ahead, 3, 6, 7, 2);
    const I32x4 reach = lane_min(wanted, limits);
    unpassed |= __builtin_shufflevector(wanted, wanted, 2, 3, 2, 3) - (reach - each.gap);
    // A limit below 0 is that of a member that looks for itself, and is listed already.
    spare |= (limits - wanted) & (limits >= 0);
    *kept = each;
    kept += each.gap <= max(max(reach[0], reach[1]), reach[0] + reach[1]) ? 1 : 0;
  }
  scratch.facing.resize_for_overwrite(kept - scratch.facing.data());
  any_too_far = lane_bits(spare) != 0;
  return (lane_bits(unpassed) & 3) == 0;
}

}  // namespace

void prescan_crowd(World& world, Axis axis) {
  (axis == kX ? start_prescans<kX> : start_prescans<kY>)(world);
  meet_tiles(world, axis);
  meet_outsiders(world, axis);
  find_facing(world, axis);
  bool any_too_far = false;
  while (!keep_separations(world, any_too_far)) {
  }
  // Those that want to go beyond what they know of have to look.
  Prescan* const prescans = world.motion.prescans.data();
  const auto enlist_if_too_far = [&](uint32_t entity) {
    if (is_pushed_too_far(prescans[entity], 0) || is_pushed_too_far(prescans[entity], 1)) enlist(world, entity, axis);
  };
  for (const uint32_t entity : world.batch.hindered) enlist_if_too_far(entity);
  for (uint32_t i = 0; any_too_far && i < world.batch.facing.size(); ++i) {
    for (const uint32_t entity : world.batch.facing[i].entity) enlist_if_too_far(entity);
  }
}

}  // namespace carom::world
