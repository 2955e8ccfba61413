#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"

namespace carom::world {

// The same problem as PushSolver's, for thousands of tiny clusters at once. It starts from the goals and pools what
// collides, which is much quicker but may fail. Members that it cannot vouch for are marked, to be solved the sure way.
// Its records point at each other, since an index costs WebAssembly two more operations at each use.
class CrowdSolver {
 public:
  struct Link;
  struct Member {
    int32_t at;  // The answer so far.
    int32_t goal;
    int32_t low;  // The limits of `at`.
    int32_t high;
    double mass;
    Member* block;
    Member* next;     // In its block, as a ring.
    Link* tree_link;  // The link by which the block that it once named was merged into another.
    uint8_t size;     // These two count in the member that names a block.
    uint8_t doubts;   // Any: part of it may be pulled.
    uint8_t sides;    // bit(way) of its tree links.
    uint8_t failed;
    int32_t shift;
    int32_t velocity;
    int32_t radius;   // It fails if it would go farther. A limit is either a wall or 1 beyond this.
    uint32_t entity;  // The caller's own.
    uint32_t place;   // For a function's own use.
  };
  // member[1] lies ahead of member[0].
  struct Link {
    Member* member[2];
    int32_t gap;
  };

  // Takes the wanted moves in `goal`, and the same within the limits in `at`. Leaves the moves in `shift` and the
  // velocities in `at`. A member that is not marked as failed can make its move whether or not the failed ones make
  // theirs.
  void solve();
  // For so many links.
  void reserve(uint32_t count);

  Array<Member> members;
  Array<Link> links;  // In an order that follows from the state alone.
  bool any_failed = false;

 private:
  void pool();
  void start_velocities();
  void pool_pairs();
  void pool_velocities();
  void spread_failure();
  void find_violated();
  void merge_singles();
  void merge_violated();
  void merge(Link& link) const;
  void place(Member* block);
  void check_later(Member* block);
  void cut(Member* block, Link* pulling);
  void fail(Member* member);

  Array<Link*> open_;  // Those that hold no block together, and may matter.
  Array<Link*> violated_;
  int32_t gap_mask_ = 0;  // 0 for velocities, which have no gaps.
  Array<Member*> listed_;
  Array<Member*> unchecked_;
};

}  // namespace carom::world
