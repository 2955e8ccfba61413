#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/motion/solver/blocks.h"
#include "world/motion/solver/problem.h"

namespace carom::world {

// Solves a PushProblem exactly, so the answer depends neither on the order of its parts nor on its hints.
// It is steepest descent for a convex dual flow problem (Kolmogorov and Shioura, "New algorithms for convex cost
// tension problem"): excess force is pushed along tight constraints, and a set of vars that cannot be rid of it moves.
class PushSolver : public PushProblem {
 public:
  void reserve(uint32_t count);
  // Call link() first. With no other limits than walls, or with closed ones, the point nearest 0 keeps them all.
  void solve();

 private:
  // A var that a search has reached.
  struct Visit {
    int64_t demand;  // What it and those reached through it can take.
    uint32_t var;
    uint32_t parent;
    uint32_t constraint;
  };

  bool try_goals();
  void start();
  [[nodiscard]] int64_t capacity(const Var& var, Way way) const;
  bool discharge_all(uint32_t longest_search);
  bool discharge(uint32_t source, Way way, uint32_t longest_search);
  void augment(Way way, int64_t surplus);
  void move_visited(Way way);
  void find_tied(Way way);
  void break_ties();

  BlockMerger merger_;
  Array<Visit> visits_;
  Array<uint32_t> marks_;  // For each var: the last search that reached it.
  uint32_t search_ = 0;
  Array<uint32_t> tied_;
  Array<uint32_t> stack_;
};

// The same answer for two vars with no limits, as the moves of the one behind and the one ahead.
inline void solve_pair(const int32_t* weights, int32_t gap, int32_t* moves) {
  const int64_t overlap = int64_t{moves[0]} - moves[1] - gap;
  if (overlap <= 0) return;
  const int64_t total = weights[0] + weights[1];
  const int64_t doubled = 2 * overlap * weights[0];
  const int64_t shift = weights[0] == weights[1] ? overlap / 2 : (doubled + total - 1) / (2 * total);
  moves[1] += static_cast<int32_t>(shift);
  const bool tied = doubled == (2 * shift + 1) * total;
  moves[1] += tied && 2 * moves[1] + gap + 1 < 0 ? 1 : 0;
  moves[0] = moves[1] + gap;
}

}  // namespace carom::world
