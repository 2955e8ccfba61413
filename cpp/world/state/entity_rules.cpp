#include "world/state/entity_rules.h"

#include "core/sort.h"
#include "world/state/hitbox_shapes.h"

namespace carom::world {

int32_t to_length(double px) { return nearest(clamp<double>(px * kPixel, -kMaxSpeed, kMaxSpeed)); }
int32_t to_speed(double px) { return to_length(px * kSpeedPerLength); }

double World::gravity_scale(uint32_t entity) const {
  const Traits& traits = traits_of(entity);
  if (traits.has_gravity_scale != 0) return traits.gravity_scale;
  return (state.bodies[entity].flags & (kInfinite | kPhysical)) == kPhysical ? 1 : 0;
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

void crush(Body& body, bool teleported, Axis axis) {
  if (has(body, kCrushed)) return;
  body.flags &= ~(kCrushedByTeleport | kCrushedOnY);
  body.flags |= kCrushed | (teleported ? kCrushedByTeleport : 0) | (axis == kY ? kCrushedOnY : 0);
}

bool has_shaped_slope(const World& world, const TileCast& cast, const Rect& area) {
  if (world.state.turns.empty()) return false;
  // What a search changes is only a cache.
  auto& searched = const_cast<World&>(world);
  searched.broadphase.find(area, cast.groups, kNone, searched.contact_scratch.hills);
  for (const uint32_t hitbox : world.contact_scratch.hills) {
    if (!is_box(world, hitbox) && has_slope_in(area, outline_of(world, hitbox, nullptr), cast.footing(false)))
      return true;
  }
  return false;
}

TileCast tile_cast(const World& world, uint32_t hitbox, const Rect& box) {
  const uint32_t entity = world.state.hitboxes[hitbox].owner;
  const Body& body = world.state.bodies[entity];
  const double max_slope = has_gravity(world) ? world.traits_of(entity).max_slope : -1;
  TileCast cast{world.tiles, blockers_of(world, hitbox), box, foot_side(world, entity), max_slope};
  cast.foot_center = has(body, kFootCenter) && max_slope >= 0;
  cast.slides = has(body, kSlides) && max_slope >= 0;
  const Hitbox& own = world.state.hitboxes[hitbox];
  if (own.kind != ShapeKind::kBox) {
    const Rect placed = placed_box(own.offset, body.position, body.flags);
    cast.own_shape = &shape_of(world, own);
    cast.own_origin = {body.position[kX] + box[kLeft] - placed[kLeft], body.position[kY] + box[kUp] - placed[kUp]};
  }
  if (cast.foot_center)
    cast.on_shaped_hill = has_shaped_slope(world, cast, cast.feet(1 + cast.footing(true).sink(box)));
  if (has(body, kDropping)) cast.drop = max(cast.depth_of_one_way_slope(), 0);
  return cast;
}

const Array<uint32_t>& blockers_in(World& world, uint32_t hitbox, const Rect& area, Array<uint32_t>& found) {
  world.broadphase.find_around(hitbox, area, found);
  return found;
}

const Array<uint32_t>& sorted_blockers_in(World& world, uint32_t hitbox, const Rect& area, Array<uint32_t>& found) {
  if (blockers_in(world, hitbox, area, found).size() > 1) {
    const Hitbox* const hitboxes = world.state.hitboxes.data();
    sort(found.begin(), found.end(), [hitboxes](uint32_t a, uint32_t b) { return hitboxes[a].id < hitboxes[b].id; });
  }
  return found;
}

}  // namespace carom::world
