#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/pairs/proxies.h"
#include "discs/state/state.h"

namespace carom::discs {

// A Verlet list: the proxies that a search has found, in no order, and some perhaps twice.
struct Neighbours {
  Array<uint32_t> points;
  Array<uint32_t> tags;
  uint32_t count = 0;
  // A search gives up soon after it has found so many.
  uint32_t enough = 0;

  void resize(uint32_t discs) {
    enough = 256 + discs / 16;
    points.resize_for_overwrite(enough);
    tags.resize_for_overwrite(enough);
  }
  [[nodiscard]] bool is_full() const { return count >= enough; }

  // The first disc that the probe finds, or kNotFound. Asking again after each contact needs no sorting.
  [[nodiscard]] uint32_t first_found(const Probe& probe) const {
    U32x4 first = splat(UINT32_MAX);
    uint32_t i = 0;
    do {
      const auto four = load<U32x4>(&tags[i]);
      first = lane_min(first, four | (~lanes_as<U32x4>(probe.test(load<U32x4>(&points[i]), four)) & 1U << 31));
      i += 4;
    } while (i < count);
    first = lane_min(first, __builtin_shufflevector(first, first, 2, 3, 0, 1));
    const uint32_t tag = lane_min(first, __builtin_shufflevector(first, first, 1, 0, 3, 2))[0];
    return tag < 1U << 31 ? disc_of(tag) : kNotFound;
  }
};

}  // namespace carom::discs
