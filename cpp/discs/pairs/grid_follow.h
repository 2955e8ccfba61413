#pragma once

// What the grid does after each contact. It is inlined into the turns, where a call would cost as much as the work.

#include "core/attributes.h"
#include "discs/pairs/disc_grid.h"

namespace carom::discs {

CAROM_INLINE bool DiscGrid::move(uint32_t disc) {
  const Places place = Places::all(positions_[disc], layers_[0].units_per_px);
  slot_points_[slots_[disc] & ~kChained] = place.points()[0];
  return any_lane(layers_[0].corners_in(homes_[disc].cell, place, reach_ - radius_in_main(disc))) || reinsert(disc);
}

// Tests the first slots of the three rows around its cell, whose addresses need not wait for where it has moved to.
template <bool kIsLater>
CAROM_INLINE bool DiscGrid::is_clear(uint32_t disc, uint32_t first_disc) {
  const Layer& main = layers_[0];
  const uint32_t tag = tags_[disc];
  const uint32_t cell = homes_[disc].cell;
  const Places place = Places::all(positions_[disc], main.units_per_px);
  if (!any_lane(main.corners_in(cell, place, kCellUnits / 2 - (tag & kRadiusMask)))) return false;
  const uint32_t* const top = &starts_[(cell - 1 - main.row_stride) & main.cell_mask];
  const uint32_t* const middle = &starts_[(cell - 1) & main.cell_mask];
  const uint32_t* const bottom = &starts_[(cell - 1 + main.row_stride) & main.cell_mask];
  const uint32_t firsts[3] = {top[0] & ~kDetour, middle[0] & ~kDetour, bottom[0] & ~kDetour};
  // Negative if a row has more slots than are tested.
  if (static_cast<int32_t>((firsts[0] + 4 - top[3]) | (firsts[1] + 8 - middle[3]) | (firsts[2] + 4 - bottom[3])) < 0)
    return false;

  const Probe probe(place.points(), tag & kRadiusMask, first_disc);
  const auto test = [&](uint32_t slot, uint32_t skip, bool may_be_own) {
    const auto tags = load<U32x4>(slot_tags_.data() + slot + skip);
    const I32x4 hits = probe.test(load<U32x4>(slot_points_.data() + slot + skip), tags);
    return may_be_own ? hits & ~(tags == tag) : hits;
  };
  if (lane_bits(test(firsts[0], 0, false) | test(firsts[1], 0, kIsLater) | test(firsts[1], 4, kIsLater) |
                test(firsts[2], 0, false)) != 0)
    return false;
  if (kIsLater) slot_points_[slots_[disc] & ~kChained] = probe.point[0];
  return layer_count_ == 1 || is_clear_of_others(disc, first_disc);
}

}  // namespace carom::discs
