#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"
#include "world/tiles/tiles.h"

// Probe mode's points. They see the solid blocks and boxes of the layers in `groups`; the step itself sweeps a probing
// entity against slopes and one-way tiles.
namespace carom::world {

struct ProbeResult {
  int32_t shift[2];  // What frees the points. The step makes this move, and zeroes the velocity against it.
  bool crushed;      // Points are still in.
};

struct ProbePoint {
  int32_t position[2];
  uint32_t solid;
};

// Rules 2 to 6, for a box that has just moved.
ProbeResult probe_correct(const TileMap& tiles, uint32_t groups, const Rect& box);
// Rule 7, as bit(side).
uint32_t probe_touching(const TileMap& tiles, uint32_t groups, const Rect& box);
// The points by their numbers, against one layer, slopes included. Returns the sides that touch.
uint32_t probe_layer(const TileMap& tiles, const Layer& layer, const Rect& box, Array<ProbePoint>& points);

}  // namespace carom::world
