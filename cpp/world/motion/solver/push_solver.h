#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/motion/solver/blocks.h"
#include "world/motion/solver/problem.h"
#include "world/motion/solver/small_problem.h"

namespace carom::world {

// Solves a PushProblem exactly, so the answer depends neither on the order of its parts nor on its hints.
// It is steepest descent for a convex dual flow problem (Kolmogorov and Shioura, "New algorithms for convex cost
// tension problem"): excess force is pushed along tight constraints, and a set of vars that cannot be rid of it moves.
class PushSolver : public PushProblem {
 public:
  void reserve(uint32_t count);
  // Call link() first. With no other limits than walls, or with closed ones, the point nearest 0 keeps them all.
  void solve();

  bool tries_pooling = true;  // Hands what is small to SmallProblem, which gives the same answer sooner.

 private:
  // A var that a search has reached.
  struct Visit {
    int64_t demand;  // What it and those reached through it can take.
    uint32_t var;
    uint32_t parent;
    uint32_t constraint;
  };

  bool try_goals();
  bool try_pooling();
  void start();
  [[nodiscard]] int64_t capacity(const Var& var, Way way) const;
  bool discharge_all(uint32_t longest_search);
  bool discharge(uint32_t source, Way way, uint32_t longest_search);
  void augment(Way way, int64_t surplus);
  void move_visited(Way way);
  void find_tied(Way way);
  void break_ties();

  SmallProblem small_;
  BlockMerger merger_;
  Array<Visit> visits_;
  Array<uint32_t> marks_;  // For each var: the last search that reached it.
  uint32_t search_ = 0;
  Array<uint32_t> tied_;
  Array<uint32_t> stack_;
};

}  // namespace carom::world
