#include "world/batch/crowd.h"

#include <utility>

#include "world/batch/batch.h"

// The crowd: plain boxes that are near others. What they can meet is in Activity::near, so flat loops over that stand
// in for each one's look ahead. A member whose case turns out not to be plain stops being batched, and looks for
// itself.
namespace carom::world {
namespace {

constexpr uint32_t kFirm = kInfinite | kStuck | kUnpushableX | kUnpushableY;

// Whether one that snaps down has no cause to: it is in the air, or a block stays under it all over its safe region.
bool needs_no_snap(const World& world, uint32_t entity) {
  if (!is_grounded(world, entity)) return true;
  const Profile& profile = world.profiles[entity];
  const Rect& box = world.box_of(profile.hitbox);
  const int32_t margin = box[kLeft] - world.broadphase.regions[profile.hitbox][kLeft];
  const Rect middle = grown(box, I32x4{-margin, 0, -margin, 0});
  return middle.size(kX) > 0 &&
         world.tiles.occupancy.clearance(middle, world.derived.blocks[profile.group]).room[foot_side(world, entity)] ==
             0;
}

// Returns what to add to its status.
inline uint32_t classify_member(const World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  const Profile& profile = world.profiles[entity];
  const Mover& mover = world.activity.movers[entity];
  const uint32_t unusual = (body.flags & (kInfinite | kExceptions)) | (mover.status & (kFast | kSupporting)) |
                           load<uint32_t>(mover.done) | ~(mover.ride & mover.last_waypoint) |
                           (profile.habits & kUnbounded);
  if (unusual != 0 || profile.hitbox == kNone || profile.least_margin <= kSliver / 6) return 0;
  const Rect& box = world.box_of(profile.hitbox);
  if (!is_well_inside(box, load<I32x4>(body.position)) || !world.broadphase.is_tracked(profile.hitbox)) return 0;
  if ((profile.habits & kSnaps) != 0 && !needs_no_snap(world, entity)) return kPrescanned;
  const uint32_t groups = world.derived.blocks[profile.group];
  if ((groups & world.tiles.groups_in_use) == 0) return kPrescanned | kBatched;
  const Occupancy& grid = world.tiles.occupancy;
  const uint32_t kinds = grid.kinds_in(grown(world.broadphase.regions[profile.hitbox], 1), groups);
  if ((kinds & (kSolidCells | kForeignCell)) == 0) return kPrescanned | kBatched;
  const bool plain = (kinds & (kShapedCell | kForeignCell)) == 0 &&
                     (!has(body, kProbes | kFootCenter) || (grid.kinds_in(box, groups) & kBlockCell) == 0);
  return plain ? kPrescanned | kBatched | kNearBlocks : kPrescanned;
}

// Whether a member meets a hitbox as two plain boxes do, or as a wall that is one-way.
bool is_plain_pair(const World& world, uint32_t member, uint32_t other) {
  const Hitbox& theirs = world.state.hitboxes[other];
  const Body& own = world.state.bodies[member];
  const Body& body = world.state.bodies[theirs.owner];
  const Profile& profile = world.profiles[member];
  if (is_immovable(body) ? has(own, kFootCenter) && overlaps(world.box_of(profile.hitbox), world.box_of(other))
                         : (profile.habits & kSteps) != 0 && has(body, kUnpushableX | kUnpushableY))
    return false;
  return (theirs.one_way == kNoSide || is_wall(body)) && theirs.kind == ShapeKind::kBox &&
         (own.flags & body.flags & kIgnoring) == 0;
}

void split_pairs(World& world) {
  BatchScratch& scratch = world.batch;
  const Activity& activity = world.activity;
  Mover* const movers = world.activity.movers.data();
  const uint32_t* const owners = world.broadphase.owners.data();
  const bool may_hinder =
      (activity.habits & (kSlips | kSteps)) != 0 && (activity.flags & (kUnpushableX | kUnpushableY)) != 0;
  const uint32_t plain = may_hinder || (activity.flags & kIgnoring) != 0 ? 0 : kBatched;
  scratch.inner_pairs.reserve(activity.near.size());
  for (const Pair& pair : activity.near) {
    const uint32_t entities[2] = {owners[pair.slot[0]], owners[pair.slot[1]]};
    const uint32_t both = movers[entities[0]].status & movers[entities[1]].status;
    if ((both & plain) != 0) [[likely]] {
      scratch.inner_pairs.push_reserved(pair);
      continue;
    }
    bool inner = (both & kBatched) != 0;
    for (uint32_t i = 0; i < 2; ++i) {
      if (!has(movers[entities[i]], kBatched)) continue;
      if (has(world.state.bodies[entities[1 - i]], kFirm)) movers[entities[i]].status |= kNearFirmEntity;
      if (is_plain_pair(world, entities[i], pair.slot[1 - i])) continue;
      movers[entities[i]].status &= ~kBatched;
      inner = false;
    }
    if (inner) scratch.inner_pairs.push_reserved(pair);
    for (uint32_t i = 0; i < 2 && !inner; ++i) {
      if (has(movers[entities[i]], kBatched)) scratch.outer_pairs.push({{pair.slot[i], pair.slot[1 - i]}});
    }
  }
}

// First all as if they were free, which needs no branch, and then those that met something are put right.
template <Axis kAxis>
void commit_along(World& world) {
  Body* const bodies = world.state.bodies.data();
  const Mover* const movers = world.activity.movers.data();
  const Profile* const profiles = world.profiles.data();
  Rect* const boxes = world.broadphase.boxes.data();
  const auto advance = [=](uint32_t entity, int32_t shift) {
    Rect& box = boxes[profiles[entity].hitbox];
    bodies[entity].position[kAxis] += shift;
    box[kAxis] += shift;
    box[kAxis + 2] += shift;
  };
  for (Outcome& outcome : world.batch.outcomes) {
    const Body& body = bodies[outcome.entity];
    outcome.shift -= (body.remainder[kAxis] + body.velocity[kAxis]) / kSpeedPerLength;
  }
  for (const uint32_t entity : world.batch.crowd) {
    Body& body = bodies[entity];
    const int32_t travel =
        body.remainder[kAxis] + (body.velocity[kAxis] & -static_cast<int32_t>(movers[entity].node == kNone));
    const int32_t shift = (travel + (travel >> 31 & (kSpeedPerLength - 1))) >> 8;
    body.remainder[kAxis] = static_cast<int16_t>(travel - shift * kSpeedPerLength);
    advance(entity, shift);
  }
  const bool falls = world.state.gravity[kAxis] != 0;
  for (const auto [entity, correction, leaving] : world.batch.outcomes) {
    Body& body = bodies[entity];
    const int32_t lost = std::exchange(body.velocity[kAxis], leaving) - leaving;
    body.remainder[kAxis] &= (correction | lost) != 0 ? 0 : -1;
    advance(entity, correction);
    if (falls && lost != 0 && ground_side(world, entity) == side_toward(kAxis, lost))
      note_landing(world, entity, kAxis);
  }
}

void commit_crowd(World& world, Axis axis) { (axis == kX ? commit_along<kX> : commit_along<kY>)(world); }

bool is_clear(const World& world, uint32_t entity, Side side, int32_t reach) {
  const Mover& mover = world.activity.movers[entity];
  if ((mover.status & (kBatched | kNearFirmEntity)) != kBatched) return false;
  if (!has(mover, kNearBlocks)) return true;
  const Clearance clearance = clearance_of(world, entity);
  return reach < clearance.room[side] && reach <= clearance.sight[side];
}

constexpr Shortcut kCrowdShortcut{is_clear, prescan_crowd, solve_crowd, commit_crowd};

}  // namespace

const Shortcut* form_crowd(World& world) {
  BatchScratch& scratch = world.batch;
  scratch.crowd.clear();
  scratch.inner_pairs.clear();
  scratch.outer_pairs.clear();
  scratch.crowd.reserve(world.motion.accompanied.size());
  uint64_t margins = 0;
  for (const uint32_t entity : world.motion.accompanied) {
    const uint32_t status = classify_member(world, entity);
    world.activity.movers[entity].status |= status;
    if (status == 0) continue;
    scratch.crowd.push_reserved(entity);
    margins += world.profiles[entity].least_margin;
  }
  if (scratch.crowd.empty()) return nullptr;
  // A least margin is a sixth of a size.
  scratch.column_shift = 63 - __builtin_clzll(6 * margins / scratch.crowd.size());
  world.motion.prescans.resize_for_overwrite(world.state.bodies.size());
  split_pairs(world);
  return &kCrowdShortcut;
}

}  // namespace carom::world
