#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/state/hitbox_shapes.h"
#include "world/world.h"

namespace carom::world {

struct QueryFilter {
  uint32_t groups;
  uint32_t ignored;  // An entity's slot, or kNone. What is attached to a root is ignored with it.

  [[nodiscard]] bool skips(const World& world, const Hitbox& hitbox) const {
    return ignored != kNone && (hitbox.owner == ignored || holder_id(world, hitbox) == world.state.bodies[ignored].id);
  }
};

// queries.cpp

// The slots of the hitboxes that overlap an area, in order of id, until the next query. With an outline, the area is
// its bounds, which lie within kWorld.
const Array<uint32_t>& query(World& world, const Rect& area, const Outline* outline, QueryFilter filter);
// 0 for a point that it holds. Exact up to `reach`, and otherwise only known to be more.
double distance_to(const World& world, uint32_t hitbox, Point point, double reach);
// The slot of the nearest hitbox within `reach`, or kNone. In a tie, the oldest.
uint32_t nearest_hitbox(World& world, Point point, double reach, QueryFilter filter);

// casts.cpp

struct CastHit {
  double shift[2];  // How far it gets.
  double fraction;
  Contact contact;  // Only its ids, cell and normal. The normal is 0 for a cast that starts inside.
  uint32_t hitbox;  // A slot, or kNone for a tile.
  // For the order of hits. It is below 0 for a cast that starts inside.
  double enter;
  uint32_t at_corner;
};

struct Cast {
  Rect box;                // A ray has no size.
  const Outline* outline;  // If there is one, the box is its bounds.
  Point way;
  QueryFilter filter;
  bool finds_all;
};
// The first hit or, nearest first, one for each hitbox and cell on the way.
void cast(World& world, const Cast& wanted, Array<CastHit>& hits);

}  // namespace carom::world
