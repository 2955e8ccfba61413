#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/geometry/geometry.h"

namespace carom::discs {

// The box around a disc's whole move.
struct DiscPath {
  Bounds bounds;
  uint32_t disc;
  float radius;
  bool fast;
  // The last round in which its end may have come to be in another's way.
  uint8_t dirty_until = 0;
  // For PathFilter.
  bool wanted = false;
  uint32_t next = 0;
};

// Drops the paths that neither a fast one comes near nor, being fast, come near another. Most are such, so what a few
// fast discs cost does not grow with the crowd that they are in.
class PathFilter {
 public:
  void reserve(uint32_t paths);
  // Keeps the order. `starts` and `ends` are by disc.
  void run(Array<DiscPath>& paths, const Vec2* starts, const Vec2* ends);

 private:
  void choose_cells(const Array<DiscPath>& paths);
  [[nodiscard]] uint32_t& head_at(uint32_t column, uint32_t row) {
    return heads_[(column + row * row_stride_) & (heads_.size() - 1)];
  }
  // Returns about how many paths it looked at.
  uint32_t want_those_near(Array<DiscPath>& paths, DiscPath& path, const Vec2* starts, const Vec2* ends);

  // Paths of no more than a cell's width are chained, by their middles, in a table that wraps around.
  double cell_size_ = 0;
  uint32_t row_stride_ = 0;
  Array<uint32_t> heads_;
};

}  // namespace carom::discs
