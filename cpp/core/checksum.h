#pragma once

#include <cstddef>
#include <cstdint>

#include "core/array.h"
#include "core/canonical.h"

namespace carom {

// 32 bits of whatever is written to it. It finds accidents; it is no defence against forgery.
class Checksum {
 public:
  void write_bytes(const void* from, size_t count);
  void write(double value) { mix(canonical_bits(value)); }
  template <HasExactBytes T>
  void write(const T& value) {
    write_bytes(&value, sizeof value);
  }
  void write(const Array<double>& items);
  template <HasExactBytes T>
  void write(const Array<T>& items) {
    mix(items.size());
    write_bytes(items.data(), items.size() * sizeof(T));
  }

  [[nodiscard]] uint32_t value() const { return static_cast<uint32_t>(state_ * kMultiplier >> 32); }

 private:
  static constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;

  void mix(uint64_t word) {
    const uint64_t product = (state_ ^ word) * kMultiplier;
    // A product moves differences only upward; this brings them back down.
    state_ = product ^ (product >> 29);
  }

  uint64_t state_ = kMultiplier;
};

template <class World>
uint32_t checksum_of(World& world) {
  Checksum sum;
  world.write(sum);
  return sum.value();
}

}  // namespace carom
