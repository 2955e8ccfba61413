#include "world/tiles/layer_index.h"

#include "core/memory.h"
#include "core/sort.h"

namespace carom::world {

void LayerIndex::refresh(const Array<Rect>& bounds) {
  constexpr uint32_t kFewLayers = 16;
  const uint32_t count = bounds.size();
  const uint32_t words = (count + 63) / 64;
  if (words_ != 0 || count <= kFewLayers || !can_allocate(size_t{16} * (4 * kPlaces * words + count))) return;
  sets_.assign(4 * kPlaces * words, 0);
  edges_.resize_for_overwrite(count);
  for (Side side = 0; side < 4; ++side) {
    for (uint32_t layer = 0; layer < count; ++layer) edges_[layer] = sign_of(side) * bounds[layer][side];
    sort(edges_.begin(), edges_.end());
    for (uint32_t place = 0; place < kPlaces; ++place) {
      const int32_t at = places_[side][place] = place == 0 ? INT32_MIN : edges_[place * count / kPlaces];
      uint64_t* const set = &sets_[(side * kPlaces + place) * words];
      for (uint32_t layer = 0; layer < count; ++layer)
        set[layer / 64] |= uint64_t{sign_of(side) * bounds[layer][side] > at} << layer % 64;
    }
  }
  words_ = words;
}

}  // namespace carom::world
