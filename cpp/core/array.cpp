#include "core/array.h"

#include <utility>

#include "core/attributes.h"
#include "core/memory.h"

namespace carom {

CAROM_NOINLINE void RawArray::grow(size_t count, size_t item_bytes) {
  const size_t most = (INT32_MAX - kPadding) / item_bytes;
  if (count > most) out_of_memory();
  // Growing by less than double, and less still when large, keeps worlds near their true size.
  const size_t roomy = size_t{capacity_} + capacity_ / (capacity_ < 32768 ? 4 : 16) + 8;
  const size_t capacity = roomy > count && roomy <= most && can_allocate(roomy * item_bytes + kPadding) ? roomy : count;
  void* const block = allocate(capacity * item_bytes + kPadding);
  const uint32_t size = size_;
  if (data_ != nullptr) std::memcpy(block, data_, capacity_ * item_bytes);
  release_bytes(item_bytes);
  data_ = block;
  size_ = size;
  capacity_ = static_cast<uint32_t>(capacity);
}

void RawArray::grow_by_one(size_t item_bytes) { grow(size_t{size_} + 1, item_bytes); }

void RawArray::assign_bytes(const void* items, size_t count, size_t item_bytes) {
  if (count > capacity_) grow(count, item_bytes);
  if (count > 0) std::memcpy(data_, items, count * item_bytes);
  size_ = static_cast<uint32_t>(count);
}

CAROM_NOINLINE void RawArray::release_bytes(size_t item_bytes) {
  if (data_ != nullptr) release(data_, capacity_ * item_bytes + kPadding);
  data_ = nullptr;
  size_ = 0;
  capacity_ = 0;
}

void RawArray::swap_bytes(RawArray& other) noexcept { std::swap(*this, other); }

}  // namespace carom
