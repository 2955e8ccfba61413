#include "world/motion/solver/problem.h"

namespace carom::world {

void PushProblem::link() {
  for (Var& var : vars) var.first[0] = var.first[1] = kNone;
  for (uint32_t i = 0; i < constraints.size(); ++i) {
    Constraint& constraint = constraints[i];
    if (!is_free(constraint)) continue;
    for (Way way = 0; way < 2; ++way) {
      uint32_t& first = vars[constraint.var[1 - way]].first[way];
      constraint.next[way] = first;
      first = i;
    }
  }
}

void PushProblem::clear_bounds() {
  for (Var& var : vars) {
    var.bound[0] = var.bound[1] = kFar;
    var.source[0] = var.source[1] = kNone;
  }
}

// Dijkstra's algorithm. Most gaps are 0, and what lies behind those needs no heap.
void PushProblem::close_bounds() {
  heap_.clear();
  level_.clear();
  for (Way way = 0; way < 2; ++way) {
    for (uint32_t i = 0; i < vars.size(); ++i) {
      if (vars[i].bound[way] < kFar && vars[i].first[1 - way] != kNone) heap_.push(vars[i].bound[way], i);
    }
    while (!heap_.empty()) {
      const auto [bound, nearest] = heap_.pop();
      if (bound == vars[nearest].bound[way]) level_.push(nearest);
      while (!level_.empty()) {
        const Var& ahead = vars[level_.pop()];
        for (uint32_t i = ahead.first[1 - way]; i != kNone; i = constraints[i].next[1 - way]) {
          const Constraint& constraint = constraints[i];
          Var& behind = vars[constraint.var[1 - way]];
          if (bound + constraint.gap >= behind.bound[way]) continue;
          behind.bound[way] = bound + constraint.gap;
          behind.source[way] = ahead.source[way];
          if (constraint.gap == 0) {
            level_.push(constraint.var[1 - way]);
          } else {
            heap_.push(behind.bound[way], constraint.var[1 - way]);
          }
        }
      }
    }
  }
}

void PushProblem::adopt_bounds() {
  for (Var& var : vars) {
    const int32_t low = clamp(max(var.bound[0], min(-var.bound[1], 0)), -var.limit[1], var.limit[0]);
    const int32_t high = clamp(max(var.bound[1], min(-var.bound[0], 0)), -var.limit[0], var.limit[1]);
    var.limit[0] = low;
    var.limit[1] = high;
  }
}

}  // namespace carom::world
