#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"
#include "world/motion/min_heap.h"

namespace carom::world {

// Along one axis, a `way` is 0 toward lower coordinates and 1 toward higher.
using Way = uint32_t;
constexpr int32_t sign_of_way(Way way) { return 2 * static_cast<int32_t>(way) - 1; }
// More than any distance in a micro-step, and any speed.
constexpr int32_t kFar = 1 << 29;

// Finds the moves nearest to the goals, weighted by mass, that close no gap by more than its size: an isotonic
// regression over any graph. Its work is bounded, and however early it stops, its answer keeps every gap and limit.
class PushSolver {
 public:
  struct Var {
    double mass;  // 0 for one that is not solved for. Its links count for nothing here.
    int32_t goal;
    int32_t limit[2];    // How far it may go each way.
    int32_t bound[2];    // Proposed limits; see close_bounds().
    uint32_t source[2];  // Whose bound that is.
    int32_t at;          // The answer.
    uint32_t node;       // The caller's own.

    uint32_t first_link[2];  // Of those that lie that way.
    uint32_t block;
    uint32_t next_member;
    // Of a block, kept in the var that names it. A member stands at `at + shift`.
    double total_mass;
    double total_goal;
    int32_t shift;
    int32_t shift_limit[2];
    uint32_t front[2];  // Links that may lead out of the block.
    uint32_t size;
    uint32_t waiting;
    uint32_t tree_degree;
    uint32_t tree_links;  // All of them, XORed.
  };
  // var[1] lies ahead of var[0], and at[0] - at[1] may not exceed `gap`.
  struct Link {
    uint32_t var[2];
    int32_t gap;
    uint32_t next[2];
    uint32_t next_front[2];
    uint32_t in_tree;
  };

  void reserve(uint32_t count);
  // Call once vars and links are filled in. Lifts every limit.
  void prepare();
  void clear_bounds();
  // Passes each bound on to the vars behind it.
  void close_bounds();
  // Takes the closed bounds as limits, where the limits so far allow. Bounds that cross leave the value nearest 0.
  void adopt_bounds();
  void solve();

  Array<Var> vars;
  Array<Link> links;

 private:
  [[nodiscard]] bool is_free(const Link& link) const {
    return vars[link.var[0]].mass > 0 && vars[link.var[1]].mass > 0;
  }
  [[nodiscard]] int32_t position(uint32_t var) const { return vars[var].at + vars[vars[var].block].shift; }
  [[nodiscard]] int32_t wish(uint32_t block) const;
  bool try_goals();
  void form_blocks();
  void merge(Link& link);
  uint32_t advance(uint32_t block, int32_t wanted);
  bool settle_blocks();
  bool split_blocks();
  void compromise();

  Array<uint32_t> stack_;
  Array<uint32_t> tight_;
  MinHeap heap_;
  int64_t budget_ = 0;
  bool forked_ = false;
};

}  // namespace carom::world
