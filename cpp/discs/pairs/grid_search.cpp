#include <algorithm>
#include <bit>
#include <cmath>

#include "core/attributes.h"
#include "discs/pairs/disc_grid.h"

namespace carom::discs {
namespace {

// Testing a layer of so few discs whole is quicker than finding its cells.
constexpr uint32_t kFewDiscs = 8;
// Outside the main layer, as a fraction of the disc's radius.
constexpr double kSlackFraction = 0.25;

}  // namespace

template <class Visit>
CAROM_INLINE void DiscGrid::for_each_chained(uint32_t cell, uint32_t end, Visit visit) {
  const uint32_t* const heads = &links_[disc_count_];
  for (uint32_t run = cell / kCellsPerChain; run * kCellsPerChain < end; ++run) {
    for (uint32_t disc = heads[run]; disc != kNone && !found_.is_full(); disc = links_[disc], ++effort) visit(disc);
  }
}

uint32_t DiscGrid::fetch(uint32_t* first, const uint32_t* last) const {
  uint32_t sum = 0;
  const Layer& main = layers_[0];
  for (uint32_t* disc = first; disc != last; ++disc) {
    sum += tags_[*disc] + slots_[*disc];
    *disc = homes_[*disc].cell - 1;
  }
  for (const uint32_t* cell = first; cell != last; ++cell) {
    for (uint32_t row = 0; row < 3; ++row) {
      const uint32_t slot = start_of((*cell + (row - 1) * main.row_stride) & main.cell_mask);
      sum += slot_points_.data()[slot] + slot_tags_.data()[slot];
    }
  }
  return sum;
}

CAROM_NOINLINE bool DiscGrid::is_clear_of_others(uint32_t disc, uint32_t first_disc) {
  if (others_.size() <= kFewDiscs) {
    for (const uint32_t other : others_) {
      const Vec2 apart = positions_[other] - positions_[disc];
      const double reach = double{radii_[other]} + radii_[disc];
      if (dot(apart, apart) <= reach * reach) return false;
    }
    return true;
  }
  found_.count = 0;
  find_in_layers(1, {positions_[disc], radii_[disc], first_disc, 0});
  return found_.count == 0;
}

// Fills `found_`, where the disc may find itself.
double DiscGrid::find(uint32_t disc, uint32_t first_disc, bool with_slack) {
  const Vec2 at = positions_[disc];
  const uint32_t radius = radius_in_main(disc);
  double slack = with_slack ? radii_[disc] * kSlackFraction : 0;
  found_.count = 0;
  const Places place = place_for_probe(disc);
  const uint32_t point = place.points()[0];
  uint32_t layers_done = 0;
  if (is_lost(at)) {
    layers_done = layer_count_;
  } else if (radius != 0) {
    const uint32_t spare = with_slack ? std::min(kCellUnits - reach_ - radius, most_slack_) : 0;
    slack = spare / layers_[0].units_per_px;
    layers_done = find_nearby(place, {place.points(), radius + spare, first_disc}) ? 1 : 0;
  }
  if (layers_done != layer_count_ && !std::isnan(radii_[disc]))
    find_in_layers(layers_done, {at, radii_[disc] + slack, first_disc, point});
  // Disc 0 is later than none.
  store(found_.tags.data() + found_.count, U32x4{});
  return slack * 0.99;
}

// Searches nine cells of the main layer, unless they run over the end of its table.
bool DiscGrid::find_nearby(Places place, const Probe& probe) {
  const uint32_t mask = layers_[0].cell_mask;
  const uint32_t stride = layers_[0].row_stride;
  uint32_t left = (place.x[0] >> kCellBits) - 1 + ((place.y[0] >> kCellBits) - 1) * stride;
  for (uint32_t row = 0; row < 3; ++row, left += stride) {
    const uint32_t cell = left & mask;
    if ((starts_[cell + 3] & kDetour) != 0) [[unlikely]] {
      if (cell + 2 > mask) {
        found_.count = 0;
        return false;
      }
      for_each_chained(cell, cell + 3, [&](uint32_t disc) {
        const uint32_t point = found_.points[found_.count] = slot_points_[slots_[disc] & ~kChained];
        const uint32_t tag = found_.tags[found_.count] = tags_[disc];
        found_.count += lane_bits(probe.test(splat(point), splat(tag))) & 1;
      });
    }
    uint32_t slot = start_of(cell);
    const uint32_t end = start_of(cell + 3);
    effort += (end - slot) / 4;
    const uint32_t* const points = slot_points_.data();
    const uint32_t* const tags = slot_tags_.data();
    uint32_t* const found_points = found_.points.data();
    uint32_t* const found_tags = found_.tags.data();
    const uint32_t enough = found_.enough;
    uint32_t count = found_.count;
    do {
      const auto four_points = load<U32x4>(points + slot);
      const auto four_tags = load<U32x4>(tags + slot);
      const uint32_t hits = lane_bits(probe.test(four_points, four_tags));
      store_chosen(found_points + count, four_points, hits);
      store_chosen(found_tags + count, four_tags, hits);
      count += std::popcount(hits);
      slot += 4;
    } while (slot < end && count < enough);
    found_.count = std::min(count, enough);
  }
  return true;
}

void DiscGrid::find_in_layers(uint32_t first_layer, const Search& search) {
  for (const Layer* layer = layers_ + first_layer; layer != layers_ + layer_count_; ++layer) {
    const uint32_t end_cell = layer->first_cell + layer->cell_mask + 1;
    const double reach = search.radius * layer->units_per_px + (reach_ + kRadiusMargin);
    if (layer->count <= kFewDiscs || !(reach * reach < 0.25 * kCellUnits * kCellUnits * layer->count)) {
      if (layer->count > kFewDiscs && 4 * layer->count > disc_count_ - search.first_disc) {
        // Going through all later discs in order is quicker still.
        found_.count = 0;
        return find_among(tags_.data() + search.first_disc, tags_.data() + disc_count_, search);
      }
      find_in_cells(layer->first_cell, end_cell, search);
      continue;
    }
    const auto half_side = static_cast<uint32_t>(static_cast<int32_t>(reach));
    const U32x4 corner = to_units(search.at, layer->units_per_px) - half_side;
    const U32x4 lines = ((corner % kCellUnits + 2 * half_side) >> kCellBits) + 1;
    uint32_t left = (corner[0] >> kCellBits) + (corner[2] >> kCellBits) * layer->row_stride;
    for (uint32_t rows = lines[2]; rows != 0; --rows, left += layer->row_stride) {
      uint32_t cell = layer->first_cell + (left & layer->cell_mask);
      // Twice if the row runs over the end of the table.
      for (uint32_t columns = lines[0]; columns != 0; cell = layer->first_cell) {
        const uint32_t end = std::min(cell + columns, end_cell);
        columns -= end - cell;
        find_in_cells(cell, end, search);
        if (strays_ != 0)
          for_each_chained(cell, end, [&](uint32_t disc) { find_among(&tags_[disc], &tags_[disc] + 1, search); });
        ++effort;
      }
    }
  }
}

void DiscGrid::find_in_cells(uint32_t cell, uint32_t end, const Search& search) {
  find_among(slot_tags_.data() + start_of(cell), slot_tags_.data() + start_of(end), search);
}

// Lists each as a proxy so large that it is found from anywhere within the slack.
void DiscGrid::find_among(const uint32_t* tags, const uint32_t* end, const Search& search) {
  const Search own = search;
  const Vec2* const positions = positions_;
  const float* const radii = radii_;
  effort += (end - tags) / 4;
  for (; tags != end; ++tags) {
    const uint32_t disc = disc_of(*tags);
    const Vec2 apart = positions[disc] - own.at;
    const double reach = own.radius + radii[disc];
    if (!(dot(apart, apart) <= reach * reach) || disc < own.first_disc) continue;
    if (found_.is_full()) return;
    found_.points[found_.count] = own.point;
    found_.tags[found_.count++] = tag_of(disc, kCellUnits);
  }
}

void DiscGrid::add_pairs_of(uint32_t disc, uint32_t first_disc, Turns& turns, uint64_t budget) {
  if (turns.for_everyone) return;
  find(disc, first_disc, false);
  for (uint32_t i = 0; i < found_.count; ++i) turns.add_pair(disc, disc_of(found_.tags[i]));
  if (found_.is_full() || effort > budget) turns.add_everyone();
}

}  // namespace carom::discs
