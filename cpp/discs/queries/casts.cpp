#include <algorithm>
#include <cmath>

#include "discs/queries/queries.h"

namespace carom::discs {
namespace {

// A path is searched piece by piece, so that it ends at the first hit. This is their length, in spacings.
constexpr double kPieceLength = 3;

}  // namespace

// A cast under way.
struct Queries::Sweep {
  Vec2 from;
  Vec2 move;
  double radius;
  QueryOptions options;

  Landing first{.fraction = 1};
  uint32_t id = UINT32_MAX;
  // Of a disc, or of a wall's shape.
  uint32_t slot = kNotFound;
  WallOrder order{};
  bool is_wall = false;

  [[nodiscard]] Bounds bounds(double start, double end) const {
    return bounds_of_move(from + move * start, from + move * end, radius);
  }

  void try_discs(const State& state, const uint32_t* slots, const uint32_t* end) {
    for (; slots != end; ++slots) {
      const Disc& disc = state.discs[*slots];
      const Landing landing = cast_at_circle(from - state.positions[*slots], move, std::fabs(disc.radius) + radius);
      if (!is_first(landing, disc.id) || !is_wanted(options, disc.filter, disc.id)) continue;
      first = landing;
      id = disc.id;
      slot = *slots;
    }
  }

  void try_wall(const WallIndex& walls, uint32_t shape_slot) {
    const WallShape& wall = walls.shapes()[shape_slot];
    if (!is_wanted(options, wall.filter, wall.id)) return;
    const Landing landing = cast_at_wall(wall, from, move, radius);
    const bool is_earlier_part = landing.fraction == first.fraction && wall.id == id && wall.order < order;
    if (!is_first(landing, wall.id) && !is_earlier_part) return;
    first = landing;
    id = wall.id;
    slot = shape_slot;
    order = wall.order;
    is_wall = true;
  }

  [[nodiscard]] bool is_first(const Landing& landing, uint32_t other) const {
    return landing.fraction >= 0 &&
           (landing.fraction < first.fraction || (landing.fraction == first.fraction && other < id));
  }
};

const Hit& Queries::cast(const State& state, const WallIndex& walls, const Cast& cast, const QueryOptions& options) {
  grid_.prepare(state);
  Sweep sweep = {to_vec2(cast.from), to_vec2(cast.move), cast.radius, options};
  hit_ = {};
  if (is_lost(sweep.from) || is_lost(sweep.move) || !(sweep.radius >= 0)) return hit_;
  cast_at_discs(state, sweep);
  cast_at_walls(walls, sweep);
  if (sweep.slot == kNotFound) return hit_;

  const double size = length(sweep.first.normal);
  hit_ = {to_point(size > 0 ? sweep.first.normal / size : Vec2{}), sweep.first.fraction, sweep.id};
  if (sweep.is_wall) {
    hit_.cell = cell_met(state.geometry, walls.shapes()[sweep.slot], sweep.from + sweep.move * hit_.fraction);
  } else {
    hit_.slot = sweep.slot;
  }
  return hit_;
}

void Queries::cast_at_discs(const State& state, Sweep& sweep) {
  uint32_t* const slots = grid_.candidates();
  const Bounds whole = sweep.bounds(0, 1);
  const auto try_all = [&] {
    const Bounds rest = sweep.bounds(0, std::min(1.0, sweep.first.fraction * 1.001));
    sweep.try_discs(state, slots, QueryGrid::find_without_grid(state, rest, slots));
  };
  if (!grid_.is_built() || !is_modest(whole)) return try_all();
  sweep.try_discs(state, slots, grid_.find_others(whole, slots));

  const double per_px = 1 / (length(sweep.move) + 1e-30);
  const F32x4 line = to_floats(sweep.from, sweep.move * per_px);
  const auto width = static_cast<float>(sweep.radius + 4 * grid_.rounding_in(whole));
  const auto is_near_line = [line, width](const DiscLanes& discs) {
    const F32x4 x = discs.x - line[0];
    const F32x4 y = discs.y - line[1];
    return lane_max(lane_abs(x * line[3] - y * line[2]), -(x * line[2] + y * line[3])) <= discs.radius + width;
  };

  const double piece = (kPieceLength * grid_.spacing() + 2 * sweep.radius) * per_px;
  double start = 0;
  double end = 1;
  if (piece < 0.1) grid_.clip(sweep.from, sweep.move, width, start, end);
  // Past so many pieces, a look at every disc is quicker.
  for (uint32_t left = 4 + state.discs.size() / 16; start <= std::min(end, sweep.first.fraction); start += piece) {
    const Bounds area = sweep.bounds(start, std::min(start + piece, 1.0));
    if (--left == 0) return try_all();
    sweep.try_discs(state, slots, grid_.find(area, slots, is_near_line));
  }
}

void Queries::cast_at_walls(const WallIndex& walls, Sweep& sweep) {
  if (!is_modest(sweep.bounds(0, 1))) {
    for (uint32_t slot = 0; slot < walls.shapes().size(); ++slot) sweep.try_wall(walls, slot);
    return;
  }
  for (const uint32_t slot : walls.unbounded()) sweep.try_wall(walls, slot);
  walls.tree().cast(sweep.from, sweep.move, sweep.radius, sweep.first.fraction, [&](uint32_t slot) {
    sweep.try_wall(walls, slot);
    return sweep.first.fraction;
  });
}

}  // namespace carom::discs
