#include "world/contacts/sensors.h"

// The events of pairs of hitboxes that do not block each other.
namespace carom::world {
namespace {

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
    event.contact.column = own.slot;
    event.contact.row = other.slot;
  }
}

}  // namespace

void update_overlaps(World& world) {
  ContactScratch& scratch = world.contact_scratch;
  Array<Overlap>& overlaps = world.state.overlaps;
  sweep_hitboxes(world);
  find_sensor_pairs(world);
  if (overlaps.empty() && scratch.found.empty()) return;
  sort_sensor_pairs(scratch);
  scratch.old_overlaps.swap(overlaps);
  overlaps.clear();
  const SensorPair* seen = scratch.found.begin();
  const Overlap* old = scratch.old_overlaps.begin();
  while (seen != scratch.found.end() || old != scratch.old_overlaps.end()) {
    int32_t order = old == scratch.old_overlaps.end() ? 1 : -1;
    if (order < 0 && seen != scratch.found.end()) {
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
