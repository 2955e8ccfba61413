#include "world/contacts/contacts.h"
#include "world/state/hitbox_shapes.h"

// The narrow phase where one of two hitboxes that block each other is no box, and so has an infinite mass.
namespace carom::world {
namespace {

// Where `other` would be if `own` were where it is, and both lay to each other as they would with `own` at `box`.
Rect seen_from(const World& world, uint32_t own, const Rect& box, uint32_t other) {
  return shifted(world.box_of(other), world.box_of(own)[kLeft] - box[kLeft], world.box_of(own)[kUp] - box[kUp]);
}

// An infinite mass walks on nothing.
Footing footing_of(const World& world, uint32_t hitbox, const Rect& box) {
  if (has(world.state.bodies[world.state.hitboxes[hitbox].owner], kInfinite)) return {};
  const TileCast cast = tile_cast(world, hitbox, box);
  return cast.footing(cast.is_on_hill(0));
}

}  // namespace

Obstacle shaped_obstacle(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side, int32_t reach) {
  if (is_box(world, other)) {
    const Obstacle theirs =
        shaped_obstacle(world, other, seen_from(world, own, box, other), own, opposite(side), reach);
    return {theirs.distance, 0, false, theirs.slanted, {-theirs.normal[kX], -theirs.normal[kY]}};
  }
  // A one-way shape may face its open side with a surface that is met from another.
  const Side open = world.open_side(other);
  if (!stops(world, own, other, open == kNoSide ? side : opposite(open))) return {};
  Outline fixed = outline_of(world, other, nullptr);
  if (is_box(world, own)) return obstacle_of(sweep_box(box, side, reach, fixed, footing_of(world, own, box), open));
  fixed.origin = fixed.origin + Point{world.box_of(own)[kLeft] - box[kLeft], world.box_of(own)[kUp] - box[kUp]};
  return obstacle_of(sweep_outline(outline_of(world, own, nullptr), side, reach, fixed, open));
}

int32_t shaped_depth(const World& world, uint32_t own, const Rect& box, uint32_t other, Side side) {
  const Array<Body>& bodies = world.state.bodies;
  // Nothing stops a spin, so such a wall may lie in any other.
  if ((bodies[world.state.hitboxes[own].owner].flags & bodies[world.state.hitboxes[other].owner].flags & kInfinite) !=
      0)
    return 0;
  if (is_box(world, other)) return shaped_depth(world, other, seen_from(world, own, box, other), own, opposite(side));
  return depth_in(box, side, outline_of(world, other, nullptr), footing_of(world, own, box));
}

}  // namespace carom::world
