#include "core/min_heap.h"

namespace carom {

void MinHeap::push(int32_t rank, uint32_t item) {
  const int64_t key = int64_t{rank} << 32 | item;
  uint32_t hole = keys_.size();
  keys_.push(key);
  for (; hole > 0 && key < keys_[(hole - 1) / 2]; hole = (hole - 1) / 2) keys_[hole] = keys_[(hole - 1) / 2];
  keys_[hole] = key;
}

MinHeap::Ranked MinHeap::pop() {
  const int64_t lowest = keys_[0];
  const int64_t key = keys_.pop();
  uint32_t hole = 0;
  for (uint32_t child = 1; child < keys_.size(); child = 2 * hole + 1) {
    child += child + 1 < keys_.size() && keys_[child + 1] < keys_[child] ? 1 : 0;
    if (key <= keys_[child]) break;
    keys_[hole] = keys_[child];
    hole = child;
  }
  if (!keys_.empty()) keys_[hole] = key;
  return {static_cast<int32_t>(lowest >> 32), static_cast<uint32_t>(lowest)};
}

}  // namespace carom
