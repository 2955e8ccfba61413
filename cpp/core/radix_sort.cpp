#include "core/radix_sort.h"

#include <utility>

#include "core/sort.h"

namespace carom {

void radix_sort(Array<Keyed>& list, Array<Keyed>& spare) {
  constexpr uint32_t kShortList = 24;
  constexpr uint32_t kDigitBits = 8;
  constexpr uint32_t kDigits = 1U << kDigitBits;
  if (list.size() <= kShortList) {
    insertion_sort(list.begin(), list.end(), [](Keyed a, Keyed b) { return a.key < b.key; });
    return;
  }
  spare.resize_for_overwrite(list.size());
  uint32_t differing = 0;
  for (const Keyed each : list) differing |= each.key ^ list[0].key;
  for (uint32_t shift = 0; shift < 32; shift += kDigitBits) {
    if ((differing >> shift) % kDigits == 0) continue;
    uint32_t starts[kDigits] = {};
    for (const Keyed each : list) ++starts[(each.key >> shift) % kDigits];
    uint32_t total = 0;
    for (uint32_t& start : starts) total += std::exchange(start, total);
    Keyed* const sorted = spare.data();
    for (const Keyed each : list) sorted[starts[(each.key >> shift) % kDigits]++] = each;
    list.swap(spare);
  }
}

}  // namespace carom
