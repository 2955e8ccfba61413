#pragma once

// The order in which a disc meets the walls, as a key that follows from the state alone.

#include <cstdint>

#include "discs/geometry/geometry.h"
#include "discs/tiles/tiles.h"

namespace carom::discs {

enum class Turn : uint64_t { kPlane, kSegment, kTileEdge, kVertex, kTileCorner, kChainEnd };

constexpr uint32_t kTurnShift = 60;

inline WallOrder order_of(Turn turn, uint32_t wall) {
  return {static_cast<uint64_t>(turn) << kTurnShift | uint64_t{wall} << 28, 0};
}

inline WallOrder order_of(uint32_t wall, const OutlineEdge& edge) {
  static_assert(kMaxCells <= 1 << 27);
  return {order_of(Turn::kTileEdge, wall).major | edge.side.one_way << 27 | edge.first_cell,
          uint64_t{edge.first_side} << 32 | static_cast<uint32_t>(edge.start() + kTilesReach)};
}

inline WallOrder in_turn(WallOrder order, Turn turn) {
  return {order.major % (uint64_t{1} << kTurnShift) | static_cast<uint64_t>(turn) << kTurnShift, order.minor};
}

}  // namespace carom::discs
