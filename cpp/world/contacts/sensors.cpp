#include "world/contacts/sensors.h"

#include "core/sort.h"
#include "world/state/hitbox_shapes.h"

namespace carom::world {

int32_t compare_keys(const uint32_t* a, const uint32_t* b, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return 0;
}

bool is_unchanged(const World& world, const ShapeId& shape) {
  return is_live(world, shape) && !has(world.activity.movers[world.state.hitboxes[shape.slot].owner], kActive);
}

ShapeId shape_id_of(const World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  return {holder_id(world, own), own.id, hitbox};
}

uint32_t entity_of(const World& world, const ShapeId& shape) {
  return is_live(world, shape) ? holder_of(world, world.state.hitboxes[shape.slot])
                               : world.find_entity(shape.entity_id);
}

void sort_sensor_pairs(ContactScratch& scratch) {
  Array<SensorPair>& found = scratch.found;
  Array<Keyed>& order = scratch.order;
  order.resize_for_overwrite(found.size());
  for (uint32_t i = 0; i < found.size(); ++i) order[i] = {found[i].key[0], i};
  radix_sort(order, scratch.spare_order);
  scratch.sorted.resize_for_overwrite(found.size());
  for (uint32_t first = 0, last = 0; first < order.size(); first = last) {
    for (; last < order.size() && order[last].key == order[first].key; ++last)
      scratch.sorted[last] = found[order[last].item];
    if (last - first == 1) continue;
    sort(scratch.sorted.data() + first, scratch.sorted.data() + last,
         [](const SensorPair& a, const SensorPair& b) { return compare_keys(a.key + 1, b.key + 1, 4) < 0; });
  }
  found.clear();
  for (const SensorPair& pair : scratch.sorted) {
    if (found.empty() || compare_keys(pair.key, found.back().key, 5) != 0) {
      found.push_reserved(pair);
      continue;
    }
    found.back().time = min(found.back().time, pair.time);
    found.back().at_start |= pair.at_start;
    found.back().at_end |= pair.at_end;
  }
}

}  // namespace carom::world
