#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/lanes.h"

namespace carom {

// `to.assign(from)`, but faster for the short lists of a match: in WebAssembly, memcpy is a call out of the module.
template <class T>
inline void copy_list(Array<T>& to, const Array<T>& from) {
  constexpr uint32_t kShortBytes = 4096;
  const uint32_t bytes = from.size() * sizeof(T);
  if (bytes > kShortBytes || to.size() != from.size()) return to.assign(from);
  auto* const target = static_cast<uint8_t*>(static_cast<void*>(to.data()));
  const auto* const source = static_cast<const uint8_t*>(static_cast<const void*>(from.data()));
  static_assert(RawArray::kPadding >= 64);
  for (uint32_t at = 0; at < bytes; at += 64) {
    for (uint32_t part = 0; part < 64; part += 16) store(target + at + part, load<U32x4>(source + at + part));
  }
}

}  // namespace carom
