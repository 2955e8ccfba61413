#include "world/motion/escape.h"
#include "world/motion/pass.h"

// Ends the overlaps that were made from outside the step. Every move here is swept, so it ends one and makes none.
namespace carom::world {
namespace {

constexpr int32_t kFarthestEscape = 64 * kPixel;
// In hitboxes met. Each entity may spend the first. Beyond that it draws on the second, which it shares only with those
// in its square of 256 px. Just a heap of hundreds uses that up, and the rest of it waits for the next step.
constexpr int64_t kOwnWork = 512;
constexpr int64_t kSharedWork = 1 << 20;
constexpr int64_t kOwnWorkInHeap = 64;
constexpr int kSquareShift = 16;
constexpr uint32_t kManyIntruders = 8192;

int32_t farthest_escape(const World& world, uint32_t entity, Axis axis) {
  int32_t size = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (blockers_of(world, hitbox) != 0) size = max(size, world.box_of(hitbox).size(axis));
  }
  return min(size, kFar / 32) + kFarthestEscape;
}

void give_up(World& world, uint32_t entity) {
  world.state.bodies[entity].flags |= kStuck | kDirty;
  world.derived.any_stuck = true;
}

// Returns the axis that it moved along, or would have.
Axis free_from_walls(World& world, uint32_t entity) {
  const bool in_tiles = is_in_tiles(world, entity);
  int32_t distances[4];
  for (Side side = 0; side < 4; ++side) {
    const int32_t most = farthest_escape(world, entity, axis_of(side));
    distances[side] = way_out(world, entity, kNoOffset, side, in_tiles ? most : -1);
  }
  uint32_t tried = 0;
  const Side shortest = take_shortest(distances, tried);
  for (Side side = shortest; side != kNoSide; side = take_shortest(distances, tried)) {
    const int32_t distance = distances[side];
    if (distance > farthest_escape(world, entity, axis_of(side))) continue;
    if (passes_through_wall(world, entity, side, distance)) continue;
    if (plan_shove(world, entity, side, distance, kNone, in_tiles) < distance) continue;
    apply_shove(world, side, distance);
    return axis_of(side);
  }
  give_up(world, entity);
  return axis_of(shortest);
}

// Tries to move `newer` that way and `older` the other. What one has no room for, the other makes up.
bool part_along(World& world, uint32_t older, uint32_t newer, Side side, int32_t distance) {
  const auto room_of = [&](uint32_t entity, Side toward, uint32_t other, int32_t wanted) {
    if (is_level_wall(world, world.state.bodies[entity])) return 0;
    return plan_shove(world, entity, toward, min(wanted, farthest_escape(world, entity, axis_of(side))), other, false);
  };
  const int32_t newer_room = room_of(newer, side, older, distance);
  const int32_t older_room = room_of(older, opposite(side), newer, distance);
  if (newer_room + older_room < distance) return false;
  const double older_mass = finite_mass(world.state.bodies[older]);
  const int32_t share = nearest(distance * (older_mass / (older_mass + finite_mass(world.state.bodies[newer]))));
  // A share that is too far for one is no reason to move the other, which may be far heavier.
  const bool too_far = (newer_room > 0 && share > farthest_escape(world, newer, axis_of(side))) ||
                       (older_room > 0 && distance - share > farthest_escape(world, older, axis_of(side)));
  if (too_far) return false;
  const int32_t newer_share = clamp(share, distance - older_room, newer_room);
  apply_shove(world, opposite(side), distance - newer_share);
  // What the older one pushed may have taken some of that room.
  const int32_t moved = room_of(newer, side, older, newer_share);
  apply_shove(world, side, moved);
  return moved == newer_share;
}

Axis part(World& world, uint32_t placed, uint32_t other) {
  const uint32_t older = min(placed, other);
  const uint32_t newer = max(placed, other);
  int32_t distances[4];
  Side first = kNoSide;
  for (uint32_t tried = 0; tried != 15;) {
    for (Side side = 0; side < 4; ++side) distances[side] = depth_in_entities(world, newer, kNoOffset, side, older);
    const Side side = take_shortest(distances, tried);
    if (first == kNoSide) first = side;
    if (part_along(world, older, newer, side, distances[side])) return axis_of(side);
  }
  give_up(world, placed);
  return axis_of(first);
}

void separate(World& world, uint32_t entity) {
  Array<Body>& bodies = world.state.bodies;
  MotionScratch& scratch = world.motion;
  if (is_in_tiles(world, entity)) {
    // First, since leaving the tiles also takes it out of immovable entities.
    crush(bodies[entity], true, free_from_walls(world, entity));
  }
  scratch.partners.clear();
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    scratch.work += sorted_blockers_in(world, hitbox, world.box_of(hitbox), scratch.neighbours).size();
    for (const uint32_t other : scratch.neighbours) {
      if (intrudes(world, hitbox, world.box_of(hitbox), other))
        scratch.partners.push(world.state.hitboxes[other].owner);
    }
  }
  Axis axis = kY;
  for (const uint32_t other : scratch.partners) {
    const uint32_t own_flags = bodies[entity].flags;
    const uint32_t other_flags = bodies[other].flags;
    if (depth_in_entities(world, entity, kNoOffset, kUp, other) > 0) {
      const bool own_firm = (own_flags & (kInfinite | kStuck)) != 0;
      const bool other_firm = (other_flags & (kInfinite | kStuck)) != 0;
      const bool both_firm = own_firm && other_firm;
      if (scratch.work > scratch.work_limit || (both_firm && ((own_flags | other_flags) & kStuck) != 0)) {
        give_up(world, entity);
      } else if (own_firm != other_firm) {
        axis = free_from_walls(world, own_firm ? other : entity);
      } else {
        axis = part(world, entity, other);
      }
    }
    crush(bodies[entity], true, axis);
    crush(bodies[other], true, axis);
    bodies[other].flags |= kDirty;
  }
}

// A hitbox that has grown into a one-way thing that it touched is moved back, as it would be out of a wall.
void leave_ledges(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  for (uint32_t lost = body.touching & ~find_touching(world, entity, body.touching); lost != 0; lost &= lost - 1) {
    const Side side = __builtin_ctz(lost);
    const int32_t depth = depth_in_ledges(world, entity, side);
    if (depth > farthest_escape(world, entity, axis_of(side))) continue;
    if (plan_shove(world, entity, opposite(side), depth, kNone, false) < depth) continue;
    apply_shove(world, opposite(side), depth);
    crush(body, true, axis_of(side));
  }
}

Overdraft* find_overdraft(World& world, const Overdraft& wanted) {
  for (Overdraft& overdraft : world.motion.overdrafts) {
    if (overdraft.square[kX] == wanted.square[kX] && overdraft.square[kY] == wanted.square[kY]) return &overdraft;
  }
  return nullptr;
}

void depenetrate_entity(World& world, uint32_t entity) {
  MotionScratch& scratch = world.motion;
  Body& body = world.state.bodies[entity];
  const Overdraft own{{body.position[kX] >> kSquareShift, body.position[kY] >> kSquareShift}, entity, 0};
  Overdraft* overdraft = find_overdraft(world, own);
  const int64_t spent = overdraft != nullptr ? overdraft->work : 0;
  // In a heap, the last one that it was spent on is a good guess at what this one overlaps.
  if (spent >= kSharedWork && depth_in_entities(world, entity, kNoOffset, kUp, overdraft->last_entity) > 0) {
    give_up(world, entity);
    crush(body, true, kY);
    return;
  }
  scratch.work = 0;
  scratch.work_limit = spent < kSharedWork ? kOwnWork + kSharedWork - spent : kOwnWorkInHeap;
  mark_dirty(world, entity);
  separate(world, entity);
  if (has(body, kGrown) && !has(body, kStuck)) {
    leave_ledges(world, entity);
    body.flags &= ~kGrown;
  }
  if (scratch.work <= kOwnWork) return;
  if (overdraft == nullptr) overdraft = &scratch.overdrafts.push(own);
  overdraft->work += scratch.work - kOwnWork;
  if (spent < kSharedWork || has(body, kStuck)) overdraft->last_entity = entity;
}

}  // namespace

void depenetrate(World& world, uint32_t flags) {
  MotionScratch& scratch = world.motion;
  Array<Body>& bodies = world.state.bodies;
  scratch.intruders.clear();
  scratch.overdrafts.clear();
  for (uint32_t entity = 0; entity < bodies.size(); ++entity) {
    if (has(bodies[entity], flags)) scratch.intruders.push(entity);
  }
  world.derived.any_placed = false;
  if ((flags & kStuck) != 0) world.derived.any_stuck = false;
  for (const uint32_t entity : scratch.intruders)
    bodies[entity].flags = (bodies[entity].flags & ~(kPlaced | kStuck)) | kDirty;
  for (const uint32_t entity : scratch.intruders) {
    if (!has(bodies[entity], kPhysical)) continue;
    if (has(bodies[entity], kBall)) {
      mark_dirty(world, entity);
    } else {
      depenetrate_entity(world, entity);
    }
    separate_balls(world, entity);
  }
  // Only a world that has just been built has so many.
  if (scratch.intruders.size() > kManyIntruders) scratch.intruders.release();
}

}  // namespace carom::world
