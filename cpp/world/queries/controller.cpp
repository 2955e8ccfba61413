#include <algorithm>

#include "world/contacts/contacts.h"
#include "world/motion/motion.h"

// What a character controller asks and does between steps.
namespace carom::world {
namespace {

void append_contacts(World& world, uint32_t entity, Side side) {
  for (const Touch& touch : gather_touches(world, entity, side)) world.contacts.push(touch.contact);
}

bool is_beside_placed(World& world, uint32_t hitbox) {
  const Rect area = grown(world.box_of(hitbox), kBallSlop);
  if (!world.derived.placed.may_meet(area)) return false;
  const Array<uint32_t>& near = world.hitboxes_meeting(area, with_balls(blockers_of(world, hitbox)));
  return std::any_of(near.begin(), near.end(), [&world](uint32_t other) {
    return has(world.state.bodies[world.broadphase.owners[other]], kPlaced);
  });
}

}  // namespace

uint32_t World::touching(uint32_t entity) {
  const Body& body = state.bodies[entity];
  bool may_differ = has(body, kDirty);
  for (const uint32_t hitbox : HitboxesOf(*this, entity)) may_differ = may_differ || is_beside_placed(*this, hitbox);
  return may_differ ? find_touching(*this, entity, body.touching) : body.touching;
}

void World::find_contacts(uint32_t entity) {
  contacts.clear();
  const uint32_t sides = touching_is_stale != 0 ? touching(entity) : state.bodies[entity].touching;
  for (Side side = kUp; side < kUp + 4; ++side) {
    if ((sides & bit(side % 4)) != 0) append_contacts(*this, entity, side % 4);
  }
}

void World::find_ground(uint32_t entity) {
  contacts.clear();
  const Side down = ground_side(*this, entity);
  if (down == kNoSide) return;
  const Touch* const under = widest_touch(gather_touches(*this, entity, down));
  if (under != nullptr) contacts.push(under->contact);
}

void World::move_by(uint32_t entity, int32_t dx, int32_t dy) {
  // So that memory runs out before it has moved, unless it meets more things than this on one side.
  constexpr uint32_t kRoom = 64;
  motion.ahead.reserve(kRoom);
  contact_scratch.touches.reserve(kRoom);
  motion.neighbours.reserve(broadphase.proxies.size() + 1);
  contacts.reserve(2 * kRoom);
  contacts.clear();
  if (has(state.bodies[entity], kBall)) return move_ball_by(*this, entity, dx, dy);
  const int32_t move[2] = {dx, dy};
  const int32_t longest = max(abs(dx), abs(dy));
  const int32_t shortest = min(abs(dx), abs(dy));
  const int64_t count = 1 + max((longest - 1) / (kLongestMicroStep / kSpeedPerLength),
                                (shortest - 1) / (kWidestDetour / kSpeedPerLength));
  const bool rising = sign_of(foot_side(*this, entity)) * dy < 0;
  uint32_t reported = 0;
  for (int64_t done = 0; done < count; ++done) {
    uint32_t halted = 0;
    for (Axis axis = 0; axis < 2; ++axis) {
      const Side side = side_toward(axis, move[axis]);
      const auto reach = static_cast<int32_t>(abs(move[axis]) * (done + 1) / count - abs(move[axis]) * done / count);
      if (move[axis] == 0) ++halted;
      if (reach == 0) continue;
      const bool grounded =
          axis == kX && !rising && has_gravity(*this) && free_distance(*this, entity, foot_side(*this, entity), 1) == 0;
      const int32_t distance =
          axis == kX ? walk(*this, entity, side, reach, grounded) : slide(*this, entity, side, reach);
      if (distance == reach) continue;
      if ((reported & bit(axis)) == 0) append_contacts(*this, entity, side);
      reported |= bit(axis);
      if (!slide_along(*this, entity, side, reach - distance, false) && distance == 0) ++halted;
    }
    if (halted == 2) break;
  }
  follow_parents(*this, entity);
}

bool World::fits(uint32_t entity, const Rect& offset) {
  const Body& body = state.bodies[entity];
  const Rect box = placed_box(offset, body.position, body.flags);
  if (!contains(kWorld, box)) return false;
  uint32_t groups = derived.blocks[kSolidGroup];
  for (const uint32_t hitbox : HitboxesOf(*this, entity)) {
    const uint32_t group = state.hitboxes[hitbox].group;
    if ((state.groups.physical & bit(group)) == 0) continue;
    groups = derived.blocks[group];
    break;
  }
  const double max_slope = has_gravity(*this) ? traits_of(entity).max_slope : -1;
  TileCast cast{tiles, groups, box, foot_side(*this, entity), max_slope, has(body, kFootCenter) && max_slope >= 0};
  cast.on_shaped_hill = cast.foot_center && has_shaped_slope(*this, cast, cast.feet(1));
  if (cast.depth(kUp) > 0) return false;
  for (const uint32_t other : hitboxes_meeting(box, with_balls(groups))) {
    const Hitbox& theirs = state.hitboxes[other];
    if (theirs.owner == entity || theirs.one_way != kNoSide || !covers(*this, other, box)) continue;
    Point corners[5];
    if (depth_in(box, kUp, outline_of(*this, other, corners), cast.footing(cast.is_on_hill(0))) == 0) continue;
    if (!ignores(*this, body, state.bodies[theirs.owner])) return false;
  }
  return true;
}

bool World::in_tile(uint32_t entity, uint32_t tile) {
  bool inside = false;
  for (const uint32_t hitbox : HitboxesOf(*this, entity)) {
    const Rect& box = box_of(hitbox);
    tiles.for_each_shape(
        box, blockers_of(*this, hitbox) | reported_by(*this, hitbox), kAllCells, [&](const TileShape& shape) {
          Point corners[5];
          inside |= shape.tile == tile &&
                    (is_box(*this, hitbox) ? overlaps(box, shape)
                                           : overlaps(outline_of(*this, hitbox, nullptr), outline_of(shape, corners)));
        });
  }
  return inside;
}

void World::drop_through(uint32_t entity) {
  const Side down = ground_side(*this, entity) == kNoSide ? kDown : ground_side(*this, entity);
  Body& body = state.bodies[entity];
  const Array<Touch>& under = gather_touches(*this, entity, down);
  state.exemptions.reserve(state.exemptions.size() + under.size());
  for (const Touch& touch : under) {
    if (!touch.one_way) continue;
    mark_dirty(*this, entity);
    if (touch.other == kNone) {
      body.flags |= kDropping;
    } else {
      set_exemption(*this, {body.id, touch.contact.other_id, 1}, true);
    }
  }
}

}  // namespace carom::world
