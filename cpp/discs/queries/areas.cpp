#include <bit>
#include <cmath>

#include "core/sort.h"
#include "discs/queries/queries.h"

namespace carom::discs {
namespace {

// A rank sort: each goes where the count of smaller ones says. It has no branch to guess. The slots must differ.
template <uint32_t kGroups>
void rank_sort(std::span<uint32_t> slots) {
  uint32_t copy[4 * kGroups];
  I32x4 ranks[kGroups] = {};
  I32x4 groups[kGroups];
  for (uint32_t group = 0; group < kGroups; ++group) {
    const I32x4 is_used = I32x4{0, 1, 2, 3} + static_cast<int32_t>(4 * group) < static_cast<int32_t>(slots.size());
    groups[group] = select(is_used, load<I32x4>(slots.data() + 4 * group), splat(INT32_MAX));
    store(copy + 4 * group, groups[group]);
  }
  for (const uint32_t slot : copy) {
    for (uint32_t group = 0; group < kGroups; ++group) ranks[group] -= groups[group] > static_cast<int32_t>(slot);
  }
  // Those that fill it up all land just past the end.
  uint32_t places[4 * kGroups];
  for (uint32_t group = 0; group < kGroups; ++group) store(places + 4 * group, ranks[group]);
  for (uint32_t i = 0; i < 4 * kGroups; ++i) slots.data()[places[i]] = copy[i];
}

}  // namespace

std::span<uint32_t> Queries::candidates_in(const State& state, Bounds area) {
  uint32_t* const first = grid_.candidates();
  if (!grid_.is_worth_asking(area)) return {first, QueryGrid::find_without_grid(state, area, first)};
  const F32x4 box = to_floats(0.5 * (area.low + area.high), 0.5 * (area.high - area.low) + grid_.rounding_in(area));
  return {first, grid_.find(area, grid_.find_others(area, first), [box](const DiscLanes& discs) {
            return lane_max(lane_abs(discs.x - box[0]) - box[2], lane_abs(discs.y - box[1]) - box[3]) <= discs.radius;
          })};
}

std::span<const uint32_t> Queries::overlapping(const State& state, const Area& area, const QueryOptions& options) {
  grid_.prepare(state);
  const Vec2 low = to_vec2(area.low);
  const Vec2 high = to_vec2(area.high);
  const double margin = area.margin;
  if (!(low[0] <= high[0] && low[1] <= high[1] && margin >= 0)) return {};
  const std::span<uint32_t> slots = candidates_in(state, {low - margin, high + margin});

  const QueryOptions wanted = options;
  const Vec2* const positions = state.positions.data();
  const Disc* const discs = state.discs.data();
  uint32_t* last = slots.data();
  for (const uint32_t slot : slots) {
    const Vec2 outside = lane_max(lane_max(low - positions[slot], positions[slot] - high), Vec2{});
    const double reach = discs[slot].radius + margin;
    *last = slot;
    const bool reaches = dot(outside, outside) <= reach * reach;
    last += is_wanted(wanted, discs[slot].filter, discs[slot].id) ? reaches : 0;
  }
  const std::span<uint32_t> found = {slots.data(), last};
  sort_slots(found, state.discs.size());
  return found;
}

void Queries::sort_slots(std::span<uint32_t> slots, uint32_t disc_count) {
  if (slots.size() <= 1) return;
  if (slots.size() <= 8) return rank_sort<2>(slots);
  if (slots.size() <= 16) return rank_sort<4>(slots);
  if (slots.size() < disc_count / 256) return sort(slots.data(), slots.data() + slots.size());
  marks_.resize(disc_count);
  for (const uint32_t slot : slots) marks_.add(slot);
  uint32_t* next = slots.data();
  marks_.for_each([&](uint32_t slot) { *next++ = slot; });
  marks_.clear();
}

// Searches a growing square, until the best so far is nearer than any disc outside it can be.
uint32_t Queries::nearest(const State& state, Vec2 to, double reach, const QueryOptions& options) {
  grid_.prepare(state);
  uint32_t best = kNotFound;
  if (is_lost(to) || !(reach >= 0)) return best;
  for (double half = std::min(reach, grid_.spacing());; half = std::min(reach, 3 * half)) {
    if (!grid_.is_worth_asking({to - half, to + half})) half = reach;
    for (const uint32_t slot : candidates_in(state, {to - half, to + half})) {
      const Disc& disc = state.discs[slot];
      const double gap = std::max(length(state.positions[slot] - to) - std::fabs(disc.radius), 0.0);
      if (!(gap < reach || (gap == reach && slot < best)) || !is_wanted(options, disc.filter, disc.id)) continue;
      reach = gap;
      best = slot;
    }
    if (reach <= half) return best;
  }
}

}  // namespace carom::discs
