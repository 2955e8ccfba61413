#pragma once

#include <cstdint>
#include <tuple>

#include "carom/disc_types.h"
#include "core/array.h"
#include "discs/state/vec2.h"

namespace carom::discs {

// The top bit of an id marks a thing that was removed, until its list is compacted.
constexpr uint32_t kTombstone = 1U << 31;
constexpr uint32_t kNotFound = UINT32_MAX;

// Each record starts with `kDoubles` doubles and `kWords` 32-bit words. Snapshots store just those, so their order is
// part of that format.

struct Disc {
  static constexpr uint32_t kDoubles = 8;
  static constexpr uint32_t kWords = 4;

  Vec2 velocity{};
  Vec2 gravity{};
  double damping = 0.99;
  double radius = 10;
  double inv_mass = 1;
  double b_coef = 0.5;
  Filter filter{};
  uint32_t color = 0xffffff;
  uint32_t id = 0;
};

enum class WallKind : uint32_t { kPlane, kSegment, kVertex, kTiles };

struct Wall {
  static constexpr uint32_t kDoubles = 5;
  static constexpr uint32_t kWords = 8;

  // A vertex's place, or a plane's normal. The other kinds keep here what only the wrapper shows.
  Vec2 point{};
  // A plane's dist, or a segment's bias.
  double offset = 0;
  // A segment is straight unless this is finite.
  double curve_f = kInfinity;
  double b_coef = 1;
  Filter filter{flag::kWall, flag::kAll};
  uint32_t color = 0;
  uint32_t id = 0;
  WallKind kind = WallKind::kVertex;
  // The ids of a segment's vertexes.
  uint32_t v0 = 0;
  uint32_t v1 = 0;
  uint32_t visible = 1;

  // The segments at a vertex are a chain, tombstones included. A link is twice a segment's slot, plus 1 for its `v1`.
  // A vertex has the first link, and a segment the next one at each of its ends.
  uint32_t links[2] = {kNotFound, kNotFound};
};

// Part of the outline of a map of tiles, with the free side on its left.
struct TileEdge {
  static constexpr uint32_t kDoubles = 5;
  static constexpr uint32_t kWords = 2;

  Vec2 from{};
  Vec2 to{};
  // A disc whose centre is less than this deep behind it is pushed back out.
  double depth = 0;
  // The id of the wall that it belongs to.
  uint32_t wall = 0;
  uint32_t one_way = 0;
};

struct Joint {
  static constexpr uint32_t kDoubles = 3;
  static constexpr uint32_t kWords = 4;

  double min_length = 0;
  double max_length = 0;
  // Rigid unless this is finite.
  double strength = kInfinity;
  // The ids of its discs.
  uint32_t d0 = 0;
  uint32_t d1 = 0;
  uint32_t color = 0;
  uint32_t id = 0;

  // Where those discs are in the list.
  uint32_t index0 = 0;
  uint32_t index1 = 0;
};

// The cells of a wall of the kind kTiles.
struct TileMap {
  // That wall's.
  uint32_t id = 0;
  TileGrid grid{};
  // Its runs in the lists that all maps share.
  uint32_t first_cell = 0;
  uint32_t first_side = 0;
  uint32_t side_count = 0;
  // Kept up to date by each change, for the limits and the checksum.
  uint32_t edge_count = 0;
  uint32_t exposed_sides = 0;
  uint32_t cell_sum = 0;

  [[nodiscard]] uint32_t cell_count() const { return grid.columns * grid.rows; }
};

// What tells a contact from the others, and stays the same while it lasts.
struct Touch {
  static constexpr uint32_t kDoubles = 0;
  static constexpr uint32_t kWords = 4;

  uint32_t disc;
  uint32_t other;
  uint32_t feature;
  // Since it was last made.
  uint32_t steps_apart = 0;

  bool operator<(const Touch& that) const {
    return std::tie(disc, other, feature) < std::tie(that.disc, that.other, that.feature);
  }
};

inline bool is_tombstone(uint32_t id) { return (id & kTombstone) != 0; }

// Where the record with this id is, or kNotFound. A removed one is not found.
template <class Record>
uint32_t find_by_id(const Array<Record>& records, uint32_t id) {
  uint32_t low = 0;
  for (uint32_t high = records.size(); low < high;) {
    const uint32_t middle = (low + high) / 2;
    if ((records[middle].id & ~kTombstone) < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < records.size() && records[low].id == id ? low : kNotFound;
}

}  // namespace carom::discs
