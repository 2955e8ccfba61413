#pragma once

#include <atomic>
#include <cstdint>

namespace carom {

// Tells a checkpoint's world from all others, even from a later one at the same address.
inline uint64_t take_serial() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace carom
