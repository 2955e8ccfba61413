#include "world/motion/escape.h"

#include "world/motion/pass.h"

namespace carom::world {
namespace {

int32_t depth_in_tiles(const World& world, uint32_t entity, const int32_t* offset, Side side) {
  if (is_unstoppable(world.state.bodies[entity])) return 0;
  int32_t depth = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (blockers_of(world, hitbox) == 0) continue;
    depth = max(depth, tile_cast(world, hitbox, shifted(world.box_of(hitbox), offset[kX], offset[kY])).depth(side));
  }
  return depth;
}

// Follows a point of a hitbox through the walls: solid tiles, and immovable entities if its own can be moved.
class WallProbe {
 public:
  WallProbe(World& world, uint32_t hitbox, Side side) : world_(world), hitbox_(hitbox), side_(side) {}

  // How far it must go to leave the walls that it is in; 0 if it is free.
  int32_t depth(const Rect& point) {
    int32_t deepest = plain_cast(point).depth(side_);
    for_each_wall(point, [&](uint32_t wall) {
      if (intrudes(world_, hitbox_, point, wall))
        deepest = max(deepest, depth_between(world_, hitbox_, point, wall, side_));
    });
    return deepest;
  }

  bool enters_wall(Rect point, int32_t distance) {
    for (int32_t buried = 0; distance > 0 && (buried = depth(point)) > 0; distance -= buried)
      point = moved(point, side_, buried);
    return distance > 0 && depth(stretched(point, side_, distance)) > 0;
  }

 private:
  TileCast plain_cast(const Rect& box) { return {world_.tiles, blockers_of(world_, hitbox_), box, kDown, -1}; }

  template <class Visit>
  void for_each_wall(const Rect& area, Visit visit) {
    const uint32_t entity = world_.broadphase.owners[hitbox_];
    if (has(world_.state.bodies[entity], kInfinite)) return;
    world_.motion.work += blockers_in(world_, hitbox_, area, world_.motion.neighbours).size();
    for (const uint32_t other : world_.motion.neighbours) {
      if (has(world_.state.bodies[world_.broadphase.owners[other]], kInfinite)) visit(other);
    }
  }

  World& world_;
  const uint32_t hitbox_;
  const Side side_;
};

}  // namespace

Side take_shortest(const int32_t* distances, uint32_t& tried) {
  // How ties are broken.
  constexpr Side kEscapeOrder[4] = {kUp, kLeft, kRight, kDown};
  Side best = kNoSide;
  for (const Side side : kEscapeOrder) {
    if ((tried & bit(side)) == 0 && (best == kNoSide || distances[side] < distances[best])) best = side;
  }
  tried |= bit(best);
  return best;
}

bool is_level_wall(const World& world, const Body& body) {
  return has(body, kInfinite) && body.first_hitbox != kNone &&
         world.state.hitboxes[body.first_hitbox].group == kTilesGroup;
}

bool intrudes(const World& world, uint32_t own, const Rect& box, uint32_t other) {
  const Hitbox& ours = world.state.hitboxes[own];
  const Hitbox& theirs = world.state.hitboxes[other];
  const Body& a = world.state.bodies[ours.owner];
  const Body& b = world.state.bodies[theirs.owner];
  const bool overrun = (is_unstoppable(a) && has(b, kOverrun)) || (is_unstoppable(b) && has(a, kOverrun));
  return ours.one_way == kNoSide && theirs.one_way == kNoSide && !overrun && !pass_through(a, b) &&
         !(is_level_wall(world, a) && is_level_wall(world, b)) && penetrates(world, own, box, other) &&
         !ignores(world, a, b);
}

bool is_in_tiles(const World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  return !has(body, kProbes) && !is_level_wall(world, body) && depth_in_tiles(world, entity, kNoOffset, kUp) > 0;
}

int32_t depth_in_entities(World& world, uint32_t entity, const int32_t* offset, Side side, uint32_t other) {
  int32_t depth = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect box = shifted(world.box_of(hitbox), offset[kX], offset[kY]);
    const auto measure = [&](uint32_t theirs) {
      if (intrudes(world, hitbox, box, theirs)) depth = max(depth, depth_between(world, hitbox, box, theirs, side));
    };
    const uint32_t groups = blockers_of(world, hitbox);
    if (other == kNone) {
      world.motion.work += blockers_in(world, hitbox, box, world.motion.neighbours).size();
      for (const uint32_t theirs : world.motion.neighbours) {
        if (is_immovable(world.state.bodies[world.broadphase.owners[theirs]])) measure(theirs);
      }
      continue;
    }
    for (const uint32_t theirs : HitboxesOf(world, other)) {
      if (world.broadphase.holds(theirs) && (groups & bit(world.state.hitboxes[theirs].group)) != 0) measure(theirs);
    }
  }
  return min(depth, kFar);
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

bool passes_through_wall(World& world, uint32_t entity, Side side, int32_t distance) {
  const Body& body = world.state.bodies[entity];
  if (has(body, kGrown) && (body.touching & bit(side)) != 0) return true;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (blockers_of(world, hitbox) == 0) continue;
    const Rect& box = world.box_of(hitbox);
    // Two units wide where that makes it the same in a mirror.
    Rect middle{};
    for (Axis axis = 0; axis < 2; ++axis) {
      middle[axis] = box[axis] + (box.size(axis) - 1) / 2;
      middle[axis + 2] = box[axis + 2] - (box.size(axis) - 1) / 2;
    }
    const int32_t half = (box.size(axis_of(side)) - 1) / 2;
    WallProbe probe(world, hitbox, side);
    // One that has gone into a wall head first must not go on through it.
    const Rect back = moved(middle, opposite(side), half);
    const bool head_first = probe.depth(back) == 0 && probe.depth(moved(middle, side, half)) > 0;
    if (probe.enters_wall(head_first ? back : middle, distance)) return true;
    // Nor may a side that is free, though the middle is buried and could go along inside the wall.
    for (Side aside = 1 - axis_of(side); aside < 4 && probe.depth(middle) > 0; aside += 2) {
      const Rect edge = moved(middle, aside, (box.size(axis_of(aside)) - 1) / 2);
      if (probe.depth(edge) == 0 && probe.enters_wall(edge, distance)) return true;
    }
  }
  return false;
}

int32_t depth_in_ledges(World& world, uint32_t entity, Side side) {
  int32_t least = kFar;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect& box = world.box_of(hitbox);
    const uint32_t groups = blockers_of(world, hitbox);
    world.tiles.for_each_shape(box, groups, kSolidCells, [&](const TileShape& shape) {
      Point corners[5];
      if (shape.type->one_way == opposite(side) && overlaps(box, shape))
        least = min(least, depth_in(box, opposite(side), outline_of(shape, corners)));
    });
    for (const uint32_t other : blockers_in(world, hitbox, box, world.motion.neighbours)) {
      const bool is_ledge = world.open_side(other) == opposite(side) && stops(world, hitbox, other, side);
      if (is_ledge && covers(world, other, box))
        least = min(least, depth_between(world, hitbox, box, other, opposite(side)));
    }
  }
  return least;
}

}  // namespace carom::world
