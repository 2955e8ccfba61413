#include "world/batch/block_grid.h"
#include "world/stages.h"

// Who takes its last micro-step as a member of the crowd: plain, slow entities. That follows from the state alone.
namespace carom::world {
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

inline I32x4 twice_low(I32x4 lanes) { return __builtin_shufflevector(lanes, lanes, 0, 1, 0, 1); }
inline I32x4 twice_high(I32x4 lanes) { return __builtin_shufflevector(lanes, lanes, 2, 3, 2, 3); }

// crowd_radius() on both axes at once, but never more than the size, and 0 on an axis that is not wanted.
class Measure {
 public:
  explicit Measure(I32x4 axes) : axes_(axes) {}

  Reach operator()(const Body& body, I32x4 box) const {
    const I32x4 motion = load<I32x4>(body.position);
    const I32x4 goal = lane_abs(twice_high(motion) + twice_low(load_shorts(body.remainder))) >> 8;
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

// Returns how many are members. Lists in scratch.rescans those that need new loose boxes.
// It calls nothing, so that an engine can keep its values in registers.
uint32_t mark_members(World& world, const Array<uint32_t>& entities, I32x4 axes) {
  Scratch& scratch = world.scratch;
  const Body* const bodies = world.state.bodies.data();
  const Mover* const movers = scratch.movers.data();
  const Rect* const boxes = world.index.boxes.data();
  const BroadPhase::Entry* const entries = world.index.entries.data();
  uint32_t* const tallies = scratch.tallies.data();
  const Measure measure(axes);
  uint32_t members = entities.size();
  I32x4 widest{};
  for (const uint32_t entity : entities) {
    const Body& body = bodies[entity];
    const Mover& mover = movers[entity];
    if ((((body.flags & kPlainMask) ^ kPlain) | ((mover.status & (kFast | kSupporting | kStirred)) ^ kStirred) |
         ~mover.ride) != 0) [[unlikely]] {
      tallies[entity] = 0;
      --members;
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
    if (!contains(entries[hitbox].loose, grown(to_rect(box), reach.radius))) scratch.rescans.push_reserved(entity);
  }
  scratch.near_margin = to_rect(lane_max(widest * 2, scratch.near_margin.lanes()));
  return members;
}

// Marks all for which limit_members() could find something on either axis, or that could end up touching a tile.
void mark_near_tiles(World& world, const Array<uint32_t>& entities) {
  const int32_t reach = max(world.scratch.near_margin[kX], world.scratch.near_margin[kY]) / 2 + 1;
  for (const uint32_t entity : entities) {
    uint32_t& tally = world.scratch.tallies[entity];
    if (tally == 0) continue;
    const uint32_t hitbox = world.state.bodies[entity].first_hitbox;
    const Rect& box = world.box_of(hitbox);
    const LayerGrid* grid = nullptr;
    const bool clear = find_only_grid(world.tiles, blockers_of(world, hitbox), grown(box, 3 * reach + 2), grid) &&
                       (grid == nullptr || (reach <= grid->longest_move &&
                                            BoxOnGrid(world.tiles, *grid, grown(box, reach + 1)).is_clear()));
    tally |= clear ? 0 : kNearTiles;
  }
}

void refile_members(World& world, I32x4 axes) {
  BroadPhase& index = world.index;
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
    index.file(body.first_hitbox, grown(hull(to_rect(box), to_rect(box + lead)), margin));
  }
}

uint32_t mark_all_of(World& world, const Array<uint32_t>& entities, I32x4 axes) {
  world.scratch.rescans.clear();
  world.scratch.rescans.reserve(entities.size() + 1);
  const uint32_t members = mark_members(world, entities, axes);
  if (world.tiles.groups_in_use != 0) mark_near_tiles(world, entities);
  return members;
}

void loosen_cramped(World& world, I32x4 axes) {
  for (const uint32_t entity : world.scratch.rescans) {
    const Body& body = world.state.bodies[entity];
    const Rect& box = world.box_of(body.first_hitbox);
    loosen(world, body.first_hitbox, grown(box, Measure(axes)(body, box.lanes()).radius));
  }
}

void admit_all(World& world, I32x4 axes) {
  Scratch& scratch = world.scratch;
  scratch.crowd_size = mark_all_of(world, scratch.active, axes);
  const uint32_t refile_cost = scratch.crowd_size + 4 * world.index.list_count();
  if (scratch.rescans.size() * kRefilesPerMove > refile_cost && is_busy(world, scratch.crowd_size) &&
      !world.index.pair_list.has_given_up()) {
    refile_members(world, axes);
  } else {
    const uint32_t end = world.index.list_count() * kJamSteps > scratch.crowd_size ? scratch.active.size() : 0;
    for (uint32_t i = world.state.tick % kJamSteps; i < end; i += kJamSteps) {
      const uint32_t entity = scratch.active[i];
      if (scratch.tallies[entity] != 0 && world.index.is_jammed(world.state.bodies[entity].first_hitbox))
        scratch.rescans.push(entity);
    }
    loosen_cramped(world, axes);
  }
  find_near_pairs(world, kMember, scratch.crowd_size);
}

}  // namespace

void admit_crowd(World& world) {
  world.scratch.near_margin = {};
  admit_all(world, splat(-1));
}

void readmit_crowd(World& world) {
  Scratch& scratch = world.scratch;
  // A member only on y may lie against the world's edge, which the flat loops over touches do not look for.
  for (const uint32_t entity : scratch.due) {
    if ((scratch.tallies[entity] & kMember) != 0 && !has(scratch.movers[entity], kPassed)) note_passed(world, entity);
  }
  if (scratch.passed.empty()) return;
  const I32x4 only_y{0, -1, 0, -1};
  const int32_t margin = scratch.near_margin[kY];
  mark_all_of(world, scratch.passed, only_y);
  loosen_cramped(world, only_y);
  if (scratch.near_margin[kY] == margin && mend_near_pairs(world)) return;
  scratch.readmitted = true;
  admit_all(world, only_y);
}

}  // namespace carom::world
