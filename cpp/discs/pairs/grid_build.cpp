#include <cmath>

#include "core/attributes.h"
#include "discs/pairs/disc_grid.h"

namespace carom::discs {
namespace {

constexpr uint32_t kBuildsPerStride = 16;
// The high word of a double that is NaN is more than this.
constexpr uint32_t kHighWordOfInfinity = 0x7ff00000;

}  // namespace

void DiscGrid::build() {
  if (builds_++ % kBuildsPerStride == 0) {
    choose_stride(layers_[0], nullptr, disc_count_);
    for (uint32_t i = 1; i < layer_count_; ++i) choose_stride(layers_[i], others_.data(), others_.size());
  }
  place_in_main();
  place_others();
  count_cells();
  scatter_tags();
  gather_points();
  starts_[layers_[0].cell_mask + 2] |= kDetour;
  starts_[layers_[0].cell_mask + 3] |= kDetour;
  std::memset(links_.data() + disc_count_, 0xff, lost_cell_ / kCellsPerChain * sizeof(uint32_t));
  strays_ = 0;
}

// Those of other layers get the cell of the lost, for now.
CAROM_NOINLINE void DiscGrid::place_in_main() {
  const Layer main = layers_[0];
  const U32x4 lost_cell = splat(lost_cell_);
  const Vec2* at = positions_;
  Home* homes = homes_.data();
  for (const uint32_t *tags = tags_.data(), *const end = tags_.end(); tags < end; tags += 4, at += 4, homes += 4) {
    const U32x4 units[4] = {to_units(at[0], main.units_per_px), to_units(at[1], main.units_per_px),
                            to_units(at[2], main.units_per_px), to_units(at[3], main.units_per_px)};
    const U32x4 front_x = __builtin_shufflevector(units[0], units[1], 0, 4, 1, 5);
    const U32x4 front_y = __builtin_shufflevector(units[0], units[1], 2, 6, 3, 7);
    const U32x4 back_x = __builtin_shufflevector(units[2], units[3], 0, 4, 1, 5);
    const U32x4 back_y = __builtin_shufflevector(units[2], units[3], 2, 6, 3, 7);
    const Places places = {__builtin_shufflevector(front_x, back_x, 0, 1, 4, 5),
                           __builtin_shufflevector(front_y, back_y, 0, 1, 4, 5)};
    const U32x4 high_words = __builtin_shufflevector(lane_max(front_x, front_y), lane_max(back_x, back_y), 2, 3, 6, 7);
    const I32x4 lost = (high_words > kHighWordOfInfinity) | ((load<U32x4>(tags) & kRadiusMask) == 0);
    const U32x4 cells = select(lost, lost_cell, main.cells_at(places));
    store(homes, __builtin_shufflevector(cells, places.points(), 0, 4, 1, 5));
    store(homes + 2, __builtin_shufflevector(cells, places.points(), 2, 6, 3, 7));
  }
}

void DiscGrid::place_others() {
  for (const uint32_t disc : others_) {
    const Layer& layer = layer_of(disc);
    if (is_lost(positions_[disc])) continue;
    homes_[disc].cell = layer.first_cell + layer.cells_at(Places::all(positions_[disc], layer.units_per_px))[0];
  }
}

// Leaves in `slots_` each disc's rank in its cell.
CAROM_NOINLINE void DiscGrid::count_cells() {
  uint32_t* const starts = starts_.data();
  std::memset(starts, 0, starts_.size() * sizeof(uint32_t));
  uint32_t* ranks = slots_.data();
  for (const Home *four = homes_.data(), *const end = homes_.end(); four != end; four += 4, ranks += 4) {
    const uint32_t counts[4] = {starts[four[0].cell]++, starts[four[1].cell]++, starts[four[2].cell]++,
                                starts[four[3].cell]++};
    for (uint32_t i = 0; i < 4; ++i) ranks[i] = counts[i];
  }
  exclusive_prefix_sums(starts, starts_.end());
}

// Scattered stores are slow, so only the tags go that way.
CAROM_NOINLINE void DiscGrid::scatter_tags() {
  const uint32_t* const starts = starts_.data();
  uint32_t* const slot_tags = slot_tags_.data();
  const uint32_t* tags = tags_.data();
  uint32_t* slots = slots_.data();
  for (const Home *four = homes_.data(), *const end = homes_.end(); four != end; four += 4, slots += 4, tags += 4) {
    uint32_t places[4];
    for (uint32_t i = 0; i < 4; ++i) places[i] = slots[i] + starts[four[i].cell];
    for (uint32_t i = 0; i < 4; ++i) slots[i] = places[i];
    for (uint32_t i = 0; i < 4; ++i) slot_tags[places[i]] = tags[i];
  }
}

CAROM_NOINLINE void DiscGrid::gather_points() {
  const Home* const homes = homes_.data();
  uint32_t* points = slot_points_.data();
  uint32_t* cells = links_.data();
  for (const uint32_t *tags = slot_tags_.data(), *const end = slot_tags_.end(); tags != end;
       tags += 4, points += 4, cells += 4) {
    const auto pair = [&](uint32_t i) {
      return lanes_as<U32x4>(
          I64x2{load<int64_t>(homes + disc_of(tags[i])), load<int64_t>(homes + disc_of(tags[i + 1]))});
    };
    const U32x4 front = pair(0);
    const U32x4 back = pair(2);
    store(cells, __builtin_shufflevector(front, back, 0, 2, 4, 6));
    store(points, __builtin_shufflevector(front, back, 1, 3, 5, 7));
  }
  // Tests run past the slots of the discs, where they can find only disc 0.
  for (uint32_t* const column : {slot_points_.data(), slot_tags_.data()})
    std::memset(column + disc_count_, 0, 8 * sizeof(uint32_t));
}

bool DiscGrid::reinsert(uint32_t disc) {
  if (std::isnan(radii_[disc]) || is_lost(positions_[disc])) return true;
  if (homes_[disc].cell == lost_cell_) return false;
  const Layer& layer = layer_of(disc);
  const Places place = Places::all(positions_[disc], layer.units_per_px);
  const uint32_t cell = layer.first_cell + layer.cells_at(place)[0];
  if (cell == homes_[disc].cell) return true;

  if ((slots_[disc] & kChained) == 0) {
    ++strays_;
  } else {
    const uint32_t back = homes_[disc].back_link;
    const uint32_t next = links_[back] = links_[disc];
    if (next != kNone) homes_[next].back_link = back;
  }
  slots_[disc] |= kChained;
  homes_[disc].cell = cell;
  const uint32_t head = disc_count_ + cell / kCellsPerChain;
  const uint32_t next = links_[disc] = links_[head];
  if (next != kNone) homes_[next].back_link = disc;
  links_[head] = disc;
  homes_[disc].back_link = head;
  for (uint32_t after = 1; after <= 3; ++after) starts_[cell + after] |= kDetour;
  return true;
}

void DiscGrid::validate() const {
  for (uint32_t cell = 0; cell <= lost_cell_; ++cell) CAROM_ASSERT(start_of(cell) <= start_of(cell + 1));
  for (uint32_t disc = 0; disc < disc_count_; ++disc) {
    const uint32_t slot = slots_[disc] & ~kChained;
    const uint32_t cell = homes_[disc].cell;
    CAROM_ASSERT(slot_tags_[slot] == tags_[disc]);
    CAROM_ASSERT((slots_[disc] & kChained) != 0 || (slot >= start_of(cell) && slot < start_of(cell + 1)));
  }
}

}  // namespace carom::discs
