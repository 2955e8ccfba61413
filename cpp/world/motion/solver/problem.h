#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/min_heap.h"
#include "world/geometry.h"

namespace carom::world {

// Variable placement with separation constraints (Dwyer, Marriott and Stuckey, "Fast Node Overlap Removal"), in whole
// numbers: the moves nearest to the goals, by the sum of weight times distance squared, that keep every constraint and
// limit. Where several are as near, the rule in PushSolver::break_ties() leaves one.
struct PushProblem {
  struct Var {
    // Twice the force on it that nothing balances. At the answer, no var that could move has more than its weight.
    int64_t excess;
    int32_t weight;  // 0 for one that is not solved for. Its constraints count for nothing here.
    int32_t goal;
    int32_t at;          // The answer.
    int32_t limit[2];    // How far it may go each way.
    uint32_t first[2];   // Of the constraints that lie that way.
    int32_t bound[2];    // Proposed limits; see close_bounds().
    uint32_t source[2];  // Whose bound that is.
    uint32_t node;       // The caller's own.
  };
  // var[1] lies ahead of var[0], and at[0] - at[1] may not exceed `gap`, which is never below 0.
  struct Constraint {
    // The force across it, doubled. Any value from 0 up may be given as a hint: it changes only the time taken.
    int64_t multiplier;
    uint32_t var[2];
    uint32_t next[2];
    int32_t gap;
  };

  // The weights of a problem add up to less than this, so that no sum of forces overflows.
  static constexpr int kWeightBits = 30;

  // Call once vars and constraints are filled in.
  void link();
  void clear_bounds();
  // Passes each bound on to the vars behind it.
  void close_bounds();
  // Takes the closed bounds as limits, where the limits so far allow. Bounds that cross leave the value nearest 0.
  void adopt_bounds();

  [[nodiscard]] bool is_free(const Constraint& constraint) const {
    return vars[constraint.var[0]].weight != 0 && vars[constraint.var[1]].weight != 0;
  }
  [[nodiscard]] int32_t slack(const Constraint& constraint) const {
    return constraint.gap - vars[constraint.var[0]].at + vars[constraint.var[1]].at;
  }

  Array<Var> vars;
  Array<Constraint> constraints;

 private:
  MinHeap heap_;
  Array<uint32_t> level_;
};

// A power of two that makes whole weights of so many masses, as large as a problem allows.
inline double weight_scale(double heaviest, uint32_t count) {
  constexpr int kMantissaBits = 52;
  constexpr int64_t kBias = 1023;
  const auto exponent = static_cast<int64_t>(__builtin_bit_cast(uint64_t, heaviest) >> kMantissaBits) - kBias;
  const int64_t bits = PushProblem::kWeightBits - (32 - __builtin_clz(count - 1));
  return __builtin_bit_cast(double, (kBias + bits - 1 - exponent) << kMantissaBits);
}
inline int32_t weight_of(double mass, double scale) { return max(static_cast<int32_t>(mass * scale), 1); }

// How far a block should move, to the nearest unit; 0 in a tie.
inline int32_t best_shift(int64_t excess, int64_t weight) {
  if (abs(excess) <= weight) return 0;
  const auto distance = static_cast<int32_t>(min<int64_t>((abs(excess) + weight - 1) / (2 * weight), kFar));
  return excess < 0 ? -distance : distance;
}

}  // namespace carom::world
