#include "discs/wall_index.h"

#include <bit>

#include "core/attributes.h"
#include "core/sort.h"

namespace carom {
namespace {

constexpr float kFloatInfinity = std::numeric_limits<float>::infinity();
// A tree over kMaxWalls is ten nodes deep, and each leaves at most three children waiting.
constexpr uint32_t kMostWaitingNodes = 40;

F32x4 rounded_outward(Bounds bounds) {
  constexpr double kRounding = 1e-6;
  return to_floats(bounds.low - lane_abs(bounds.low) * kRounding - kRounding,
                   bounds.high + lane_abs(bounds.high) * kRounding + kRounding);
}

F32x4 united(F32x4 a, F32x4 b) { return select(I32x4{-1, -1, 0, 0}, lane_min(a, b), lane_max(a, b)); }

// Moves each of 16 bits to twice its place.
uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

}  // namespace

CAROM_COLD void WallIndex::build(const Scenery& scenery) {
  shapes_.clear();
  sides_.clear();
  unbounded_.clear();
  leaves_.clear();
  for (const WallKind kind : {WallKind::kPlane, WallKind::kSegment, WallKind::kVertex}) {
    for (const Wall& wall : scenery.walls) {
      if (wall.kind == kind && wall.filter.group != 0 && wall.filter.mask != 0) add(wall, scenery.walls);
    }
    if (kind == WallKind::kPlane) continue;
    for (const TileEdge& edge : scenery.edges) add(edge, scenery.walls[find_by_id(scenery.walls, edge.wall)], kind);
  }
  sort_leaves();
  build_nodes();
}

CAROM_COLD void WallIndex::add(const Wall& wall, const Array<Wall>& walls) {
  WallShape& shape = shapes_.push({.b_coef = wall.b_coef, .filter = wall.filter, .id = wall.id});
  if (wall.kind == WallKind::kPlane) {
    file_last_shape(shape_plane(shape, wall.point, wall.offset));
  } else if (wall.kind == WallKind::kVertex) {
    file_last_shape(shape_vertex(shape, wall.point));
  } else {
    const Vec2 from = walls[find_by_id(walls, wall.v0)].point;
    const Vec2 to = walls[find_by_id(walls, wall.v1)].point;
    file_last_shape(shape_segment(shape, from, to, wall.curve_f, wall.offset));
  }
}

// An edge is a segment, and its start a vertex. Edges come whole, so no vertex lies where a disc rolls over a seam.
CAROM_COLD void WallIndex::add(const TileEdge& edge, const Wall& wall, WallKind part) {
  const bool one_way = edge.one_way != 0;
  if (one_way && part == WallKind::kVertex) return;
  WallShape& shape = shapes_.push({.b_coef = wall.b_coef, .filter = wall.filter, .id = wall.id, .one_way = one_way});
  file_last_shape(part == WallKind::kVertex ? shape_vertex(shape, edge.from)
                                            : shape_segment(shape, edge.from, edge.to, kInfinity, edge.depth));
}

CAROM_COLD void WallIndex::file_last_shape(Bounds bounds) {
  const uint32_t shape = shapes_.size() - 1;
  const F32x4 box = rounded_outward(bounds);
  sides_.push(box * F32x4{1, 1, -1, -1});
  if (manhattan_length(bounds.low) + manhattan_length(bounds.high) < 1e30) {
    leaves_.push({box, 0, shape});
  } else {
    unbounded_.push(shape);
  }
}

// Along a Z curve, so that leaves which are close in the list are close in the world.
CAROM_COLD void WallIndex::sort_leaves() {
  if (leaves_.empty()) return;
  F32x4 all = leaves_[0].box;
  for (const Leaf& leaf : leaves_) all = united(all, leaf.box);
  const float width = all[2] - all[0];
  const float height = all[3] - all[1];
  const float scale = 32000 / (width > height ? width : height);
  for (Leaf& leaf : leaves_) {
    const F32x4 corners = (leaf.box - F32x4{all[0], all[1], all[0], all[1]}) * scale;
    leaf.curve_place = spread_bits(static_cast<uint32_t>(corners[0] + corners[2])) |
                       spread_bits(static_cast<uint32_t>(corners[1] + corners[3])) << 1;
  }
  sort(leaves_.begin(), leaves_.end(), [](const Leaf& a, const Leaf& b) { return a.curve_place < b.curve_place; });
}

CAROM_COLD void WallIndex::build_nodes() {
  uint32_t count = 1;
  while (3 * count + 1 < leaves_.size()) count = 4 * count + 1;
  const F32x4 far = splat(kFloatInfinity);
  nodes_.resize_for_overwrite(count);
  for (Node& node : nodes_) node = {far, far, -far, -far};
  for (uint32_t leaf = 0; leaf < leaves_.size(); ++leaf) {
    F32x4 box = leaves_[leaf].box;
    for (uint32_t child = count + leaf; child != 0; child = (child - 1) / 4) {
      Node& node = nodes_[(child - 1) / 4];
      const uint32_t lane = (child - 1) % 4;
      box = united(box, F32x4{node.low_x[lane], node.low_y[lane], node.high_x[lane], node.high_y[lane]});
      node.low_x[lane] = box[0];
      node.low_y[lane] = box[1];
      node.high_x[lane] = box[2];
      node.high_y[lane] = box[3];
    }
  }
}

CAROM_NOINLINE uint32_t* WallIndex::find(Bounds box, uint32_t* found) const {
  for (const uint32_t shape : unbounded_) *found++ = shape;
  if (leaves_.empty()) return found;
  const F32x4 sides = rounded_outward(box);
  uint32_t waiting[kMostWaitingNodes];
  waiting[0] = 0;
  for (uint32_t count = 1; count != 0;) {
    const uint32_t parent = waiting[--count];
    const Node& node = nodes_[parent];
    const I32x4 reached = (node.low_x <= sides[2]) & (node.low_y <= sides[3]) & (node.high_x >= sides[0]) &
                          (node.high_y >= sides[1]) & (node.low_x <= node.high_x);
    for (uint32_t lanes = lane_bits(reached); lanes != 0; lanes &= lanes - 1) {
      const uint32_t child = 4 * parent + 1 + std::countr_zero(lanes);
      if (child < nodes_.size()) {
        waiting[count++] = child;
      } else {
        *found++ = leaves_[child - nodes_.size()].shape;
      }
    }
  }
  return found;
}

}  // namespace carom
