#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/continuous/path_filter.h"
#include "discs/state/state.h"
#include "discs/walls/walls.h"

namespace carom::discs {

// Continuous collision by motion clamping: it cuts short, at the time of impact, the moves that would pass through
// something, and leaves the bounce to the usual stages.
class ContinuousStage {
 public:
  // Notes where every disc is. This is the only call that allocates.
  void begin(const State& state, const WallIndex& walls);
  // After the discs have advanced.
  void stop_at_walls_and_discs(State& state, const WallIndex& walls, Activity& activity);
  // After each later stage, since a push can throw a disc across a wall too.
  void stop_pushes_at_walls(State& state, const WallIndex& walls);

 private:
  void stop_at_walls(State& state, const WallIndex& walls);
  void stop_at_walls(const Disc& disc, Vec2 from, Vec2& to, const WallIndex& walls);
  bool stop_at_discs(State& state, uint32_t round);
  void carry_discs(State& state, const WallIndex& walls, Activity& activity);
  [[nodiscard]] Vec2 start_of(const State& state, const DiscPath& path) const;
  [[nodiscard]] double time_of_impact(const State& state, const DiscPath& a, const DiscPath& b) const;

  Array<Vec2> starts_;
  Array<DiscPath> paths_;
  PathFilter filter_;
  Array<uint32_t> found_;
};

}  // namespace carom::discs
