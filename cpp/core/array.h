#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/assert.h"

namespace carom {

// The part of Array that does not depend on the type, so that the module holds one copy of it.
class RawArray {
 public:
  // Bytes past the capacity that lanes may load and store.
  static constexpr size_t kPadding = 64;

 protected:
  void grow(size_t count, size_t item_bytes);
  void grow_by_one(size_t item_bytes);
  void assign_bytes(const void* items, size_t count, size_t item_bytes);
  void release_bytes(size_t item_bytes);
  void swap_bytes(RawArray& other) noexcept;

  void* data_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

// A growing list of plain values. It keeps its memory when it shrinks, so a step that reuses it allocates nothing.
template <class T>
class Array : public RawArray {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 16);

  static constexpr size_t kItemBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.

 public:
  Array() = default;
  Array(const Array& other) : RawArray() { assign(other); }
  Array(Array&& other) noexcept { swap(other); }
  Array& operator=(const Array& other) {
    if (this != &other) assign(other);
    return *this;
  }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() { release(); }

  [[nodiscard]] uint32_t size() const { return size_; }
  [[nodiscard]] uint32_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  // Null until something is reserved.
  T* data() { return static_cast<T*>(data_); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(data_); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  // Checked in test builds. An end, or lanes that run into the padding, go through `data`.
  T& operator[](size_t index) {
    CAROM_ASSERT(index < size_);
    return data()[index];
  }
  const T& operator[](size_t index) const {
    CAROM_ASSERT(index < size_);
    return data()[index];
  }
  T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }

  void reserve(size_t count) {
    if (count > capacity_) [[unlikely]] {
      grow(count, kItemBytes);
    }
  }
  // By value, since growing may move an item of this array.
  T& push(T item) {
    if (size_ == capacity_) [[unlikely]] {
      grow_by_one(kItemBytes);
    }
    return data()[size_++] = item;
  }
  // Where there is known to be room. It holds no call, so a loop around it keeps its values in registers.
  void push_reserved(T item) {
    CAROM_ASSERT(size_ < capacity_);
    data()[size_++] = item;
  }
  T pop() {
    CAROM_ASSERT(size_ > 0);
    return data()[--size_];
  }
  void clear() { size_ = 0; }

  // New items hold whatever was there before: for lists that are about to be overwritten.
  void resize_for_overwrite(size_t count) {
    reserve(count);
    size_ = static_cast<uint32_t>(count);
  }
  void resize(size_t count, T fill = T{}) {
    const size_t kept = size_;
    resize_for_overwrite(count);
    T* const items = data();
    for (size_t i = kept; i < count; ++i) items[i] = fill;
  }
  void assign(size_t count, T fill) {
    reserve(count);
    clear();
    resize(count, fill);
  }
  void assign(const Array& other) { assign_bytes(other.data_, other.size_, kItemBytes); }
  void assign(const T* first, const T* last) { assign_bytes(first, last - first, kItemBytes); }
  void erase(size_t index) {
    CAROM_ASSERT(index < size_);
    std::memmove(data() + index, data() + index + 1, (--size_ - index) * kItemBytes);
  }

  void swap(Array& other) noexcept { swap_bytes(other); }
  // Empties it and gives the memory back.
  void release() { release_bytes(kItemBytes); }
};

}  // namespace carom
