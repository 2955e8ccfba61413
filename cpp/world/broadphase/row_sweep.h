#pragma once

#include <cstdint>

#include "world/broadphase/pairs.h"
#include "world/broadphase/proxy_grid.h"

namespace carom::world {

// Sorts hitboxes of about one size into rows, and names every two that are close enough for their loose boxes to meet.
class RowSweep {
 public:
  static constexpr uint32_t kCandidatesAtOnce = 768;

  // The words of workspace that it needs for a grid with so many slots.
  static uint32_t words_for(uint32_t slots);

  // Takes the hitboxes of those groups, up to that level. The larger ones are added to `large`, which has room.
  RowSweep(const ProxyGrid& grid, uint32_t groups, uint32_t level, uint32_t* workspace, Array<uint32_t>& large);

  [[nodiscard]] bool is_done() const { return next_ == end_; }
  // Replaces the list with the next candidates. False if there are too many for one hitbox, and it cannot go on.
  bool list_candidates(Array<Pair>& candidates);

 private:
  struct Filed {
    uint32_t item;  // A slot, and once sorted its place in `sorted_`.
    uint32_t bucket;
  };

  void choose_buckets(const ProxyGrid& grid, const Rect& corners, I32x4 largest);
  void sort_by_bucket();

  Filed* next_;
  Filed* end_;
  uint32_t* starts_ = nullptr;
  uint32_t* sorted_ = nullptr;
  uint32_t mask_ = 0;    // Of a bucket.
  uint32_t stride_ = 0;  // From one row's buckets to the next's.
};

}  // namespace carom::world
