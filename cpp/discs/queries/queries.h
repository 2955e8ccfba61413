#pragma once

#include <cstdint>
#include <span>

#include "core/array.h"
#include "discs/queries/query_grid.h"
#include "discs/state/state.h"
#include "discs/walls/walls.h"

namespace carom::discs {

// Answers questions about a world. An index gives candidates, and each answer is then worked out in doubles from the
// state alone, so it is the same whether or not the index was built.
class Queries {
 public:
  // The slots of the discs that reach into the area, in order. Valid until the next query.
  std::span<const uint32_t> overlapping(const State& state, const Area& area, const QueryOptions& options);
  // Its slot, or kNotFound.
  uint32_t nearest(const State& state, Vec2 to, double reach, const QueryOptions& options);
  const Hit& cast(const State& state, const WallIndex& walls, const Cast& cast, const QueryOptions& options);

  // It must hear of every disc that moves.
  QueryGrid& grid() { return grid_; }

 private:
  struct Sweep;

  std::span<uint32_t> candidates_in(const State& state, Bounds area);
  void sort_slots(std::span<uint32_t> slots, uint32_t disc_count);
  void cast_at_discs(const State& state, Sweep& sweep);
  static void cast_at_walls(const WallIndex& walls, Sweep& sweep);

  QueryGrid grid_;
  // Empty between queries.
  DiscSet marks_;
  Hit hit_;
};

inline bool is_wanted(const QueryOptions& options, Filter filter, uint32_t id) {
  return can_collide(options.filter, filter) && id != options.ignored && !is_tombstone(id);
}

}  // namespace carom::discs
