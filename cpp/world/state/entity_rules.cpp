#include "world/state/entity_rules.h"

#include "core/sort.h"

namespace carom::world {

int32_t to_length(double px) { return nearest(clamp<double>(px * kPixel, -kMaxSpeed, kMaxSpeed)); }
int32_t to_speed(double px) { return to_length(px * kSpeedPerLength); }

double World::gravity_scale(uint32_t entity) const {
  const Traits& traits = traits_of(entity);
  if (traits.has_gravity_scale != 0) return traits.gravity_scale;
  return (state.bodies[entity].flags & (kInfinite | kPhysical)) == kPhysical ? 1 : 0;
}

int32_t pull_on(const World& world, uint32_t entity, Axis axis) {
  const Body& body = world.state.bodies[entity];
  if (world.traits_of(entity).has_gravity_scale == 0)
    return (body.flags & (kInfinite | kPhysical)) == kPhysical ? world.derived.gravity[axis] : 0;
  return to_speed(world.state.gravity[axis] * world.gravity_scale(entity));
}

Side ground_side(const World& world, uint32_t entity) {
  const int32_t down = pull_on(world, entity, kY);
  if (down != 0) return side_toward(kY, down);
  const int32_t across = pull_on(world, entity, kX);
  return across != 0 ? side_toward(kX, across) : kNoSide;
}

Side foot_side(const World& world, uint32_t entity) { return pull_on(world, entity, kY) < 0 ? kUp : kDown; }

bool leans(const World& world, uint32_t entity, Side side) {
  if (side == kNoSide || world.state.gravity[axis_of(side)] == 0) return false;
  return sign_of(side) * pull_on(world, entity, axis_of(side)) > 0;
}

int32_t foot_level(const World& world, uint32_t entity, Side down) {
  int32_t level = -kWorldEdge;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (blockers_of(world, hitbox) != 0) level = max(level, sign_of(down) * world.box_of(hitbox)[down]);
  }
  return level;
}

Side World::open_side(uint32_t hitbox) const {
  const Side side = state.hitboxes[hitbox].one_way;
  const bool mirrored = has(state.bodies[state.hitboxes[hitbox].owner], kFlipX);
  return mirrored && (side == kLeft || side == kRight) ? opposite(side) : side;
}

bool find_exemption(const State& state, const Exemption& wanted, uint32_t& index) {
  uint32_t high = state.exemptions.size();
  for (index = 0; index < high;) {
    const uint32_t middle = (index + high) / 2;
    const Exemption& at = state.exemptions[middle];
    const int64_t order = at.entity_id != wanted.entity_id ? int64_t{at.entity_id} - wanted.entity_id
                          : at.other_id != wanted.other_id ? int64_t{at.other_id} - wanted.other_id
                                                           : int64_t{at.dropping} - wanted.dropping;
    if (order < 0) {
      index = middle + 1;
    } else if (order > 0) {
      high = middle;
    } else {
      index = middle;
      return true;
    }
  }
  return false;
}

bool ignores(const World& world, const Body& a, const Body& b) {
  uint32_t index = 0;
  return (a.flags & b.flags & kIgnoring) != 0 &&
         find_exemption(world.state, {min(a.id, b.id), max(a.id, b.id), 0}, index);
}

bool stops(const World& world, uint32_t own, uint32_t ahead, Side side) {
  const Body& mover = world.state.bodies[world.state.hitboxes[own].owner];
  const Body& other = world.state.bodies[world.state.hitboxes[ahead].owner];
  if (has(mover, kBall) || has(other, kBall)) return false;
  const auto closed = [&world](uint32_t hitbox, Side facing, const Body& owner, const Body& visitor) {
    const Side open = world.open_side(hitbox);
    uint32_t index = 0;
    return open == kNoSide || (open == facing && !find_exemption(world.state, {visitor.id, owner.id, 1}, index));
  };
  return closed(own, side, mover, other) && closed(ahead, opposite(side), other, mover) &&
         !ignores(world, mover, other);
}

bool touches(const World& world, uint32_t own, uint32_t ahead, Side side) {
  if (!stops(world, own, ahead, side)) return false;
  const Hitbox& ours = world.state.hitboxes[own];
  const Hitbox& theirs = world.state.hitboxes[ahead];
  const int32_t our_speed = sign_of(side) * world.state.bodies[ours.owner].velocity[axis_of(side)];
  const int32_t their_speed = sign_of(side) * world.state.bodies[theirs.owner].velocity[axis_of(side)];
  // A rider's velocity leaves out its carrier's, so only the visitor's own can count as leaving.
  const bool leaving = (theirs.one_way != kNoSide && our_speed < 0) || (ours.one_way != kNoSide && their_speed > 0);
  return !leaving || our_speed >= their_speed;
}

TileCast tile_cast(const World& world, uint32_t hitbox, const Rect& box) {
  const uint32_t entity = world.state.hitboxes[hitbox].owner;
  const Body& body = world.state.bodies[entity];
  return {world.tiles,
          blockers_of(world, hitbox),
          box,
          foot_side(world, entity),
          world.traits_of(entity).max_slope,
          has(body, kFootCenter),
          has(body, kDropping),
          false};
}

const Array<uint32_t>& sorted_around(World& world, uint32_t hitbox, const Rect& area, uint32_t groups) {
  Array<uint32_t>& found = world.scratch.found;
  world.index.search_around(hitbox, area, groups & world.index.groups_in_use, found);
  world.scratch.work += found.size();
  if (found.size() > 1) {
    const Hitbox* const hitboxes = world.state.hitboxes.data();
    sort(found.begin(), found.end(), [hitboxes](uint32_t a, uint32_t b) { return hitboxes[a].id < hitboxes[b].id; });
  }
  return found;
}

}  // namespace carom::world
