#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"

namespace carom::world {

// Finds the layers under an area by bit vectors (Lakshman and Stiliadis, "High-speed policy-based packet forwarding").
// For each side it keeps, at a few dozen places, the set of layers whose edge lies beyond that place.
class LayerIndex {
 public:
  void invalidate() { words_ = 0; }
  // Where there are few layers, or memory is short, it stays empty and all are tested.
  void refresh(const Array<Rect>& bounds);

  // Calls visit(layer) for each that the area overlaps, in order.
  template <class Visit>
  void for_each(const Array<Rect>& bounds, const Rect& area, Visit visit) const {
    if (words_ == 0) {
      for (uint32_t layer = 0; layer < bounds.size(); ++layer) {
        if (overlaps(area, bounds[layer])) visit(layer);
      }
      return;
    }
    const uint64_t* const sets[4] = {reaching(area, kLeft), reaching(area, kUp), reaching(area, kRight),
                                     reaching(area, kDown)};
    for (uint32_t word = 0; word < words_; ++word) {
      for (uint64_t left = sets[0][word] & sets[1][word] & sets[2][word] & sets[3][word]; left != 0; left &= left - 1) {
        const uint32_t layer = 64 * word + __builtin_ctzll(left);
        if (overlaps(area, bounds[layer])) visit(layer);
      }
    }
  }

 private:
  static constexpr uint32_t kPlaces = 64;

  // At least the layers whose edge on that side lies beyond the area's opposite edge.
  [[nodiscard]] const uint64_t* reaching(const Rect& area, Side side) const {
    const int32_t wanted = sign_of(side) * area[opposite(side)];
    uint32_t place = 0;
    for (uint32_t step = kPlaces / 2; step > 0; step /= 2) place += places_[side][place + step] <= wanted ? step : 0;
    return &sets_[(side * kPlaces + place) * words_];
  }

  int32_t places_[4][kPlaces] = {};
  Array<uint64_t> sets_;
  Array<int32_t> edges_;
  uint32_t words_ = 0;
};

}  // namespace carom::world
