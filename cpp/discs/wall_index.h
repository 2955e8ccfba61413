#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/state.h"
#include "discs/wall_shape.h"

namespace carom {

// The walls that can collide at all, in the order in which a disc meets them, and a tree that finds them by place.
class WallIndex {
 public:
  void build(const Scenery& scenery);

  [[nodiscard]] const Array<WallShape>& shapes() const { return shapes_; }
  // The bounds of each: low x and y, then high x and y negated, so that one subtraction gives the distance to all four.
  [[nodiscard]] const F32x4* sides() const { return sides_.data(); }
  // Whether any shape has bounds. The others are found from everywhere.
  [[nodiscard]] bool has_bounded() const { return !leaves_.empty(); }

  // Writes the index of every shape whose bounds reach into the box, and of a few more, in no order. `found` needs
  // room for all shapes. Returns the end of what it wrote.
  uint32_t* find(Bounds box, uint32_t* found) const;

 private:
  // The bounds of four children, one to a lane.
  struct Node {
    F32x4 low_x;
    F32x4 low_y;
    F32x4 high_x;
    F32x4 high_y;
  };
  struct Leaf {
    // Low x and y, high x and y.
    F32x4 box;
    uint32_t curve_place;
    uint32_t shape;
  };

  void add(const Wall& wall, const Array<Wall>& walls);
  void add(const TileEdge& edge, const Wall& wall, WallKind part);
  void file_last_shape(Bounds bounds);
  void sort_leaves();
  void build_nodes();

  Array<WallShape> shapes_;
  Array<F32x4> sides_;
  Array<uint32_t> unbounded_;
  Array<Leaf> leaves_;
  // A heap: child c of node n is 4n + 1 + c, and the numbers after the last node are the leaves.
  Array<Node> nodes_;
};

}  // namespace carom
