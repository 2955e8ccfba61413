#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/motion/solver/problem.h"

namespace carom::world {

// Brings a problem near its answer in one sweep. Vars that press on each other are merged into rigid blocks, and a
// block moves toward the mean of its goals until it meets another. It keeps every constraint and limit, and never
// moves away from the answer, but it splits no block: that is left to PushSolver.
class BlockMerger {
 public:
  void reserve(uint32_t count);
  void run(PushProblem& problem);

 private:
  // For each var. The totals count only in the one that names its block.
  struct Member {
    int64_t excess;
    int32_t weight;
    int32_t shift;  // A member stands at its `at` plus this.
    int32_t room[2];
    uint32_t front[2];  // Constraints that may lead out of the block.
    uint32_t block;
    uint32_t next;  // In its block, as a ring.
    uint32_t size;
    bool waiting;
    uint32_t tree_degree;
    uint32_t tree_edges;  // The indexes of its constraints in the tree, XORed.
  };
  struct Front {
    uint32_t next[2];
  };

  [[nodiscard]] int32_t wish(uint32_t block) const;
  void sort_by_force();
  void add_to_tree(uint32_t index);
  void form_blocks();
  void merge(uint32_t index);
  uint32_t advance(uint32_t block, int32_t wanted);
  void settle(uint32_t first);
  void spread_forces();

  PushProblem::Var* vars_ = nullptr;
  PushProblem::Constraint* constraints_ = nullptr;
  Array<Member> members_;
  Array<Front> fronts_;
  Array<uint32_t> strongest_;
  Array<uint32_t> stack_;
  Array<uint32_t> tight_;
  Array<double> shares_;
};

}  // namespace carom::world
