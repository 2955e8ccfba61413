#include <cstring>
#include <initializer_list>
#include <utility>

#include "world/state/edits.h"

// Adding, changing and removing entities.
namespace carom::world {
namespace {

// After a trial change to what its hitboxes depend on. If they are refused, undo the change and pose them again.
Status pose_and_check(World& world, uint32_t root) {
  pose_hitboxes(world, root);
  return check_hitboxes(world, root);
}

// Brings the broad phase and the attached entities in line with hitboxes that were posed anew.
void replace_hitboxes(World& world, uint32_t root) {
  mark_dirty(world, root);
  place_boxes(world, root);
  mark_placed(world, root);
  follow_parents(world, root);
  revise(world);
}

uint32_t give_first_box(World& world, uint32_t entity, Point size, uint32_t group) {
  State& state = world.state;
  const uint32_t hitbox = vacant_hitbox(world);
  world.derived.free_hitbox = state.hitboxes[hitbox].next;
  state.hitboxes[hitbox] = {.offset = {{0, 0, size.x, size.y}},
                            .id = state.next_id++,
                            .owner = entity,
                            .next = kNone,
                            .group = static_cast<uint8_t>(group),
                            .one_way = kNoSide,
                            .enabled = 1};
  return state.bodies[entity].first_hitbox = hitbox;
}

// Moves a run of entities to lower slots, in each list that lies beside `bodies`.
void move_down(World& world, uint32_t to, uint32_t from, uint32_t count) {
  const auto move = [=](auto* items, uint32_t width = 1) {
    std::memmove(items + width * to, items + width * from, width * count * sizeof *items);
  };
  move(world.state.bodies.data());
  move(world.profiles.data());
  move(world.listening.data());
  move(world.positions.data(), 2);
  if (!world.state.turns.empty()) move(world.state.turns.data());
}

void drop_outdated_exemptions(World& world) {
  Array<Exemption>& exemptions = world.state.exemptions;
  if (exemptions.empty()) return;
  uint32_t kept = 0;
  for (const Exemption& exemption : exemptions) {
    if (world.find_entity(exemption.entity_id) == kNone || world.find_entity(exemption.other_id) == kNone) continue;
    exemptions[kept++] = exemption;
  }
  exemptions.resize_for_overwrite(kept);
  for (Body& body : world.state.bodies) body.flags &= ~kIgnoring;
  mark_ignorers(world);
}

}  // namespace

uint32_t World::add_entity(int32_t x, int32_t y, double mass, uint32_t options, Point size, uint32_t group) {
  const uint32_t entity = state.bodies.size();
  reserve_hitbox(*this);
  if (!state.turns.empty()) state.turns.reserve(entity + 1);
  state.traits.reserve(state.traits.size() + 1);
  state.bodies.reserve(entity + 1);
  positions.reserve(2 * entity + 2);
  listening.reserve(entity + 1);
  profiles.reserve(entity + 1);
  activity.movers.push({});
  profiles.push({});
  listening.push(0);
  positions.resize(2 * entity + 2);
  state.bodies.push({{x, y}, {0, 0}, {0, 0}, kDirty | options, 0, state.next_id++, mass, kNone, 0});
  if (!state.turns.empty()) keep_turns(*this);
  show_position(*this, entity);
  const uint32_t hitbox = size.x != 0 ? give_first_box(*this, entity, size, group) : kNone;
  if (hitbox != kNone || options != 0) {
    mark_placed(*this, entity);
  } else {
    derive_flags(*this, entity);
  }
  if (hitbox != kNone) insert_proxy(*this, hitbox);
  touching_is_stale |= mass != 1 ? 1 : 0;
  revise(*this);
  return entity;
}

void World::remove_entity(uint32_t entity) {
  Body& body = state.bodies[entity];
  if (body.traits != 0) derived.free_traits.reserve(derived.free_traits.size() + 1);
  if (has(body, kJointed)) remove_joints_of(*this, entity);
  if (has(body, kInFamily)) release_attachments(*this, entity);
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

uint32_t World::compact() {
  if (removed_count == 0) return kNone;
  removed_count = 0;
  const Body* const bodies = state.bodies.data();
  Hitbox* const hitboxes = state.hitboxes.data();
  uint32_t* const owners = broadphase.owners.data();
  const uint32_t count = state.bodies.size();
  uint32_t first_gap = 0;
  while (!has(bodies[first_gap], kRemoved)) ++first_gap;
  uint32_t kept = first_gap;
  for (uint32_t entity = first_gap + 1; entity < count; ++entity) {
    const uint32_t to = kept;
    const uint32_t from = entity;
    for (; entity < count && !has(bodies[entity], kRemoved); ++entity, ++kept) {
      for (uint32_t hitbox = bodies[entity].first_hitbox; hitbox != kNone; hitbox = hitboxes[hitbox].next)
        hitboxes[hitbox].owner = owners[hitbox] = kept;
    }
    if (kept != to) move_down(*this, to, from, kept - to);
  }
  state.bodies.resize_for_overwrite(kept);
  if (!state.turns.empty()) keep_turns(*this);
  listening.resize_for_overwrite(kept);
  positions.resize_for_overwrite(2 * kept);
  activity.movers.resize_for_overwrite(kept);
  profiles.resize_for_overwrite(kept);
  drop_outdated_exemptions(*this);
  revise(*this);
  return first_gap;
}

uint32_t World::find_entity(uint32_t id) const {
  const uint32_t slot = lower_bound_by(state.bodies, &Body::id, id);
  return slot < state.bodies.size() && state.bodies[slot].id == id && !has(state.bodies[slot], kRemoved) ? slot : kNone;
}

Status World::teleport(uint32_t entity, int32_t x, int32_t y) {
  if (attachment_of(*this, entity) != nullptr)
    return Status::refused("it is attached: detach it, or attach it elsewhere");
  Body& body = state.bodies[entity];
  const int32_t position[2] = {x, y};
  for (const uint32_t hitbox : HitboxesOf(*this, entity)) {
    if (!contains(kWorld, placed_box(state.hitboxes[hitbox].offset, position, body.flags))) return outside_world();
  }
  mark_dirty(*this, entity);
  for (Axis axis = 0; axis < 2; ++axis) {
    if (body.position[axis] != position[axis]) body.remainder[axis] = 0;
    body.position[axis] = position[axis];
  }
  body.flags &= ~kGrown;
  place_boxes(*this, entity);
  mark_teleported(*this, entity);
  follow_parents(*this, entity);
  return {};
}

Status World::set_mass(uint32_t entity, double mass) {
  Body& body = state.bodies[entity];
  if (body.mass == mass) return {};
  const uint32_t root = root_of(*this, entity);
  const bool passed_through = is_unstoppable(body);
  const double before = std::exchange(body.mass, mass);
  // A circle becomes a ball, or a wall.
  if (has(state.bodies[root], kShaped) && (before == __builtin_inf()) != (mass == __builtin_inf())) {
    if (const Status status = pose_and_check(*this, root); !status.ok()) {
      body.mass = before;
      pose_hitboxes(*this, root);
      return status;
    }
    replace_hitboxes(*this, root);
  }
  mark_dirty(*this, entity);
  derive_flags(*this, entity);
  if (passed_through) mark_placed(*this, entity);
  return {};
}

Status World::set_turn(uint32_t entity, double angle, double spin) {
  keep_turns(*this);
  Turn& turn = state.turns[entity];
  const uint32_t root = root_of(*this, entity);
  const double before = std::exchange(turn.angle, angle);
  if (angle != before && has(state.bodies[root], kShaped | kInFamily)) {
    if (const Status status = pose_and_check(*this, root); !status.ok()) {
      turn.angle = before;
      pose_hitboxes(*this, root);
      return status;
    }
    replace_hitboxes(*this, root);
  }
  if (std::exchange(turn.spin, spin) == spin) return {};
  mark_dirty(*this, root);
  // A wall may have stopped over something that it was crushing.
  if (spin == 0 && has(state.bodies[root], kInfinite)) mark_placed(*this, root);
  return {};
}

Status World::set_options(uint32_t entity, uint32_t options) {
  Body& body = state.bodies[entity];
  const uint32_t changed = (body.flags & kOptionFlags) ^ options;
  if (changed == 0) return {};
  const uint32_t root = root_of(*this, entity);
  body.flags ^= changed;
  if ((changed & kFlipX) == 0) {
    mark_dirty(*this, entity);
    mark_placed(*this, entity);
    return {};
  }
  const Status status = pose_and_check(*this, root);
  if (status.ok()) {
    derive_flags(*this, entity);
    replace_hitboxes(*this, root);
  } else {
    body.flags ^= changed;
    pose_hitboxes(*this, root);
  }
  return status;
}

void World::set_traits(uint32_t entity, const Traits& traits) {
  // The argument may lie in the list that is about to grow.
  const Traits wanted = traits;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no padding, NaN or -0.
  if (std::memcmp(&wanted, &traits_of(entity), sizeof wanted) == 0) return;
  Body& body = state.bodies[entity];
  if (body.traits == 0) {
    if (derived.free_traits.empty()) state.traits.push({});
    body.traits = derived.free_traits.empty() ? state.traits.size() - 1 : derived.free_traits.pop();
    revise(*this);
  }
  state.traits[body.traits] = wanted;
  derive_flags(*this, entity);
  body.flags |= kDirty;
  touching_is_stale = 1;
}

void World::get_velocities(bool fills) {
  velocities.resize_for_overwrite(2 * state.bodies.size());
  double* to = velocities.data();
  for (uint32_t entity = 0; fills && entity < state.bodies.size(); ++entity, to += 2) {
    store(to, to_doubles(load<I32x4>(state.bodies[entity].velocity)) * (1.0 / kSpeedUnit));
  }
}

uint32_t World::set_velocities() {
  for (uint32_t i = 0; i < velocities.size(); ++i) {
    if (!(__builtin_fabs(velocities[i]) < __builtin_inf())) return i;
  }
  const double* from = velocities.data();
  const F64x2 most = splat(double{kMaxSpeed});
  for (Body& body : state.bodies) {
    const F64x2 speed = lane_min(lane_max(load<F64x2>(from) * double{kSpeedUnit}, -most), most);
    // Rounds as a single velocity is rounded, with no branch for a crowd's headings to mispredict.
    for (Axis axis = kX; axis <= kY; ++axis) {
      body.velocity[axis] = static_cast<int32_t>(2 * speed[axis]) - static_cast<int32_t>(speed[axis]);
    }
    from += 2;
  }
  return kNone;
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

}  // namespace carom::world
