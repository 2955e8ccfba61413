#include "world/world.h"

#include <cstring>

#include "world/state/edits.h"

namespace carom::world {
namespace {

void rebuild_structure(World& world, bool keeps_index) {
  State& state = world.state;
  Derived& derived = world.derived;
  const uint32_t count = state.bodies.size();
  world.positions.resize(2 * count);
  world.listening.resize(count);
  world.profiles.resize(count);
  derived.attached.resize(state.attachments.size());
  const uint32_t revision = state.revision;
  world.contact_scratch.neighbours.reserve(state.hitboxes.size() + 1);
  if (keeps_index) {
    world.broadphase.reserve(state.hitboxes.size());
  } else {
    world.broadphase.reset(state.hitboxes.size());
    derive_groups(world);
  }
  for (uint32_t hitbox = 0; hitbox < state.hitboxes.size(); ++hitbox)
    world.broadphase.owners[hitbox] = state.hitboxes[hitbox].owner;
  for (uint32_t entity = 0; entity < count; ++entity) {
    derive_flags(world, entity);
    place_boxes(world, entity);
  }

  derived.free_hitbox = kNone;
  for (uint32_t hitbox = 0; hitbox < state.hitboxes.size(); ++hitbox) {
    if (state.hitboxes[hitbox].id != 0) {
      if (!world.broadphase.holds(hitbox)) insert_proxy(world, hitbox);
    } else {
      state.hitboxes[hitbox].next = derived.free_hitbox;
      derived.free_hitbox = hitbox;
    }
  }
  Array<uint32_t>& unused = derived.free_traits;
  unused.assign(state.traits.size(), 1);
  world.removed_count = 0;
  for (uint32_t entity = 0; entity < count; ++entity) {
    unused[state.bodies[entity].traits] = 0;
    world.removed_count += has(state.bodies[entity], kRemoved) ? 1 : 0;
  }
  uint32_t unused_count = 0;
  for (uint32_t traits = 1; traits < unused.size(); ++traits) {
    if (unused[traits] != 0) unused[unused_count++] = traits;
  }
  unused.resize_for_overwrite(unused_count);

  mark_ignorers(world);
  mark_jointed(world);
  for (Overlap& overlap : state.overlaps) {
    for (ShapeId& shape : overlap.shape) shape.slot = world.find_hitbox(shape.entity_id, shape.hitbox_id);
  }
  for (TileTrigger& visit : state.triggers)
    visit.shape.slot = world.find_hitbox(visit.shape.entity_id, visit.shape.hitbox_id);
  state.revision = revision;
  if (revision == 0) revise(world);
  derived.revision = state.revision;
}

void mark_all(World& world, uint32_t flags) {
  for (Body& body : world.state.bodies) {
    if (!has(body, kRemoved)) body.flags |= flags;
  }
}

}  // namespace

void World::init(double gravity_x, double gravity_y) {
  for (uint32_t& with : state.groups.with) with = UINT32_MAX;
  state.groups.physical = ~bit(kSensorGroup);
  state.traits.push({});
  set_gravity(gravity_x, gravity_y);
}

void World::set_gravity(double x, double y) {
  state.gravity[kX] = x;
  state.gravity[kY] = y;
  mark_all(*this, kDirty);
  for (uint32_t entity = 0; entity < state.bodies.size(); ++entity) derive_flags(*this, entity);
  rebuild_caches();
}

Status World::define_group(uint32_t group, bool physical, uint32_t with, uint32_t overlaps) {
  // All that rebuild_caches() can lack.
  derived.free_traits.reserve(state.traits.size());
  const Groups before = state.groups;
  state.groups.with[group] = with;
  state.groups.physical = (before.physical & ~bit(group)) | (physical ? bit(group) : 0);
  state.groups.overlaps[group] = overlaps;
  if (std::memcmp(&before, &state.groups, sizeof before) == 0) return {};
  if (const Status status = pose_and_check_all(*this); !status.ok()) {
    state.groups = before;
    static_cast<void>(pose_and_check_all(*this));
    return status;
  }
  revise(*this);
  derive_groups(*this);
  bool used = (tiles.groups_in_use & bit(group)) != 0;
  for (const Hitbox& hitbox : state.hitboxes) used |= hitbox.id != 0 && hitbox.group == group;
  if (!used) return {};
  mark_all(*this, kPlaced | kDirty);
  state.revision = 0;
  rebuild_caches();
  return {};
}

void World::rebuild_caches(bool keeps_index) {
  query_grid.outdate();
  // A step that ran out of memory leaves its marks behind.
  if (activity.stepping) {
    state.revision = 0;
    motion = {};
    contact_scratch = {};
    activity.clear();
  }
  if (state.revision == 0 || state.revision != derived.revision) {
    derived.revision = 0;
    activity.movers.assign(state.bodies.size(), {});
    rebuild_structure(*this, keeps_index && state.revision != 0);
  }
  uint32_t flags = 0;
  for (uint32_t entity = 0; entity < state.bodies.size(); ++entity) {
    const Body& body = state.bodies[entity];
    flags |= body.flags;
    const F64x2 position = to_doubles(load<I32x4>(body.position)) * (1.0 / kPixel);
    if (lane_bits(position != load<F64x2>(&positions[2 * entity])) != 0) place_boxes(*this, entity);
  }
  derived.any_placed = (flags & kPlaced) != 0;
  if (derived.any_placed) derived.placed.mark(kWorld);
  derived.any_stuck = (flags & kStuck) != 0;
  touching_is_stale = (flags & (kPlaced | kDirty)) != 0 ? 1 : 0;
}

const Array<uint32_t>& World::hitboxes_meeting(const Rect& area, GroupSet groups) {
  broadphase.find(area, groups, kNone, queried);
  return queried;
}

}  // namespace carom::world
