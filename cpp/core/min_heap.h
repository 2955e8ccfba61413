#pragma once

#include <cstdint>

#include "core/array.h"

namespace carom {

// Gives back the lowest rank first and, of equal ranks, the lowest item.
class MinHeap {
 public:
  struct Ranked {
    int32_t rank;
    uint32_t item;
  };

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  [[nodiscard]] int32_t lowest_rank() const { return static_cast<int32_t>(keys_[0] >> 32); }
  void clear() { keys_.clear(); }
  void reserve(uint32_t count) { keys_.reserve(count); }
  void push(int32_t rank, uint32_t item);
  Ranked pop();

 private:
  Array<int64_t> keys_;
};

}  // namespace carom
