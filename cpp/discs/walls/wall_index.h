#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/geometry/geometry.h"
#include "discs/state/state.h"
#include "discs/tiles/tiles.h"
#include "discs/walls/changed_areas.h"
#include "discs/walls/wall_order.h"

namespace carom::discs {

// The shapes of the walls that can collide at all, and a tree that finds them by place.
//
// It is told of each edit, and takes them in when it is next needed, each at its own cost. After many, or if memory ran
// out on the way, it is built anew. Which slot a shape has never changes a result: `order` says when it is met.
class WallIndex {
 public:
  // For a wall that was added, changed or removed. It allocates nothing.
  void note_wall(uint32_t id);
  void note_outline(uint32_t id, const OutlineChange& change);
  void note_everything() { is_stale_ = true; }
  [[nodiscard]] bool is_stale() const { return is_stale_; }

  void update(const StaticGeometry& geometry) {
    if (is_stale_ || !dirty_walls_.empty() || !dirty_edges_.empty()) [[unlikely]] {
      take_in(geometry);
    }
  }

  // By slot. A vacant one collides with nothing.
  [[nodiscard]] const Array<WallShape>& shapes() const { return shapes_; }
  // The bounds of each: low x and y, then high x and y negated, so that one subtraction gives the distance to all four.
  [[nodiscard]] const F32x4* sides() const { return sides_.data(); }
  [[nodiscard]] uint32_t count() const { return tree_.size() + unbounded_.size(); }
  [[nodiscard]] bool has_only_planes() const { return planes_ == count(); }
  // Every slot once, the live ones in their order. It allocates nothing.
  const Array<uint32_t>& in_order() {
    if (!unordered_.empty()) merge_unordered();
    return ordered_;
  }

  [[nodiscard]] const BoundsTree& tree() const { return tree_; }
  // Those that the tree cannot hold, such as planes. They are found from everywhere.
  [[nodiscard]] const Array<uint32_t>& unbounded() const { return unbounded_; }
  // Writes the slot of every shape whose bounds reach into the box, and of a few more, in no order. `found` needs
  // room for all slots. Returns the end of what it wrote.
  uint32_t* find(Bounds box, uint32_t* found) const {
    for (const uint32_t slot : unbounded_) *found++ = slot;
    return tree_.find(rounded_outward(box), found);
  }

  // Rises when all slots are given out anew.
  [[nodiscard]] uint64_t generation() const { return generation_; }
  ChangedAreas& changes() { return changes_; }

  void validate() const;

 private:
  // The shapes of one wall are a chain.
  struct Owner {
    uint32_t id;
    uint32_t first;
  };
  struct Link {
    uint32_t previous;
    uint32_t next;
    bool is_in_tree;
    bool is_unordered;
  };
  struct DirtyEdge {
    OutlineEdge edge;
    uint32_t wall;
    bool is_added;
  };

  [[nodiscard]] uint32_t most_edits() const { return 64 + shapes_.size() / 4; }
  void take_in(const StaticGeometry& geometry);
  void build(const StaticGeometry& geometry);
  void refresh(const StaticGeometry& geometry, uint32_t id);
  void merge_unordered();

  void add_wall(const StaticGeometry& geometry, const Wall& wall);
  void add_edge(const Wall& wall, const TileEdge& edge, WallOrder order);
  void add_shape(const WallShape& shape, Bounds bounds);
  void remove_edge(uint32_t wall, const OutlineEdge& edge);
  void remove_shape(uint32_t slot);
  Owner& owner_of(uint32_t id);

  Array<WallShape> shapes_;
  Array<F32x4> sides_;
  Array<Link> links_;
  uint32_t first_vacant_ = kNotFound;
  uint32_t planes_ = 0;
  // In the order of their ids.
  Array<Owner> owners_;

  BoundsTree tree_;
  Array<uint32_t> unbounded_;
  Array<uint32_t> ordered_;
  Array<uint32_t> unordered_;

  bool is_stale_ = true;
  bool is_building_ = false;
  uint64_t generation_ = 0;
  Array<uint32_t> dirty_walls_;
  Array<DirtyEdge> dirty_edges_;
  ChangedAreas changes_;

  OutlineTracer tracer_;
  Array<uint32_t> found_;
};

// The cell of a map that a disc here meets through this shape. `at` is its centre before the bounce.
Cell cell_met(const StaticGeometry& geometry, const WallShape& shape, Vec2 at);

}  // namespace carom::discs
