#include "world/stages.h"

// What a character controller asks and does between steps.
namespace carom::world {
namespace {

void append_contacts(World& world, uint32_t entity, Side side) {
  for (const Touch& touch : gather_touches(world, entity, side)) world.contacts.push(touch.contact);
}

// One micro-step of move_by() along x. Returns how far it got.
int32_t walk_along(World& world, uint32_t entity, Side side, int32_t reach, bool rising) {
  const Side down = foot_side(world, entity);
  const int32_t start = world.state.bodies[entity].position[kY];
  const bool grounded = !rising && free_distance(world, entity, down, 1) == 0;
  slide(world, entity, opposite(down), lift_needed(world, entity, side, reach, grounded));
  const int32_t distance = slide(world, entity, side, reach);
  keep_to_ground(world, entity, start, sign_of(side) * distance, grounded);
  return distance;
}

}  // namespace

uint32_t World::touching(uint32_t entity) { return find_touching(*this, entity, false); }

void World::find_contacts(uint32_t entity) {
  contacts.clear();
  for (Side side = kUp; side < kUp + 4; ++side) append_contacts(*this, entity, side % 4);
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
  scratch.ahead.reserve(kRoom);
  scratch.touches.reserve(kRoom);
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
      const int32_t distance =
          axis == kX ? walk_along(*this, entity, side, reach, rising) : slide(*this, entity, side, reach);
      if (distance == reach) continue;
      if (distance == 0) ++halted;
      if ((reported & bit(axis)) == 0) append_contacts(*this, entity, side);
      reported |= bit(axis);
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
  const TileCast sweep{
      tiles, groups, box, foot_side(*this, entity), traits_of(entity).max_slope, has(body, kFootCenter), false, false};
  if (sweep.depth(kUp) > 0) return false;
  for (const uint32_t other : hitboxes_meeting(box, groups)) {
    const Hitbox& theirs = state.hitboxes[other];
    if (theirs.owner == entity || theirs.one_way != kNoSide || !overlaps(box, box_of(other))) continue;
    if (!ignores(*this, body, state.bodies[theirs.owner])) return false;
  }
  return true;
}

bool World::in_tile(uint32_t entity, uint32_t tile) {
  bool inside = false;
  for (const uint32_t hitbox : HitboxesOf(*this, entity)) {
    const Rect& box = box_of(hitbox);
    tiles.for_each_shape(box, blockers_of(*this, hitbox) | reported_by(*this, hitbox), kAllCells,
                         [&](const TileShape& shape) { inside |= shape.tile == tile && overlaps(box, shape); });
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
