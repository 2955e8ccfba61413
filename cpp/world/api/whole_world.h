#pragma once

#include <cstdint>

#include "carom/world_slots.h"
#include "world/queries/queries.h"
#include "world/save/recorded_world.h"
#include "world/tiles/probe.h"

namespace carom::world {

// What every WorldSlots is: a world, and what its calls leave for the caller to read.
struct WholeWorld : WorldSlots {
  RecordedWorld world;
  Outline placed_outline{};
  Rect placed_bounds{};
  Array<CastHit> cast_hits;
  Array<ProbePoint> probe_points;
  Array<uint8_t> bytes;
};

}  // namespace carom::world
