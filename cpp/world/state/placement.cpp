#include <cstring>
#include <initializer_list>

#include "world/state/edits.h"

namespace carom::world {
namespace {

uint32_t proxy_group(const World& world, const Hitbox& hitbox) {
  const bool physical = (world.state.groups.physical & bit(hitbox.group)) != 0;
  return physical && has(world.state.bodies[hitbox.owner], kBall) ? hitbox.group + kBallGroups : hitbox.group;
}

// A hitbox that has left its safe region may meet entities that have no pair with it.
void leave_region(World& world, uint32_t hitbox) {
  BroadPhase& broadphase = world.broadphase;
  const Rect& box = broadphase.regions[hitbox] = world.box_of(hitbox);
  if (!world.activity.has_regions || blockers_of(world, hitbox) == 0) return;
  Array<uint32_t>& neighbours = world.contact_scratch.neighbours;
  broadphase.search_around(hitbox, box, neighbours);
  unbatch(world, broadphase.owners[hitbox]);
  for (const uint32_t other : neighbours) {
    if (meets(box, broadphase.regions[other])) unbatch(world, broadphase.owners[other]);
  }
}

void mark_neighbours(World& world, uint32_t entity, const Rect& area, GroupSet groups) {
  world.broadphase.find(area, groups, entity, world.contact_scratch.neighbours);
  for (const uint32_t other : world.contact_scratch.neighbours)
    world.state.bodies[world.broadphase.owners[other]].flags |= kDirty;
}

}  // namespace

void place_boxes(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  BroadPhase& broadphase = world.broadphase;
  world.query_grid.outdate();
  show_position(world, entity);
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect box = broadphase.boxes[hitbox] =
        placed_box(world.state.hitboxes[hitbox].offset, body.position, body.flags);
    broadphase.cover(hitbox, box, body.velocity);
    if (!has(body, kBall) && !contains(broadphase.regions[hitbox], box)) leave_region(world, hitbox);
  }
}

void insert_proxy(World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  const Body& body = world.state.bodies[own.owner];
  world.broadphase.boxes[hitbox] = placed_box(own.offset, body.position, body.flags);
  world.broadphase.owners[hitbox] = own.owner;
  world.query_grid.outdate();
  if (own.enabled != 0) world.broadphase.insert(hitbox, own.owner, proxy_group(world, own));
}

void remove_proxy(World& world, uint32_t hitbox) {
  world.query_grid.outdate();
  if (world.broadphase.holds(hitbox)) world.broadphase.remove(hitbox);
}

void derive_flags(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  body.flags &= ~(kInfinite | kPhysical);
  if (body.mass == __builtin_inf()) body.flags |= kInfinite;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if ((world.state.groups.physical & bit(world.state.hitboxes[hitbox].group)) != 0) body.flags |= kPhysical;
  }
  derive_shape_flags(world, entity);
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t group = proxy_group(world, world.state.hitboxes[hitbox]);
    if (!world.broadphase.holds(hitbox) || world.broadphase.proxies[hitbox].group == group) continue;
    remove_proxy(world, hitbox);
    insert_proxy(world, hitbox);
  }
  const Profile profile = profile_of(world, entity);
  if (std::memcmp(&profile, &world.profiles[entity], sizeof profile) != 0) revise(world);
  world.profiles[entity] = profile;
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
    world.derived.reports[group] = mutual & ~world.derived.blocks[group];
  }
  world.broadphase.set_blockers(world.derived.blocks);
}

void revise(World& world) { world.state.revision = world.derived.revision = ++world.derived.last_revision; }

void mark_dirty(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  body.flags |= kDirty;
  world.touching_is_stale = 1;
  if (!has(body, kPhysical)) return;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    // Nothing rests on one that was only just put here, and depenetration will mark what is around it.
    if (has(body, kPlaced)) {
      world.derived.placed.mark(placed_box(world.state.hitboxes[hitbox].offset, body.position, body.flags));
      continue;
    }
    const Rect& box = world.box_of(hitbox);
    const GroupSet groups = blockers_of(world, hitbox);
    mark_neighbours(world, entity, has(body, kBall) ? grown(box, kBallSlop) : box, groups);
    mark_neighbours(world, entity, grown(box, kBallSlop), groups << kBallGroups);
  }
}

void mark_teleported(World& world, uint32_t entity) {
  world.state.bodies[entity].flags |= kPlaced;
  world.derived.any_placed = true;
  mark_dirty(world, entity);
}

void mark_placed(World& world, uint32_t entity) {
  derive_flags(world, entity);
  mark_teleported(world, entity);
}

}  // namespace carom::world
