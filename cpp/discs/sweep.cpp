#include "discs/sweep.h"

#include <algorithm>
#include <cmath>

#include "core/attributes.h"
#include "core/sort.h"
#include "discs/approach.h"

namespace carom {
namespace {

// Stopping one disc may put it in another's way. After these rounds a disc that still meets one does not move at all.
constexpr uint32_t kShorteningRounds = 4;
constexpr uint32_t kMostRounds = 12;

Bounds bounds_of_move(Vec2 from, Vec2 to, double radius) {
  return {lane_min(from, to) - radius, lane_max(from, to) + radius};
}

void shorten(Vec2 from, Vec2& to, double share) { to = from + (to - from) * share; }

}  // namespace

CAROM_NOINLINE void Sweep::begin(const DiscState& state, const WallIndex& walls) {
  starts_.assign(state.positions);
  paths_.reserve(starts_.size());
  filter_.reserve(starts_.size());
  found_.reserve(walls.shapes().size() + 1);
}

CAROM_NOINLINE void Sweep::stop_at_walls_and_discs(DiscState& state, const WallIndex& walls) {
  stop_at_walls(state, walls);
  DiscPath* path = paths_.data();
  bool any_fast = false;
  const Vec2* start = starts_.data();
  const Vec2* end = state.positions.data();
  const Disc* disc = state.discs.data();
  for (uint32_t i = 0, count = starts_.size(); i < count; ++i, ++start, ++end, ++disc) {
    const Vec2 move = *end - *start;
    const double radius = std::fabs(disc->radius);
    if (!(manhattan_length(move) + radius < kInfinity)) continue;
    const bool fast = is_fast(move, radius);
    *path++ = {bounds_of_move(*start, *end, radius), i, static_cast<float>(radius), fast};
    any_fast |= fast;
  }
  paths_.resize_for_overwrite(path - paths_.data());
  if (any_fast) {
    filter_.run(paths_, starts_.data(), state.positions.data());
    sort(paths_.begin(), paths_.end(), [](const DiscPath& a, const DiscPath& b) {
      return a.bounds.low[0] != b.bounds.low[0] ? a.bounds.low[0] < b.bounds.low[0] : a.disc < b.disc;
    });
    uint32_t round = 0;
    while (round < kMostRounds && stop_at_discs(state, round)) ++round;
  }
  starts_.assign(state.positions);
}

CAROM_NOINLINE void Sweep::stop_pushes_at_walls(DiscState& state, const WallIndex& walls) {
  stop_at_walls(state, walls);
  starts_.assign(state.positions);
}

CAROM_NOINLINE void Sweep::stop_at_walls(DiscState& state, const WallIndex& walls) {
  // Nothing passes through a plane, and a disc meets them first: if the last wall is one, all are.
  if (walls.shapes().empty() || walls.shapes().end()[-1].form == WallForm::kPlane) return;
  for (uint32_t i = 0; i < starts_.size(); ++i) {
    const Disc& disc = state.discs[i];
    Vec2& at = state.positions[i];
    const Vec2 move = at - starts_[i];
    if (!(manhattan_length(move) > 0) || disc.inv_mass == 0) continue;
    double share = kClear;
    const uint32_t* const last = walls.find(bounds_of_move(starts_[i], at, std::fabs(disc.radius)), found_.data());
    for (const uint32_t* found = found_.data(); found != last; ++found) {
      const WallShape& wall = walls.shapes()[*found];
      if (!can_collide(disc.filter, wall.filter)) continue;
      share = std::min(share, approach_wall(wall, starts_[i], move, disc.radius));
    }
    if (share < 1) shorten(starts_[i], at, share);
  }
}

// Returns whether it stopped any.
CAROM_NOINLINE bool Sweep::stop_at_discs(DiscState& state, uint32_t round) {
  bool stopped = false;
  DiscPath* const end = paths_.end();
  for (DiscPath* a = paths_.begin(); a != end; ++a) {
    const Bounds bounds = a->bounds;
    for (DiscPath* b = a + 1; b != end && b->bounds.low[0] <= bounds.high[0]; ++b) {
      if (lane_bits(I64x2(lane_max(bounds.low, b->bounds.low) <= lane_min(bounds.high, b->bounds.high))) != 3) continue;
      // A pair that was clear stays so until one of them is stopped.
      if (!(a->fast || b->fast) || std::max(a->unsettled_until, b->unsettled_until) < round) continue;
      if (!stop_pair(state, *a, *b, round >= kShorteningRounds)) continue;
      a->unsettled_until = b->unsettled_until = round + 1;
      stopped = true;
    }
  }
  return stopped;
}

// A slow disc counts as having moved already, so that nothing takes its move from it.
CAROM_NOINLINE bool Sweep::stop_pair(DiscState& state, const DiscPath& a, const DiscPath& b, bool freeze) {
  const Disc& disc_a = state.discs[a.disc];
  const Disc& disc_b = state.discs[b.disc];
  if (!can_collide(disc_a.filter, disc_b.filter)) return false;
  Vec2& at_a = state.positions[a.disc];
  Vec2& at_b = state.positions[b.disc];
  const Vec2 from_a = a.fast ? starts_[a.disc] : at_a;
  const Vec2 from_b = b.fast ? starts_[b.disc] : at_b;
  const double share = approach_circle(from_a - from_b, (at_a - from_a) - (at_b - from_b),
                                       disc_a.radius + disc_b.radius, std::min(disc_a.radius, disc_b.radius));
  if (!(share < 1)) return false;
  shorten(from_a, at_a, freeze ? 0 : share);
  shorten(from_b, at_b, freeze ? 0 : share);
  return true;
}

}  // namespace carom
