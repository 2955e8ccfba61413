#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/pairs.h"
#include "world/tiles/tiles.h"

namespace carom::world {

// Two members of the crowd that face each other. entity[1] has the higher coordinates.
struct Facing {
  uint32_t entity[2];
  int32_t gap;
  uint32_t next;  // In its island; before that, its column.
};

// What a pass makes of a member that may meet something.
struct Outcome {
  uint32_t entity;
  int32_t shift;
  int32_t leaving;
};

struct BatchScratch {
  Array<TileShape> nearby;  // Around one walker.

  Array<uint32_t> crowd;
  Array<Pair> inner_pairs;  // Of Activity::near: both in the crowd,
  Array<Pair> outer_pairs;  // and only the first.
  Array<Pair> close_pairs;
  uint32_t column_shift = 0;
  Array<Facing> sorted_facing;
  Array<Facing> facing;     // Those of them whose gaps may close.
  Array<uint32_t> islands;  // The first facing pair of each.
  Array<Outcome> outcomes;
  Array<uint32_t> hindered;  // Members that are near a wall, or have to look for themselves.
};

}  // namespace carom::world
