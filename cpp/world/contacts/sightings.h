#pragma once

#include <cstdint>
#include <initializer_list>

#include "world/state/entity_rules.h"

// What overlaps and tile triggers have in common. Only what has moved or changed is looked at again, and what that
// finds is merged with the last step's list.
namespace carom::world {

int32_t compare_keys(const uint32_t* a, const uint32_t* b, uint32_t count);
// Sorts them, and makes one of those with the same key: a cell may have several pieces, and a path several legs.
void merge_sightings(Array<Sighting>& sightings);
// One that was reported already is over if it has only been left.
inline bool goes_on(const Sighting& sighting) { return sighting.at_end || !sighting.at_start; }
Rect swept_area(const Rect& box, const Waypoint* first, const Waypoint* last);

ShapeId shape_id_of(const World& world, uint32_t hitbox);
bool is_live(const World& world, const ShapeId& shape);
// Whether this step cannot have changed what it overlaps.
bool is_unchanged(const World& world, const ShapeId& shape);
// The entity, which may have outlived its hitbox, or kNone.
uint32_t entity_of(const World& world, const ShapeId& shape);

// Calls visit(entity, hitbox, groups) for the hitboxes that took part in the step and have such groups to report.
template <class Groups, class Visit>
inline void for_each_reporter(World& world, bool skips_calm, Groups groups_of, Visit visit) {
  for (const Array<uint32_t>* list : {&world.scratch.active, &world.scratch.strays}) {
    for (const uint32_t entity : *list) {
      if (skips_calm && is_calm(world.scratch, entity)) continue;
      for (const uint32_t hitbox : HitboxesOf(world, entity)) {
        const uint32_t groups = groups_of(hitbox);
        if (groups != 0) visit(entity, hitbox, groups);
      }
    }
  }
}

}  // namespace carom::world
