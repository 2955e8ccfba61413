#include "world/contacts/contacts.h"

// How two hitboxes whose groups block each other meet. Every rule of motion and of touch asks here.
namespace carom::world {
namespace {

// The part of a box that an infinite mass can stop. With its foot in the centre, it takes a wall whose top is low
// enough to be part of the hill that it is on as it takes the tiles of that hill: by its middle.
Rect footprint_against(const World& world, uint32_t own, const Rect& box, uint32_t other, int32_t fall) {
  const Body& body = world.state.bodies[world.broadphase.owners[own]];
  if ((body.flags & (kFootCenter | kInfinite)) != kFootCenter) return box;
  if (!has(world.state.bodies[world.broadphase.owners[other]], kInfinite) || world.open_side(other) != kNoSide)
    return box;
  const TileCast cast = tile_cast(world, own, box);
  const Rect& wall = world.box_of(other);
  return cast.is_within_hill(wall) && (overlaps(box, wall) || cast.is_on_hill(fall)) ? centre_line(box) : box;
}

bool are_boxes(const World& world, uint32_t own, uint32_t other) { return is_box(world, own) && is_box(world, other); }

// For one that slides, a floor that is too steep is no ground.
bool is_too_steep(const World& world, uint32_t entity, Side side, const Obstacle& floor) {
  if (!floor.slanted || !has(world.state.bodies[entity], kSlides) || !has_gravity(world) ||
      side != foot_side(world, entity))
    return false;
  return !Footing{side, world.traits_of(entity).max_slope}.can_walk({floor.normal[kX], floor.normal[kY]});
}

}  // namespace

Obstacle obstacle_between(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side, int32_t reach) {
  if (!are_boxes(world, own, other)) return shaped_obstacle(world, own, box, other, side, reach);
  const uint32_t entity = world.broadphase.owners[own];
  const Side down = foot_side(world, entity);
  const Rect& theirs = world.box_of(other);
  const Rect ours = footprint_against(world, own, box, other, side == down ? reach : 0);
  const int32_t distance = gap(ours, theirs, side);
  // A foot, which has no width, counts both ends of what it stands on.
  const Axis across = 1 - axis_of(side);
  if (distance < 0 || shared(ours, theirs, across) < min(ours.size(across), 1)) return {};
  if (!stops(world, own, other, side)) return {};
  return {distance, -gap(box, theirs, down)};
}

uint32_t sides_flush(const World& world, uint32_t own, const Rect& box, uint32_t other) {
  const uint32_t flags = world.state.bodies[world.broadphase.owners[own]].flags;
  const uint32_t their_flags = world.state.bodies[world.broadphase.owners[other]].flags;
  if (((flags | their_flags) & kFootCenter) == 0 && are_boxes(world, own, other)) {
    const Side side = flush_side(box, world.box_of(other));
    return side != kNoSide && stops(world, own, other, side) ? bit(side) : 0;
  }
  // It is the finite one whose foot decides.
  const bool reversed = (flags & kInfinite) != 0 && (their_flags & kInfinite) == 0;
  const Rect their_box =
      shifted(world.box_of(other), world.box_of(own)[kLeft] - box[kLeft], world.box_of(own)[kUp] - box[kUp]);
  uint32_t sides = 0;
  for (Side side = 0; side < 4; ++side) {
    const Obstacle obstacle = reversed ? obstacle_between(world, other, their_box, own, opposite(side), 0)
                                       : obstacle_between(world, own, box, other, side, 0);
    const uint32_t stander = world.broadphase.owners[reversed ? other : own];
    if (obstacle.distance == 0 && !is_too_steep(world, stander, reversed ? opposite(side) : side, obstacle))
      sides |= bit(side);
  }
  return sides;
}

bool penetrates(const World& world, uint32_t own, const Rect& box, uint32_t other) {
  const Rect& theirs = world.box_of(other);
  if (!overlaps(box, theirs)) return false;
  if (!are_boxes(world, own, other)) return shaped_depth(world, own, box, other, kUp) > 0;
  const auto is_in = [](const Rect& foot, const Rect& wall) { return shared(foot, wall, kX) >= min(foot.size(kX), 1); };
  return is_in(footprint_against(world, own, box, other, 0), theirs) &&
         (!contains(box, world.box_of(own)) || is_in(footprint_against(world, other, theirs, own, 0), box));
}

int32_t depth_between(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side) {
  return are_boxes(world, own, other) ? -gap(box, world.box_of(other), opposite(side))
                                      : shaped_depth(world, own, box, other, side);
}

}  // namespace carom::world
