#include "discs/continuous/continuous.h"

#include <algorithm>
#include <cmath>

#include "core/sort.h"
#include "discs/geometry/geometry.h"

namespace carom::discs {
namespace {

// Stopping one disc may put it in another's way. After these rounds a disc that still meets one does not move at all.
constexpr uint32_t kShorteningRounds = 4;
constexpr uint32_t kMostRounds = 12;

// A fast disc that nothing can push goes all its way.
bool is_kinematic(const State& state, const DiscPath& path) {
  return path.fast && state.discs[path.disc].inv_mass == 0;
}

// Sweep and prune: the paths are sorted by their left ends. It passes over pairs of slow discs.
template <class Visit>
void for_each_pair(Array<DiscPath>& paths, Visit visit) {
  DiscPath* const end = paths.end();
  for (DiscPath* a = paths.begin(); a != end; ++a) {
    const Bounds bounds = a->bounds;
    for (DiscPath* b = a + 1; b != end && b->bounds.low[0] <= bounds.high[0]; ++b) {
      if (lane_bits(I64x2(lane_max(bounds.low, b->bounds.low) <= lane_min(bounds.high, b->bounds.high))) != 3) continue;
      if (a->fast || b->fast) visit(*a, *b);
    }
  }
}

void shorten(Vec2 from, Vec2& to, double fraction) { to = from + (to - from) * fraction; }

}  // namespace

void ContinuousStage::begin(const State& state, const WallIndex& walls) {
  starts_.assign(state.positions);
  paths_.reserve(starts_.size());
  filter_.reserve(starts_.size());
  found_.reserve(walls.shapes().size() + 1);
}

void ContinuousStage::stop_at_walls_and_discs(State& state, const WallIndex& walls, Activity& activity) {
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
    const auto is_kinematic_path = [&](const DiscPath& each) { return is_kinematic(state, each); };
    if (std::any_of(paths_.begin(), paths_.end(), is_kinematic_path)) carry_discs(state, walls, activity);
  }
  starts_.assign(state.positions);
}

void ContinuousStage::stop_pushes_at_walls(State& state, const WallIndex& walls) {
  stop_at_walls(state, walls);
  starts_.assign(state.positions);
}

void ContinuousStage::stop_at_walls(State& state, const WallIndex& walls) {
  // Nothing passes through a plane.
  if (walls.has_only_planes()) return;
  for (uint32_t i = 0; i < starts_.size(); ++i) stop_at_walls(state.discs[i], starts_[i], state.positions[i], walls);
}

void ContinuousStage::stop_at_walls(const Disc& disc, Vec2 from, Vec2& to, const WallIndex& walls) {
  const Vec2 move = to - from;
  if (!(manhattan_length(move) > 0) || disc.inv_mass == 0) return;
  double fraction = kNoImpact;
  const uint32_t* const last = walls.find(bounds_of_move(from, to, std::fabs(disc.radius)), found_.data());
  for (const uint32_t* found = found_.data(); found != last; ++found) {
    const WallShape& wall = walls.shapes()[*found];
    if (can_collide(disc.filter, wall.filter))
      fraction = std::min(fraction, time_to_wall(wall, from, move, disc.radius));
  }
  if (fraction < 1) shorten(from, to, fraction);
}

// A slow disc counts as having moved already, so that nothing takes its move from it.
Vec2 ContinuousStage::start_of(const State& state, const DiscPath& path) const {
  return path.fast ? starts_[path.disc] : state.positions[path.disc];
}

double ContinuousStage::time_of_impact(const State& state, const DiscPath& a, const DiscPath& b) const {
  const Disc& disc_a = state.discs[a.disc];
  const Disc& disc_b = state.discs[b.disc];
  if (!can_collide(disc_a.filter, disc_b.filter)) return kNoImpact;
  const Vec2 from_a = start_of(state, a);
  const Vec2 from_b = start_of(state, b);
  return time_to_circle(from_a - from_b, (state.positions[a.disc] - from_a) - (state.positions[b.disc] - from_b),
                        disc_a.radius + disc_b.radius, std::min(disc_a.radius, disc_b.radius));
}

// Returns whether it stopped any.
bool ContinuousStage::stop_at_discs(State& state, uint32_t round) {
  bool stopped = false;
  for_each_pair(paths_, [&](DiscPath& a, DiscPath& b) {
    // A pair that was clear stays so until one of them is stopped.
    if (std::max(a.dirty_until, b.dirty_until) < round || is_kinematic(state, a) || is_kinematic(state, b)) return;
    const double fraction = time_of_impact(state, a, b);
    if (!(fraction < 1)) return;
    for (DiscPath* path : {&a, &b}) {
      shorten(start_of(state, *path), state.positions[path->disc], round < kShorteningRounds ? fraction : 0);
      path->dirty_until = round + 1;
    }
    stopped = true;
  });
  return stopped;
}

// From where a kinematic disc meets another, it carries that along, as far as the walls allow.
void ContinuousStage::carry_discs(State& state, const WallIndex& walls, Activity& activity) {
  for_each_pair(paths_, [&](DiscPath& a, DiscPath& b) {
    const DiscPath& carrier = is_kinematic(state, a) ? a : b;
    DiscPath& carried = &carrier == &a ? b : a;
    const Disc& disc = state.discs[carried.disc];
    if (!is_kinematic(state, carrier) || disc.inv_mass == 0) return;
    const double fraction = time_of_impact(state, a, b);
    if (!(fraction < 1)) return;
    Vec2& at = state.positions[carried.disc];
    shorten(start_of(state, carried), at, fraction);
    const Vec2 met_at = at;
    at += (state.positions[carrier.disc] - starts_[carrier.disc]) * (1 - fraction);
    stop_at_walls(disc, met_at, at, walls);
    carried.fast = false;
    activity.note(true, carried.disc);
  });
}

}  // namespace carom::discs
