#include "boxes/stages.h"

// Who takes its last micro-step as a member of the crowd: plain, slow entities. That follows from the state alone.
namespace carom::boxes {
namespace {

// Moving one loose box costs about as much as this many do when all are moved at once, for the steps that those last.
constexpr uint32_t kRefilesPerMove = 32;
// When all are moved at once, a loose box reaches as far ahead as its entity goes in so many quarters of a step,
constexpr int32_t kLeadQuarters = 8;
// and then as far all round as it goes in so many, since it may be pushed.
constexpr int32_t kSpreadQuarters = 8;
// A member with too many neighbours to list gets a tighter loose box once in so many steps.
constexpr uint32_t kJamSteps = 8;

struct Reach {
  I32x4 radius;    // x, y, x and y.
  uint32_t unfit;  // bit(side)
};

CAROM_INLINE I32x4 twice_low(I32x4 lanes) { return __builtin_shufflevector(lanes, lanes, 0, 1, 0, 1); }
CAROM_INLINE I32x4 twice_high(I32x4 lanes) { return __builtin_shufflevector(lanes, lanes, 2, 3, 2, 3); }
CAROM_INLINE I32x4 widened(I32x4 box, I32x4 margin) {
  return __builtin_shufflevector(box - margin, box + margin, 0, 1, 6, 7);
}

// crowd_radius() on both axes at once, but never more than the size, and 0 on an axis that is not wanted.
class Measure {
 public:
  CAROM_INLINE explicit Measure(I32x4 axes) : axes_(axes) {}

  CAROM_INLINE Reach operator()(const Body& body, I32x4 box) const {
    const I32x4 motion = load<I32x4>(body.position);
    const I32x4 goal = lane_abs(twice_high(motion) + twice_low(load_shorts(body.carry))) >> 8;
    const I32x4 size = twice_high(box) - twice_low(box);
    const I32x4 share = lane_min(size, largest_size_) * radius_per_size_ >> 16;
    return {lane_min(lane_max(goal, share), size) & axes_,
            lane_bits((size - goal) | (inner_world_ - lane_max(lane_abs(box), lane_abs(motion))))};
  }

 private:
  I32x4 axes_;
  // Made from a value that is not known, since an engine builds a literal anew at each use.
  I32x4 largest_size_ = splat(kLargestCrowdSize & axes_[kY]);
  I32x4 radius_per_size_ = splat(kRadiusPerSize & axes_[kY]);
  I32x4 inner_world_ = splat(kInnerWorld & axes_[kY]);
};

// Lists in scratch.rescans those that need new loose boxes.
// It calls nothing, so that an engine can keep its values in registers.
CAROM_NOINLINE void mark_members(BoxWorld& world, I32x4 axes) {
  Scratch& scratch = world.scratch;
  const Body* const bodies = world.state.bodies.data();
  const Mover* const movers = scratch.movers.data();
  const Rect* const boxes = world.index.boxes.data();
  const HitboxIndex::Entry* const entries = world.index.entries.data();
  uint32_t* const tallies = scratch.tallies.data();
  const Measure measure(axes);
  scratch.crowd_size = scratch.active.size();
  I32x4 widest{};
  for (const uint32_t entity : scratch.active) {
    const Body& body = bodies[entity];
    const Mover& mover = movers[entity];
    if ((((body.flags & kPlainMask) ^ kPlain) | ((mover.status & (kFast | kSupporting | kStirred)) ^ kStirred) |
         ~mover.ride) != 0) [[unlikely]] {
      tallies[entity] = 0;
      --scratch.crowd_size;
      continue;
    }
    const uint32_t hitbox = body.first_hitbox;
    const I32x4 box = boxes[hitbox].lanes();
    const Reach reach = measure(body, box);
    tallies[entity] = kMember;
    if ((reach.unfit | load<uint32_t>(mover.done)) != 0) [[unlikely]] {
      const uint32_t begun = (mover.done[kX] != 0 ? 1 : 0) | (mover.done[kY] != 0 ? 2 : 0);
      tallies[entity] = ~(reach.unfit | reach.unfit >> 2 | begun) * kMemberOnX;
    }
    widest = lane_max(widest, reach.radius);
    if (!contains(entries[hitbox].loose, to_rect(widened(box, reach.radius)))) scratch.rescans.push_reserved(entity);
  }
  scratch.near_margin = to_rect(lane_max(widest * 2, scratch.near_margin.lanes() & ~axes));
}

CAROM_NOINLINE void refile_members(BoxWorld& world, I32x4 axes) {
  HitboxIndex& index = world.index;
  const Measure measure(axes);
  index.forget_neighbours();
  for (const uint32_t entity : world.scratch.active) {
    if (world.scratch.tallies[entity] == 0) continue;
    const Body& body = world.state.bodies[entity];
    const I32x4 box = index.boxes[body.first_hitbox].lanes();
    const I32x4 most = lane_min(twice_high(box) - twice_low(box), splat(kMostLooseLead)) >> 1;
    const I32x4 quarter = twice_high(load<I32x4>(body.position)) >> 10;
    const I32x4 pace = lane_abs(quarter);
    const I32x4 spread = lane_max(pace, __builtin_shufflevector(pace, pace, 1, 0, 3, 2)) * kSpreadQuarters;
    const I32x4 lead = lane_min(lane_max(quarter * kLeadQuarters, -most), most);
    const I32x4 margin = measure(body, box).radius + lane_min(spread, most);
    index.file(body.first_hitbox, to_rect(widened(hull(to_rect(box), to_rect(box + lead)).lanes(), margin)));
  }
}

}  // namespace

void admit_crowd(BoxWorld& world, Axis first_axis) {
  Scratch& scratch = world.scratch;
  const I32x4 axes = first_axis == kX ? splat(-1) : I32x4{0, -1, 0, -1};
  scratch.rescans.clear();
  scratch.rescans.reserve(scratch.active.size() + 1);
  mark_members(world, axes);
  const uint32_t refile_cost = scratch.crowd_size + 4 * world.index.list_count();
  if (scratch.rescans.size() * kRefilesPerMove > refile_cost && is_busy(world, scratch.crowd_size) &&
      !world.index.pair_list.has_given_up()) {
    refile_members(world, axes);
  } else {
    for (uint32_t i = world.state.tick % kJamSteps; i < scratch.active.size(); i += kJamSteps) {
      const uint32_t entity = scratch.active[i];
      if (scratch.tallies[entity] != 0 && world.index.is_jammed(world.state.bodies[entity].first_hitbox))
        scratch.rescans.push(entity);
    }
    for (const uint32_t entity : scratch.rescans) {
      const Body& body = world.state.bodies[entity];
      const I32x4 box = world.box_of(body.first_hitbox).lanes();
      loosen(world, body.first_hitbox, to_rect(widened(box, Measure(axes)(body, box).radius)));
    }
  }
  find_near_pairs(world, kMember, scratch.crowd_size);
}

}  // namespace carom::boxes
