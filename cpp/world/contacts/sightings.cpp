#include "world/contacts/sightings.h"

#include "core/sort.h"
#include "world/state/hitbox_shapes.h"

namespace carom::world {

int32_t compare_keys(const uint32_t* a, const uint32_t* b, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return 0;
}

Rect swept_area(const Rect& box, const Waypoint* first, const Waypoint* last) {
  Rect area = shifted(box, first->position[kX], first->position[kY]);
  for (; first != last; ++first) area = hull(area, shifted(box, first->position[kX], first->position[kY]));
  return area;
}

bool is_live(const World& world, const ShapeId& shape) {
  return shape.slot < world.state.hitboxes.size() && world.state.hitboxes[shape.slot].id == shape.hitbox_id;
}

bool is_unchanged(const World& world, const ShapeId& shape) {
  return is_live(world, shape) && !has(world.scratch.movers[world.state.hitboxes[shape.slot].owner], kActive);
}

ShapeId shape_id_of(const World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  return {holder_id(world, own), own.id, hitbox};
}

uint32_t entity_of(const World& world, const ShapeId& shape) {
  return is_live(world, shape) ? holder_of(world, world.state.hitboxes[shape.slot])
                               : world.find_entity(shape.entity_id);
}

void merge_sightings(Array<Sighting>& sightings) {
  sort(sightings.begin(), sightings.end(), [](const Sighting& a, const Sighting& b) {
    const auto head = [](const Sighting& sighting) { return uint64_t{sighting.key[0]} << 32 | sighting.key[1]; };
    return head(a) != head(b) ? head(a) < head(b) : compare_keys(a.key + 2, b.key + 2, 3) < 0;
  });
  uint32_t kept = 0;
  for (const Sighting& sighting : sightings) {
    if (kept == 0 || compare_keys(sighting.key, sightings[kept - 1].key, 5) != 0) {
      sightings[kept++] = sighting;
      continue;
    }
    Sighting& first = sightings[kept - 1];
    first.time = min(first.time, sighting.time);
    first.at_start |= sighting.at_start;
    first.at_end |= sighting.at_end;
  }
  sightings.resize_for_overwrite(kept);
}

}  // namespace carom::world
