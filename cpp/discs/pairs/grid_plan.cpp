#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/sort.h"
#include "discs/pairs/disc_grid.h"

namespace carom::discs {
namespace {

// A layer is planned from a few of the discs. A poor sample costs time, but changes no result.
constexpr uint32_t kSampleSize = 32;
// The largest radius of a layer, as a multiple of the smallest in its sample.
constexpr float kWidestRange = 7;
constexpr float kNarrowestRange = 3;
// Beyond the narrowest range, its largest disc has at most this many times the mean area, or cells would be crowded.
constexpr float kMostMeanAreas = 5;
// Finer cells would count units no further than a few million px.
constexpr float kSmallestLayer = 1e-6F;
// From here on, a table that misses the cache costs more than discs that share a cell.
constexpr uint32_t kLargeLayer = 70000;
constexpr float kEndless = std::numeric_limits<float>::infinity();

// How a cell's width is spent, in units. The rest is for a search's own radius and slack.
struct Proportions {
  uint32_t largest_radius;
  uint32_t drift;
  uint32_t most_slack;
};
// `is_clear` counts on the first two making half a cell.
constexpr Proportions kForGas = {488, 24, 240};
constexpr Proportions kForCrowd = {270, 220, 300};

uint32_t sampled(uint32_t i, uint32_t count) {
  return static_cast<uint32_t>(uint64_t{(i + 1) * 0x9e3779b9U} * count >> 32);
}

float choose_size_limit(const float* radii, const uint32_t* discs, uint32_t count) {
  float sample[kSampleSize];
  for (uint32_t i = 0; i < kSampleSize; ++i) sample[i] = radii[discs[sampled(i, count)]];
  insertion_sort(sample, sample + kSampleSize);
  float largest = 0;
  float areas = 0;
  for (uint32_t i = 0; i < kSampleSize && sample[i] <= sample[0] * kWidestRange; ++i) {
    const float area = sample[i] * sample[i];
    areas += area;
    if (sample[i] <= sample[0] * kNarrowestRange || area * static_cast<float>(i + 1) <= areas * kMostMeanAreas)
      largest = sample[i];
  }
  return std::max(largest * 1.1F, kSmallestLayer);
}

}  // namespace

void DiscGrid::plan(const float* radii, uint32_t discs, bool for_crowd) {
  radii_ = radii;
  disc_count_ = discs;
  const uint32_t filled_up = (discs + 3) / 4 * 4;
  for (Array<uint32_t>* list : {&tags_, &slots_, &slot_points_, &slot_tags_}) list->resize_for_overwrite(filled_up);
  homes_.resize_for_overwrite(filled_up);
  found_.resize(discs);
  choose_layers();

  const Proportions proportions = for_crowd ? kForCrowd : kForGas;
  reach_ = proportions.largest_radius + proportions.drift;
  most_slack_ = proportions.most_slack;
  lost_cell_ = 0;
  for (Layer* layer = layers_; layer != layers_ + layer_count_; ++layer) {
    layer->units_per_px = (proportions.largest_radius - double{kRadiusMargin}) / layer->largest;
    layer->first_cell = lost_cell_;
    layer->cell_mask = std::bit_ceil(layer->count / 4 * (layer->count < kLargeLayer ? 7 : 5) + 32) - 1;
    // Empty cells follow, for the rows that run over the end.
    lost_cell_ += layer->cell_mask + 1 + kCellsPerChain;
  }
  starts_.resize_for_overwrite(lost_cell_ + 4);
  links_.resize_for_overwrite(discs + lost_cell_ / kCellsPerChain);
  make_tags();
  builds_ = 0;
}

void DiscGrid::choose_layers() {
  const float* const radii = radii_;
  uint32_t* const discs = slots_.data();
  uint32_t left = 0;
  for (uint32_t disc = 0, count = disc_count_; disc < count; ++disc) {
    discs[left] = disc;
    left += std::isnan(radii[disc]) ? 0 : 1;
  }
  // An empty layer stands in as the main one until there is a better.
  layers_[0] = {};
  layer_count_ = 1;
  for (float floor = 0; left != 0;) {
    const float limit = layer_count_ < kMostLayers ? choose_size_limit(radii, discs, left) : kEndless;
    float largest = kSmallestLayer;
    const uint32_t count = std::exchange(left, 0);
    for (uint32_t i = 0; i < count; ++i) {
      const float radius = radii[discs[i]];
      if (radius > limit) {
        discs[left++] = discs[i];
      } else if (radius > largest) {
        largest = radius;
      }
    }
    Layer& layer = layers_[layer_count_] = {.floor = floor, .largest = largest, .count = count - left};
    if (layer.count > layers_[0].count && largest < kEndless) std::swap(layer, layers_[0]);
    if (layer.count != 0) ++layer_count_;
    floor = largest;
  }
}

void DiscGrid::make_tags() {
  const Layer main = layers_[0];
  const auto units_per_px = static_cast<float>(main.units_per_px);
  const uint32_t count = disc_count_;
  U32x4 indexes = U32x4{0, 1, 2, 3} << kRadiusBits;
  for (uint32_t disc = 0; disc < count; disc += 4, indexes += tag_of(4, 0)) {
    const auto radii = load<F32x4>(radii_ + disc);
    const F32x4 units =
        select((radii > main.floor) & (radii <= main.largest), radii * units_per_px + kRadiusMargin, F32x4{});
    store(&tags_[disc], indexes | lanes_as<U32x4>(to_integers(units)));
  }
  others_.clear();
  for (uint32_t disc = 0; disc < count && layer_count_ > 1; ++disc) {
    if (radius_in_main(disc) == 0 && !std::isnan(radii_[disc])) others_.push(disc);
  }
}

// Null `discs` stands for all of them.
void DiscGrid::choose_stride(Layer& layer, const uint32_t* discs, uint32_t count) const {
  Vec2 low = splat(kInfinity);
  Vec2 high = -low;
  for (uint32_t i = 0; i < kSampleSize; ++i) {
    const uint32_t disc = discs != nullptr ? discs[sampled(i, count)] : sampled(i, count);
    if (!layer.holds(radii_[disc])) continue;
    low = lane_min(low, positions_[disc]);
    high = lane_max(high, positions_[disc]);
  }
  // Rows that follow each other share no cells, if they fit. Otherwise the golden ratio spreads them best.
  const Vec2 lines = (high - low) * (layer.units_per_px * 1.06 / kCellUnits) + 3;
  const double cells = layer.cell_mask + 1;
  const bool fit = lines[0] >= 3 && lines[1] >= 3 && lines[0] * lines[1] < 2 * cells;
  layer.row_stride = static_cast<uint32_t>(fit ? lines[0] : cells * 0.6180339887) | 1;
}

const DiscGrid::Layer& DiscGrid::layer_of(uint32_t disc) const {
  const Layer* layer = layers_;
  while (!layer->holds(radii_[disc])) ++layer;
  return *layer;
}

}  // namespace carom::discs
