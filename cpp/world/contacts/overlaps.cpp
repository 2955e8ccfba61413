#include "world/contacts/sightings.h"
#include "world/stages.h"

// Stage 4, for pairs of hitboxes that do not block each other.
namespace carom::world {
namespace {

void sight_pair(World& world, uint32_t first, uint32_t second) {
  Scratch& scratch = world.scratch;
  const Hitbox& a = world.state.hitboxes[first];
  const Hitbox& b = world.state.hitboxes[second];
  if (ignores(world, world.state.bodies[a.owner], world.state.bodies[b.owner])) return;
  trace_path(world, a.owner, scratch.paths[0]);
  trace_path(world, b.owner, scratch.paths[1]);
  const Rect& a_box = world.box_of(first);
  const Rect& b_box = world.box_of(second);
  double time = 0;
  if (!paths_meet(a_box, b_box, scratch.paths, time)) return;
  const int32_t* const a_start = scratch.paths[0].back().position;
  const int32_t* const b_start = scratch.paths[1].back().position;
  scratch.sightings.push({{a.id, b.id, 0, 0, 0},
                          {first, second},
                          static_cast<uint32_t>(time * (UINT32_MAX / kInstants)),
                          overlaps(shifted(a_box, a_start[kX], a_start[kY]), shifted(b_box, b_start[kX], b_start[kY])),
                          overlaps(a_box, b_box)});
}

void sight_pairs(World& world) {
  find_crossed_paths(world);
  for (const Pair& pair : world.scratch.near) {
    const bool in_order = world.state.hitboxes[pair.slot[0]].id < world.state.hitboxes[pair.slot[1]].id;
    sight_pair(world, pair.slot[in_order ? 0 : 1], pair.slot[in_order ? 1 : 0]);
  }
}

// kOverlapEvent stands for a new pair, and kCollisionEvent for one that goes on.
void notify_pair(World& world, const Overlap& pair, EventType type, uint32_t time) {
  // Highest first.
  const auto rank = [&world](const ShapeId& shape) {
    return INT32_MAX - static_cast<uint32_t>(is_live(world, shape) ? world.state.hitboxes[shape.slot].priority : 0);
  };
  const uint32_t heard = type == kSeparateEvent ? bit(kSeparateEvent) : bit(kOverlapEvent) | bit(kCollisionEvent);
  for (uint32_t i = 0; i < 2; ++i) {
    const ShapeId& own = pair.shape[i];
    const ShapeId& other = pair.shape[1 - i];
    const uint32_t entity = entity_of(world, own);
    if (entity == kNone || !listens(world, entity, heard)) continue;
    if (type == kSeparateEvent && (pair.untold & bit(i)) != 0) continue;
    Event& event = queue_event(world, entity, type, rank(own), rank(other), time);
    event.hitbox_id = own.hitbox_id;
    event.contact.other_id = other.entity_id;
    event.contact.other_hitbox_id = other.hitbox_id;
  }
}

}  // namespace

void update_overlaps(World& world) {
  Scratch& scratch = world.scratch;
  Array<Overlap>& overlaps = world.state.overlaps;
  scratch.sightings.clear();
  if (scratch.logs_paths) sight_pairs(world);
  if (overlaps.empty() && scratch.sightings.empty()) return;
  merge_sightings(scratch.sightings);
  scratch.old_overlaps.swap(overlaps);
  overlaps.clear();
  const Sighting* seen = scratch.sightings.begin();
  const Overlap* old = scratch.old_overlaps.begin();
  while (seen != scratch.sightings.end() || old != scratch.old_overlaps.end()) {
    int32_t order = old == scratch.old_overlaps.end() ? 1 : -1;
    if (order < 0 && seen != scratch.sightings.end()) {
      const uint32_t key[2] = {old->shape[0].hitbox_id, old->shape[1].hitbox_id};
      order = compare_keys(key, seen->key, 2);
    }
    if (order <= 0) {
      const bool lasts =
          order == 0 ? goes_on(*seen) : is_unchanged(world, old->shape[0]) && is_unchanged(world, old->shape[1]);
      if (lasts) overlaps.push(*old);
      notify_pair(world, *old++, lasts ? kCollisionEvent : kSeparateEvent, 0);
    } else if (overlaps.size() + (scratch.old_overlaps.end() - old) < kMaxOverlaps) {
      const Overlap& pair = overlaps.push({{shape_id_of(world, seen->slot[0]), shape_id_of(world, seen->slot[1])}, 0});
      notify_pair(world, pair, kOverlapEvent, seen->time);
    }
    if (order >= 0) ++seen;
  }
}

void World::retract_overlap(uint32_t hitbox_id, uint32_t other_hitbox_id) {
  const uint32_t wanted[2] = {min(hitbox_id, other_hitbox_id), max(hitbox_id, other_hitbox_id)};
  for (uint32_t low = 0, high = state.overlaps.size(); low < high;) {
    const uint32_t middle = (low + high) / 2;
    Overlap& pair = state.overlaps[middle];
    const uint32_t key[2] = {pair.shape[0].hitbox_id, pair.shape[1].hitbox_id};
    const int32_t order = compare_keys(key, wanted, 2);
    if (order == 0) pair.untold |= key[0] == hitbox_id ? 1 : 2;
    if (order <= 0) low = middle + 1;
    if (order >= 0) high = middle;
  }
}

}  // namespace carom::world
