#pragma once

#include <cstdint>
#include <span>

#include "core/array.h"

namespace carom::world {

// For some slots, a short list of others. All are forgotten at once, at no cost.
class NeighbourLists {
 public:
  [[nodiscard]] bool empty() const { return pool_.empty(); }
  void clear() {
    pool_.clear();
    forgotten_ = 0;
  }
  void release() { *this = {}; }

  [[nodiscard]] bool has(uint32_t slot) const {
    return slot < starts_.size() && starts_[slot] < pool_.size() && pool_[starts_[slot]] == ~slot;
  }
  [[nodiscard]] std::span<const uint32_t> of(uint32_t slot) const {
    return {pool_.data() + starts_[slot] + kHead, pool_[starts_[slot] + kCount]};
  }
  void forget(uint32_t slot) {
    if (!has(slot)) return;
    pool_[starts_[slot]] = 0;
    forgotten_ += kHead + pool_[starts_[slot] + kCapacity];
  }
  // For one of so many slots. It may forget all the others rather than grow.
  void put(uint32_t slot, const Array<uint32_t>& neighbours, uint32_t slots);
  // If the slot has a list. One that is full is forgotten.
  void add(uint32_t slot, uint32_t neighbour);

 private:
  // A record is its slot with the bits flipped, which no other word can be, these two, and the list.
  static constexpr uint32_t kCount = 1;
  static constexpr uint32_t kCapacity = 2;
  static constexpr uint32_t kHead = 3;

  Array<uint32_t> pool_;
  Array<uint32_t> starts_;
  uint32_t forgotten_ = 0;  // Words of the pool.
};

}  // namespace carom::world
