#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/sort.h"
#include "discs/walls/walls.h"

namespace carom::discs {
namespace {

// From here on, discs share regions.
constexpr uint32_t kManyShapes = 256;
// Half its side, which is also the largest radius that it is for. Radii are often powers of two.
constexpr float kSmallestSharedRegion = 8.5F;
constexpr int32_t kLongestSharedList = 32;
// Adding this rounds a double to a whole number, which is left in its low word.
constexpr double kRoundingShift = 0x1.8p52;
constexpr float kLargestRegion = 1e12F;
// Just under half the side of a square in a circle of radius 1.
constexpr double kSquareInCircle = 0.7;

// In every lane. NaN may or may not win.
F32x4 greatest_lane(F32x4 lanes) {
  const F32x4 pairs = lane_max(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1));
  return lane_max(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2));
}

}  // namespace

void WallStage::take_in(const State& state, Activity& activity) {
  const uint32_t discs = state.discs.size();
  disc_count_ = kNotFound;
  if (seen_generation_ != index_.generation()) {
    forget_all();
    activity.awake.fill(discs);
    seen_generation_ = index_.generation();
  }
  const uint32_t shapes = index_.shapes().size();
  const uint32_t shared = shapes < kManyShapes ? 0 : std::bit_ceil(std::min(2 * shapes, 2 * discs + 64));
  lists_.resize_for_overwrite(std::max(lists_.size(), shapes + 1024 + discs * std::min(shapes, 48U) / 8 + 4 * shared));
  if (regions_.empty() || shared > shared_regions_.size()) {
    shared_regions_.resize_for_overwrite(shared);
    // By the golden ratio.
    shared_stride_ = (shared / 8 * 5 - shared / 144) | 1;
    clear_regions();
  }
  regions_.resize((discs + 3) / 4);
  if (seen_changes_ != index_.changes().now()) forget_near_changes(state, activity);
  disc_count_ = discs;
}

// A wall that has gone makes no region unsafe, and wakes no disc: one that it was pushing is awake.
void WallStage::forget_near_changes(const State& state, Activity& activity) {
  ChangedAreas& changes = index_.changes();
  const FloatBox recent = changes.take_recent();
  for (uint32_t index = 0; index < state.discs.size(); ++index) {
    const Vec2 at = state.positions[index];
    const FloatBox region = united(to_floats(at, at), regions_[index / 4].box(index % 4));
    const auto radius = static_cast<float>(std::fabs(state.discs[index].radius));
    const FloatBox reach = region + F32x4{-1, -1, 1, 1} * (radius + (lane_abs(region) + radius) * 1e-5F);
    if (are_apart(reach, recent) || !changes.has_changed(reach, seen_changes_)) continue;
    forget(index);
    activity.awake.add(index);
  }
  seen_changes_ = changes.now();
}

void WallStage::forget(uint32_t disc) {
  if (disc / 4 < regions_.size()) regions_[disc / 4].copy(disc % 4, {}, 0);
}

void WallStage::forget_all() {
  regions_.clear();
  disc_count_ = kNotFound;
}

void WallStage::compact(const Array<Disc>& discs) {
  const uint32_t count = std::min(discs.size(), regions_.size() * 4);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; ++i) {
    if (is_tombstone(discs[i].id)) continue;
    regions_[kept / 4].copy(kept % 4, regions_[i / 4], i % 4);
    ++kept;
  }
  for (; kept < count; ++kept) forget(kept);
}

void WallStage::clear_regions() {
  for (SafeRegions& four : regions_) four = {};
  for (SharedRegion& shared : shared_regions_) shared.half = 0;
  lists_[0] = kEndOfList;
  lists_used_ = 1;
}

// Among many walls, discs share their regions: each is a square of a grid, whose list is kept for the next to come by.
bool WallStage::take_shared_region(uint32_t index, Vec2 at, const Disc& disc) {
  float half = kSmallestSharedRegion;
  while (half < std::fabs(disc.radius) + rounding_at(at, disc)) half *= 2;
  const Vec2 square = at * (0.5 / half) + kRoundingShift;
  const U32x4 key =
      __builtin_shufflevector(lanes_as<U32x4>(square), U32x4{disc.filter.group, disc.filter.mask}, 0, 2, 4, 5);
  SharedRegion& shared =
      shared_regions_[(key[0] + key[1] * shared_stride_ + key[3] + std::bit_cast<uint32_t>(half) / 4099) &
                      (shared_regions_.size() - 1)];
  const Vec2 center = (square - kRoundingShift) * (2.0 * half);
  const uint64_t time = std::exchange(shared.time, seen_changes_);
  if (any_lane(load<U32x4>(shared.key) != key) || shared.half != half ||
      (time != seen_changes_ &&
       index_.changes().has_changed(rounded_outward({center - 2.01 * half, center + 2.01 * half}), time))) {
    store(shared.key, key);
    shared.half = half;
    shared.list = list_near_square(center, half, disc.filter);
  }
  if (shared.list == 0) return false;
  regions_[index / 4].set(index % 4, to_floats(center, -center) + half, shared.list);
  return true;
}

// What a disc whose radius is at most `half` can meet from within that of the centre. 0 if it is nothing, or too much.
uint32_t WallStage::list_near_square(Vec2 center, double half, Filter filter) {
  uint32_t* const first = &lists_[lists_used_];
  const uint32_t* const last_found = index_.find({center - 2.01 * half, center + 2.01 * half}, first);
  if (last_found - first > kLongestSharedList) return 0;
  uint32_t* last = first;
  for (const uint32_t* found = first; found != last_found; ++found) {
    const WallShape& shape = index_.shapes()[*found];
    if (can_collide(filter, shape.filter) && !(clearance(shape, center) > (1 + 1 / kSquareInCircle) * half))
      *last++ = *found;
  }
  return keep_list(last);
}

// Of the shapes from `lists_used_` up to `last`.
uint32_t WallStage::keep_list(uint32_t* last) {
  uint32_t* const first = &lists_[lists_used_];
  if (last == first) return 0;
  const WallShape* const shapes = index_.shapes().data();
  sort(first, last, [shapes](uint32_t a, uint32_t b) { return shapes[a].order < shapes[b].order; });
  *last = kEndOfList;
  return std::exchange(lists_used_, last + 1 - lists_.data());
}

// Lists the shapes that the disc may reach in a few steps, and makes the region as large as the others allow.
bool WallStage::build_region(uint32_t index, Vec2 at, const Disc& disc) {
  if (!(manhattan_length(at) + std::fabs(disc.radius) < kLargestRegion)) return false;
  const Array<WallShape>& shapes = index_.shapes();
  if (lists_used_ + shapes.size() >= lists_.size()) clear_regions();
  if (!shared_regions_.empty() && take_shared_region(index, at, disc)) return true;
  SafeRegions& four = regions_[index / 4];
  const uint32_t lane = index % 4;

  const auto rounding = static_cast<float>(rounding_at(at, disc));
  const float radius = static_cast<float>(std::fabs(disc.radius)) + rounding;
  const auto near = static_cast<float>(std::min(16.0, 4 * manhattan_length(disc.velocity))) + 1 + rounding;
  // Looking far is wasted where walls are dense, and the last region tells whether they are.
  const float last_size = four.high_x[lane] - four.low_x[lane] + four.high_y[lane] - four.low_y[lane];
  const float far =
      index_.tree().size() != 0 ? std::min(8 * near, std::max(1.5F * near, last_size / 2)) : kLargestRegion;

  uint32_t* const first = &lists_[lists_used_];
  const double reach = radius + far;
  const uint32_t* const last_found = index_.find({at - reach, at + reach}, first);
  // Sorting most of the shapes takes longer than testing them all.
  if (static_cast<uint32_t>(last_found - first) > 256 + shapes.size() / 4) return false;
  uint32_t* last = first;
  const F32x4 center = to_floats(at, -at);
  // To the right, down, left and up.
  F32x4 room = splat(far);
  for (const uint32_t* found = first; found != last_found; ++found) {
    const WallShape& shape = shapes[*found];
    if (!can_collide(disc.filter, shape.filter)) continue;
    const F32x4 gaps = index_.sides()[*found] - center - radius;
    const F32x4 widest = greatest_lane(gaps);
    // A plane that has a side to its bounds fills them, so leaving the region there is a contact.
    if (widest[0] > (shape.form == WallForm::kPlane ? 0 : near)) {
      room = select(gaps == widest[0], lane_min(room, gaps), room);
    } else if (const double gap = (clearance(shape, at) - radius) * kSquareInCircle; gap > near) {
      room = lane_min(room, splat(static_cast<float>(gap)));
    } else {
      *last++ = *found;
    }
  }

  // A large region would keep the disc testing a list that it has left far behind.
  if (last != first) room = lane_min(room, splat(2 * near));
  four.set(lane, center + room, keep_list(last));
  return true;
}

void WallStage::validate() const {
  index_.validate();
  CAROM_ASSERT(lists_[0] == kEndOfList && lists_[lists_used_ - 1] == kEndOfList);
  for (const SafeRegions& four : regions_) {
    for (const uint32_t list : four.list) CAROM_ASSERT(list < lists_used_);
  }
  for (uint32_t i = 0; i < lists_used_; ++i)
    CAROM_ASSERT(lists_[i] == kEndOfList || lists_[i] < index_.shapes().size());
}

}  // namespace carom::discs
