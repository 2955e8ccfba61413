#include <initializer_list>

#include "world/stages.h"

namespace carom::world {
namespace {

// A loose box reaches as far ahead as its entity goes in so many steps.
constexpr int32_t kLooseSteps = 8;
constexpr int32_t kMostLooseMargin = 2 * kPixel;

Rect loose_box(const Body& body, const Rect& box, const Rect& needed, int32_t most_lead) {
  const int32_t size = min(box.size(kX), box.size(kY));
  const I32x4 most = splat(min(size, most_lead));
  const I32x4 velocity{body.velocity[kX], body.velocity[kY], body.velocity[kX], body.velocity[kY]};
  const I32x4 lead = lane_min(lane_max(velocity / (kSpeedPerLength / kLooseSteps), -most), most);
  return grown(hull(needed, to_rect(box.lanes() + lead)), min(size / 8, kMostLooseMargin));
}

}  // namespace

void loosen(World& world, uint32_t hitbox, const Rect& needed) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  const Rect& box = world.box_of(hitbox);
  // One with more neighbours than its list holds is in a jam, where it will not get far and a lead only adds to them.
  const int32_t most_lead = world.index.is_jammed(hitbox) ? 0 : kMostLooseLead;
  world.index.move(hitbox, loose_box(world.state.bodies[own.owner], box, needed, most_lead));
}

void place_boxes(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  store(&world.positions[2 * entity], to_doubles(load<I32x4>(body.position)) * (1.0 / kPixel));
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect box = placed_box(world.state.hitboxes[hitbox].offset, body.position, body.flags);
    world.index.boxes[hitbox] = box;
    const BroadPhase::Entry& entry = world.index.entries[hitbox];
    if (contains(entry.loose, box) || entry.level == BroadPhase::kAbsent) continue;
    if (world.index.partners_of(hitbox) != 0) {
      loosen(world, hitbox, box);
    } else {
      world.derived.index_is_stale = true;
    }
  }
}

void refresh_index(World& world) {
  if (!world.derived.index_is_stale) return;
  world.derived.index_is_stale = false;
  const BroadPhase& index = world.index;
  for (uint32_t hitbox = 0; hitbox < index.entries.size(); ++hitbox) {
    if (contains(index.entries[hitbox].loose, index.boxes[hitbox]) || !index.holds(hitbox)) continue;
    loosen(world, hitbox, index.boxes[hitbox]);
  }
}

void enter_index(World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  const Body& body = world.state.bodies[own.owner];
  const Rect box = placed_box(own.offset, body.position, body.flags);
  world.index.boxes[hitbox] = box;
  if (own.enabled == 0) return;
  // Hitboxes that had no partner until now must be where the index says.
  if (world.index.group_sizes[own.group] == 0) refresh_index(world);
  world.index.insert(hitbox, own.owner, own.group, loose_box(body, box, box, kMostLooseLead));
}

void leave_index(World& world, uint32_t hitbox) {
  if (world.index.holds(hitbox)) world.index.remove(hitbox);
}

void derive_flags(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  body.flags &= ~(kInfinite | kPhysical | kSimple | kTricky);
  const Traits& traits = world.traits_of(entity);
  if (traits.bounce + traits.step_height + traits.corner_slip > 0 || traits.max_slope > 1) body.flags |= kTricky;
  if (body.mass == __builtin_inf()) body.flags |= kInfinite;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Hitbox& own = world.state.hitboxes[hitbox];
    if ((world.state.groups.physical & bit(own.group)) != 0) body.flags |= kPhysical;
    const bool alone = hitbox == body.first_hitbox && own.next == kNone;
    if (alone && own.enabled != 0 && own.one_way == kNoSide) body.flags |= kSimple;
  }
  derive_shape_flags(world, entity);
  if (has(body, kBall)) body.flags &= ~kSimple;
}

void mark_ignorers(World& world) {
  for (const Exemption& exemption : world.state.exemptions) {
    for (const uint32_t id : {exemption.entity_id, exemption.other_id}) {
      const uint32_t entity = world.find_entity(id);
      if (entity != kNone && exemption.dropping == 0) world.state.bodies[entity].flags |= kIgnoring;
    }
  }
}

void derive_groups(World& world) {
  const Groups& groups = world.state.groups;
  for (uint32_t group = 0; group < kMaxGroups; ++group) {
    uint32_t mutual = 0;
    for (uint32_t other = 0; other < kMaxGroups; ++other) mutual |= (groups.with[other] >> group & 1) << other;
    mutual &= groups.with[group];
    uint32_t passed = groups.overlaps[group];
    for (uint32_t other = 0; other < kMaxGroups; ++other) passed |= (groups.overlaps[other] >> group & 1) << other;
    world.derived.blocks[group] = (groups.physical & bit(group)) != 0 ? mutual & groups.physical & ~passed : 0;
    world.index.partners[group] = mutual;
    world.derived.reports[group] = mutual & ~world.derived.blocks[group];
  }
}

void revise(World& world) { world.state.revision = world.derived.revision = ++world.derived.last_revision; }

void mark_dirty(World& world, uint32_t entity) {
  Array<Body>& bodies = world.state.bodies;
  bodies[entity].flags |= kDirty;
  world.touching_is_stale = 1;
  // Nothing rests on one that was only just put here, and separation will mark what is around it.
  if (has(bodies[entity], kPlaced)) return;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox) & world.index.groups_in_use;
    world.index.search_around(hitbox, world.box_of(hitbox), groups, world.scratch.found);
    world.scratch.work += world.scratch.found.size();
    for (const uint32_t other : world.scratch.found) bodies[world.state.hitboxes[other].owner].flags |= kDirty;
  }
}

void displace(World& world, uint32_t entity, Side side, int32_t distance) {
  if (distance == 0) return;
  const bool stepping = world.scratch.stepping;
  if (stepping) {
    wake(world, entity);
    wake_neighbours(world, entity);
    note_passed(world, entity);
    log_waypoint(world, entity, world.scratch.now);
  } else {
    mark_dirty(world, entity);
  }
  world.state.bodies[entity].position[axis_of(side)] += sign_of(side) * distance;
  place_boxes(world, entity);
  if (stepping) {
    log_waypoint(world, entity, world.scratch.now);
  } else {
    mark_dirty(world, entity);
  }
}

}  // namespace carom::world
