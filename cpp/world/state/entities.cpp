#include <cstring>
#include <initializer_list>

#include "world/stages.h"

// Adding, changing and removing entities and hitboxes.
namespace carom::world {
namespace {

bool is_within_world(const Rect& offset, const int32_t* position, uint32_t flags) {
  return contains(kWorld, placed_box(offset, position, flags));
}

bool stays_within_world(const World& world, uint32_t entity, const int32_t* position, uint32_t flags) {
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (!is_within_world(world.state.hitboxes[hitbox].offset, position, flags)) return false;
  }
  return true;
}

Status outside_world() { return Status::refused("a hitbox must stay within 4,000,000 px of the origin"); }

// Follows each change that may have made an overlap.
void mark_placed(World& world, uint32_t entity) {
  derive_flags(world, entity);
  world.state.bodies[entity].flags |= kPlaced | kDirty;
  world.derived.any_placed = true;
  world.touching_is_stale = 1;
}

void make_room(World& world) {
  State& state = world.state;
  state.hitboxes.reserve(state.hitboxes.size() + 1);
  world.index.reserve(state.hitboxes.size() + 1);
  world.scratch.found.reserve(state.hitboxes.size() + 2);
}

void free_hitbox(World& world, uint32_t hitbox) {
  leave_index(world, hitbox);
  Hitbox& freed = world.state.hitboxes[hitbox];
  freed.id = 0;
  freed.next = world.derived.free_hitbox;
  world.derived.free_hitbox = hitbox;
}

uint32_t& link_to(World& world, uint32_t entity, uint32_t hitbox) {
  uint32_t* link = &world.state.bodies[entity].first_hitbox;
  while (*link != hitbox) link = &world.state.hitboxes[*link].next;
  return *link;
}

}  // namespace

uint32_t World::add_entity(int32_t x, int32_t y) {
  const uint32_t entity = state.bodies.size();
  make_room(*this);
  state.traits.reserve(state.traits.size() + 1);
  state.bodies.reserve(entity + 1);
  positions.reserve(2 * entity + 2);
  listening.reserve(entity + 1);
  scratch.tallies.reserve(entity + 1);
  scratch.movers.push({});
  scratch.tallies.push(0);
  listening.push(0);
  positions.resize(2 * entity + 2);
  state.bodies.push({{x, y}, {0, 0}, {0, 0}, kDirty, 0, state.next_id++, 1, kNone, 0});
  place_boxes(*this, entity);
  revise(*this);
  return entity;
}

void World::remove_entity(uint32_t entity) {
  Body& body = state.bodies[entity];
  if (body.traits != 0) derived.free_traits.reserve(derived.free_traits.size() + 1);
  mark_dirty(*this, entity);
  while (body.first_hitbox != kNone) {
    const uint32_t hitbox = body.first_hitbox;
    body.first_hitbox = state.hitboxes[hitbox].next;
    free_hitbox(*this, hitbox);
  }
  if (body.traits != 0) derived.free_traits.push(body.traits);
  body.traits = 0;
  body.flags = kRemoved;
  ++removed_count;
  revise(*this);
}

void World::compact() {
  if (removed_count == 0) return;
  removed_count = 0;
  uint32_t kept = 0;
  for (uint32_t entity = 0; entity < state.bodies.size(); ++entity) {
    if (has(state.bodies[entity], kRemoved)) continue;
    state.bodies[entity].flags &= ~kIgnoring;
    if (kept != entity) {
      state.bodies[kept] = state.bodies[entity];
      listening[kept] = listening[entity];
      store(&positions[2 * kept], load<F64x2>(&positions[2 * entity]));
      for (const uint32_t hitbox : HitboxesOf(*this, kept)) state.hitboxes[hitbox].owner = index.owners[hitbox] = kept;
    }
    ++kept;
  }
  state.bodies.resize_for_overwrite(kept);
  listening.resize_for_overwrite(kept);
  positions.resize_for_overwrite(2 * kept);
  scratch.movers.resize_for_overwrite(kept);
  scratch.tallies.resize_for_overwrite(kept);
  kept = 0;
  for (const Exemption& exemption : state.exemptions) {
    if (find_entity(exemption.entity_id) == kNone || find_entity(exemption.other_id) == kNone) continue;
    state.exemptions[kept++] = exemption;
  }
  state.exemptions.resize_for_overwrite(kept);
  mark_ignorers(*this);
  revise(*this);
}

uint32_t World::find_entity(uint32_t id) const {
  uint32_t low = 0;
  for (uint32_t high = state.bodies.size(); low < high;) {
    const uint32_t middle = (low + high) / 2;
    const Body& body = state.bodies[middle];
    if (body.id == id) return has(body, kRemoved) ? kNone : middle;
    if (body.id < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return kNone;
}

uint32_t World::find_hitbox(uint32_t entity_id, uint32_t hitbox_id) const {
  const uint32_t entity = find_entity(entity_id);
  if (entity == kNone) return kNone;
  for (const uint32_t hitbox : HitboxesOf(*this, entity)) {
    if (state.hitboxes[hitbox].id == hitbox_id) return hitbox;
  }
  return kNone;
}

Status World::teleport(uint32_t entity, int32_t x, int32_t y) {
  Body& body = state.bodies[entity];
  const int32_t position[2] = {x, y};
  if (!stays_within_world(*this, entity, position, body.flags)) return outside_world();
  mark_dirty(*this, entity);
  for (Axis axis = 0; axis < 2; ++axis) {
    if (body.position[axis] != position[axis]) body.remainder[axis] = 0;
    body.position[axis] = position[axis];
  }
  place_boxes(*this, entity);
  mark_placed(*this, entity);
  return {};
}

void World::set_mass(uint32_t entity, double mass) {
  mark_dirty(*this, entity);
  Body& body = state.bodies[entity];
  const bool passed_through = is_unstoppable(body);
  body.mass = mass;
  derive_flags(*this, entity);
  if (passed_through) mark_placed(*this, entity);
}

Status World::set_options(uint32_t entity, uint32_t options) {
  Body& body = state.bodies[entity];
  if ((body.flags & kOptionFlags) == options) return {};
  if (!stays_within_world(*this, entity, body.position, options)) return outside_world();
  mark_dirty(*this, entity);
  if (((body.flags ^ options) & kFlipX) != 0) revise(*this);
  body.flags = (body.flags & ~kOptionFlags) | options;
  place_boxes(*this, entity);
  mark_placed(*this, entity);
  return {};
}

void World::set_traits(uint32_t entity, const Traits& traits) {
  // The argument may lie in the list that is about to grow.
  const Traits wanted = traits;
  Body& body = state.bodies[entity];
  if (body.traits == 0) {
    if (derived.free_traits.empty()) state.traits.push({});
    body.traits = derived.free_traits.empty() ? state.traits.size() - 1 : derived.free_traits.pop();
    revise(*this);
  }
  state.traits[body.traits] = wanted;
  derive_flags(*this, entity);
  derived.any_bounce |= wanted.bounce > 0;
  derived.any_slip |= wanted.corner_slip > 0;
  body.flags |= kDirty;
  touching_is_stale = 1;
}

void set_exemption(World& world, const Exemption& exemption, bool wanted) {
  Array<Exemption>& exemptions = world.state.exemptions;
  uint32_t index = 0;
  if (find_exemption(world.state, exemption, index) == wanted) return;
  if (!wanted) {
    exemptions.erase(index);
    return;
  }
  exemptions.push({});
  std::memmove(&exemptions[index] + 1, &exemptions[index], (exemptions.size() - 1 - index) * sizeof(Exemption));
  exemptions[index] = exemption;
}

void World::ignore(uint32_t entity, uint32_t other, bool ignored) {
  if (entity == other) return;
  set_exemption(*this, {state.bodies[min(entity, other)].id, state.bodies[max(entity, other)].id, 0}, ignored);
  for (const uint32_t shape : {entity, other}) {
    state.bodies[shape].flags = (state.bodies[shape].flags & ~kIgnoring) | (ignored ? kIgnoring : 0);
    mark_dirty(*this, shape);
    if (!ignored) mark_placed(*this, shape);
  }
  if (!ignored) mark_ignorers(*this);
}

Status World::add_hitbox(uint32_t entity, const Hitbox& wanted, uint32_t& slot) {
  Hitbox added = wanted;
  const Body& body = state.bodies[entity];
  if (!is_within_world(added.offset, body.position, body.flags)) return outside_world();
  make_room(*this);
  mark_dirty(*this, entity);
  slot = derived.free_hitbox;
  if (slot == kNone) {
    slot = state.hitboxes.size();
    state.hitboxes.push({});
  } else {
    derived.free_hitbox = state.hitboxes[slot].next;
  }
  added.id = state.next_id++;
  added.owner = entity;
  added.next = kNone;
  state.hitboxes[slot] = added;
  link_to(*this, entity, kNone) = slot;
  mark_placed(*this, entity);
  revise(*this);
  enter_index(*this, slot);
  return {};
}

Status World::set_hitbox(uint32_t hitbox, const Hitbox& wanted) {
  Hitbox& own = state.hitboxes[hitbox];
  const Body& body = state.bodies[own.owner];
  if (!is_within_world(wanted.offset, body.position, body.flags)) return outside_world();
  mark_dirty(*this, own.owner);
  leave_index(*this, hitbox);
  own = {wanted.offset,   own.id,       own.owner,      own.next,       wanted.name,
         wanted.priority, wanted.group, wanted.one_way, wanted.enabled, wanted.side_by_name};
  mark_placed(*this, own.owner);
  revise(*this);
  enter_index(*this, hitbox);
  return {};
}

void World::remove_hitbox(uint32_t hitbox) {
  const uint32_t entity = state.hitboxes[hitbox].owner;
  mark_dirty(*this, entity);
  link_to(*this, entity, hitbox) = state.hitboxes[hitbox].next;
  free_hitbox(*this, hitbox);
  derive_flags(*this, entity);
  revise(*this);
}

}  // namespace carom::world
