#include <initializer_list>

#include "core/sort.h"
#include "world/stages.h"

// Stages 1 and 5. Every move here is swept, so it ends an overlap and makes none.
namespace carom::world {
namespace {

constexpr int32_t kFarthestRescue = 64 * kPixel;
// In hitboxes met. Only a heap of hundreds on one spot uses this up; the rest of it waits for the next step.
constexpr int64_t kSeparationWork = 1 << 20;
constexpr int64_t kSeparationWorkEach = 256;
constexpr uint32_t kManyIntruders = 8192;

// How ties are broken.
constexpr Side kRescueOrder[4] = {kUp, kLeft, kRight, kDown};

int32_t farthest_rescue(const World& world, uint32_t entity, Axis axis) {
  int32_t size = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (blockers_of(world, hitbox) != 0) size = max(size, world.box_of(hitbox).size(axis));
  }
  return min(size, kFar / 32) + kFarthestRescue;
}

// Like a tile, it never gives way, and may lie over others of its kind and over tiles.
bool is_level_wall(const World& world, const Body& body) {
  return has(body, kInfinite) && body.first_hitbox != kNone &&
         world.state.hitboxes[body.first_hitbox].group == kTilesGroup;
}

// Whether two hitboxes that block each other may not lie as they do.
bool intrudes(const World& world, uint32_t own, const Rect& box, uint32_t other) {
  const Hitbox& ours = world.state.hitboxes[own];
  const Hitbox& theirs = world.state.hitboxes[other];
  const Body& a = world.state.bodies[ours.owner];
  const Body& b = world.state.bodies[theirs.owner];
  if (has(a, kBall) || has(b, kBall)) return false;
  const bool overrun = (is_unstoppable(a) && has(b, kOverrun)) || (is_unstoppable(b) && has(a, kOverrun));
  return overlaps(box, world.box_of(other)) && ours.one_way == kNoSide && theirs.one_way == kNoSide && !overrun &&
         !pass_through(a, b) && !ignores(world, a, b) && !(is_level_wall(world, a) && is_level_wall(world, b));
}

int32_t depth_in_tiles(const World& world, uint32_t entity, const int32_t* offset, Side side) {
  if (is_unstoppable(world.state.bodies[entity])) return 0;
  int32_t depth = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    depth = max(depth, tile_cast(world, hitbox, shifted(world.box_of(hitbox), offset[kX], offset[kY])).depth(side));
  }
  return depth;
}

bool is_in_tiles(const World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  return !has(body, kProbes) && !is_level_wall(world, body) && depth_in_tiles(world, entity, kNoOffset, kUp) > 0;
}

// How far it must go to leave one other entity or, given kNone, all immovable ones.
int32_t depth_in_entities(World& world, uint32_t entity, const int32_t* offset, Side side, uint32_t other) {
  int32_t depth = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect box = shifted(world.box_of(hitbox), offset[kX], offset[kY]);
    const auto measure = [&](uint32_t theirs) {
      if (intrudes(world, hitbox, box, theirs)) depth = max(depth, -gap(box, world.box_of(theirs), opposite(side)));
    };
    const uint32_t groups = blockers_of(world, hitbox);
    if (other == kNone) {
      for (const uint32_t theirs : sorted_around(world, hitbox, box, groups)) {
        if (is_immovable(world.state.bodies[world.state.hitboxes[theirs].owner])) measure(theirs);
      }
      continue;
    }
    for (const uint32_t theirs : HitboxesOf(world, other)) {
      if (world.index.holds(theirs) && (groups & bit(world.state.hitboxes[theirs].group)) != 0) measure(theirs);
    }
  }
  return min(depth, kFar);
}

// Gives the shortest way that has not been tried yet.
Side take_shortest(const int32_t* distances, uint32_t& tried) {
  Side best = kNoSide;
  for (const Side side : kRescueOrder) {
    if ((tried & bit(side)) == 0 && (best == kNoSide || distances[side] < distances[best])) best = side;
  }
  tried |= bit(best);
  return best;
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
    const int32_t most = farthest_rescue(world, entity, axis_of(side));
    distances[side] = way_out(world, entity, kNoOffset, side, in_tiles ? most : -1);
  }
  uint32_t tried = 0;
  const Side shortest = take_shortest(distances, tried);
  for (Side side = shortest; side != kNoSide; side = take_shortest(distances, tried)) {
    const int32_t distance = distances[side];
    if (distance > farthest_rescue(world, entity, axis_of(side))) continue;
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
    return plan_shove(world, entity, toward, min(wanted, farthest_rescue(world, entity, axis_of(side))), other, false);
  };
  const int32_t newer_room = room_of(newer, side, older, distance);
  const int32_t older_room = room_of(older, opposite(side), newer, distance);
  if (newer_room + older_room < distance) return false;
  const double older_mass = finite_mass(world.state.bodies[older]);
  const int32_t share = nearest(distance * (older_mass / (older_mass + finite_mass(world.state.bodies[newer]))));
  // A share that is too far for one is no reason to move the other, which may be far heavier.
  const bool too_far = (newer_room > 0 && share > farthest_rescue(world, newer, axis_of(side))) ||
                       (older_room > 0 && distance - share > farthest_rescue(world, older, axis_of(side)));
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
  Scratch& scratch = world.scratch;
  if (is_in_tiles(world, entity)) {
    // First, since leaving the tiles also takes it out of immovable entities.
    crush(bodies[entity], true, free_from_walls(world, entity));
  }
  scratch.partners.clear();
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    for (const uint32_t other : sorted_around(world, hitbox, world.box_of(hitbox), blockers_of(world, hitbox))) {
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

// Once the work has run out, all that matters is whether it overlaps anything. In a heap, what the last one overlapped
// is a good guess.
bool is_crowded(World& world, uint32_t entity, uint32_t& guess) {
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect& box = world.box_of(hitbox);
    const uint32_t groups = blockers_of(world, hitbox);
    if (guess != kNone && world.state.hitboxes[guess].owner != entity &&
        (groups & bit(world.state.hitboxes[guess].group)) != 0 && intrudes(world, hitbox, box, guess)) {
      return true;
    }
    world.index.search_around(hitbox, box, groups, world.scratch.found);
    for (const uint32_t other : world.scratch.found) {
      guess = other;
      if (intrudes(world, hitbox, box, other)) return true;
    }
  }
  return false;
}

}  // namespace

void crush(Body& body, bool teleported, Axis axis) {
  if (has(body, kCrushed)) return;
  body.flags &= ~(kCrushedByTeleport | kCrushedOnY);
  body.flags |= kCrushed | (teleported ? kCrushedByTeleport : 0) | (axis == kY ? kCrushedOnY : 0);
}

int32_t way_out(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t most) {
  const bool infinite = has(world.state.bodies[entity], kInfinite);
  int32_t distance = infinite ? 0 : depth_in_entities(world, entity, offset, side, kNone);
  while (distance <= most) {
    int32_t trial[2] = {offset[kX], offset[kY]};
    trial[axis_of(side)] += sign_of(side) * distance;
    const int32_t depth = depth_in_tiles(world, entity, trial, side);
    if (depth == 0) break;
    distance += min(depth, kFar);
  }
  return distance;
}

void separate_intruders(World& world, uint32_t flags) {
  Scratch& scratch = world.scratch;
  Array<Body>& bodies = world.state.bodies;
  scratch.intruders.clear();
  for (uint32_t entity = 0; entity < bodies.size(); ++entity) {
    if (has(bodies[entity], flags)) scratch.intruders.push(entity);
  }
  world.derived.any_placed = false;
  if ((flags & kStuck) != 0) world.derived.any_stuck = false;
  for (const uint32_t entity : scratch.intruders) bodies[entity].flags &= ~(kPlaced | kStuck);
  uint32_t guess = kNone;
  scratch.work = 0;
  scratch.work_limit = kSeparationWork;
  for (const uint32_t entity : scratch.intruders) {
    if (scratch.work > scratch.work_limit && is_crowded(world, entity, guess)) {
      give_up(world, entity);
      crush(bodies[entity], true, kY);
      continue;
    }
    scratch.work_limit = max(scratch.work_limit, scratch.work) + kSeparationWorkEach;
    mark_dirty(world, entity);
    if (!has(bodies[entity], kBall)) separate(world, entity);
    separate_balls(world, entity);
  }
  // Only a world that has just been built has so many.
  if (scratch.intruders.size() > kManyIntruders) scratch.intruders.release();
}

}  // namespace carom::world
