#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/world.h"

namespace carom::world {

struct QueryFilter {
  uint32_t groups;
  uint32_t ignored;  // An entity's slot, or kNone.
};

// The ids of the hitboxes that overlap the area, in order.
void query_box(World& world, const Rect& area, QueryFilter filter, Array<uint32_t>& ids);

struct CastHit {
  double position[2];  // Of the ray's end or the box's corner.
  double fraction;
  Contact contact;  // Only its ids, cell and normal. The normal is 0 for a cast that starts inside.
};

// A box of no size is a ray. Returns whether it hit anything.
bool cast(World& world, const Rect& box, int32_t dx, int32_t dy, QueryFilter filter, CastHit& hit);

}  // namespace carom::world
