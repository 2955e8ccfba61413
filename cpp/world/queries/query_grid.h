#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/broadphase.h"

namespace carom::world {

// For a game that asks many queries between two changes. The broad phase is made to be changed, so its cells are linked
// lists. This is a copy of the hitboxes' bounds, sorted by cell, so that a row of cells is one run of memory.
class QueryGrid {
 public:
  // Must follow any change to the bounds, or to which hitboxes the broad phase holds.
  void outdate() {
    if (searches_ != 0) last_searches_ = searches_;
    searches_ = 0;
    is_built_ = false;
  }
  // After a step. Only this takes memory for the copy, and only if queries have lately been many.
  void reserve(uint32_t slots);
  // The hitboxes of those groups, balls too, whose bounds meet the area. In no set order, and valid until the next
  // call.
  Array<uint32_t>& find(BroadPhase& broadphase, const Rect& area, uint32_t groups);

 private:
  // Holds the hitboxes of about one size, each in the cell of its top left corner.
  struct Level {
    uint32_t count;
    int32_t largest[2];
    uint32_t first_bucket;
    uint32_t bucket_mask;
    uint32_t row_stride;
  };
  static constexpr uint32_t kLevels = 11;

  [[nodiscard]] bool pays(uint32_t slots) const;
  void build(const BroadPhase& broadphase);
  [[nodiscard]] uint32_t bucket_of(const Rect& box) const;
  uint32_t scan(uint32_t first_bucket, uint32_t end_bucket, I32x4 wanted, uint32_t groups, uint32_t count);

  bool is_built_ = false;
  uint32_t searches_ = 0;       // Since the last change,
  uint32_t last_searches_ = 0;  // and between the two before it that had any.
  uint32_t room_ = 0;           // For so many slots.
  uint32_t levels_in_use_ = 0;
  Level levels_[kLevels] = {};
  Array<uint32_t> starts_;  // Of each bucket in the next two.
  Array<Rect> keys_;        // Bounds, with the right and bottom edges inverted.
  Array<uint32_t> tags_;    // A slot times kMaxGroups, plus its group.
  Array<uint32_t> found_;
};

}  // namespace carom::world
