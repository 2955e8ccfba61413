// How walls become the shapes of a WallIndex.

#include <algorithm>
#include <cmath>

#include "discs/walls/wall_index.h"

namespace carom::discs {
namespace {

bool can_collide_at_all(const Wall& wall) { return wall.filter.group != 0 && wall.filter.mask != 0; }

WallShape shape_for(const Wall& wall, WallOrder order) {
  return {.b_coef = wall.b_coef,
          .filter = wall.filter,
          .id = wall.id,
          .is_of_tiles = wall.kind == WallKind::kTiles,
          .order = order};
}

}  // namespace

void WallIndex::add_wall(const StaticGeometry& geometry, const Wall& wall) {
  if (!can_collide_at_all(wall)) return;
  if (wall.kind == WallKind::kPlane) {
    WallShape shape = shape_for(wall, order_of(Turn::kPlane, wall.id));
    add_shape(shape, shape_plane(shape, wall.point, wall.offset));
  } else if (wall.kind == WallKind::kVertex) {
    WallShape shape = shape_for(wall, order_of(Turn::kVertex, wall.id));
    add_shape(shape, shape_vertex(shape, wall.point));
  } else if (wall.kind == WallKind::kSegment) {
    const auto end = [&](uint32_t id) { return geometry.walls[find_by_id(geometry.walls, id)].point; };
    WallShape shape = shape_for(wall, order_of(Turn::kSegment, wall.id));
    add_shape(shape, shape_segment(shape, end(wall.v0), end(wall.v1), wall.curve_f, wall.offset));
  } else if (const uint32_t map = find_by_id(geometry.maps, wall.id); map != kNotFound) {
    for (const OutlineEdge& edge : tracer_.trace({geometry, geometry.maps[map]})) {
      add_edge(wall, edge.in_px(wall.id), order_of(wall.id, edge));
    }
  } else {
    WallOrder order = order_of(Turn::kTileEdge, wall.id);
    for (const TileEdge& edge : geometry.fixed_edges_of(wall.id)) {
      add_edge(wall, edge, order);
      ++order.minor;
    }
  }
}

// An edge is a segment, and its start a vertex. Edges come whole, so no vertex lies where a disc rolls over a seam.
// One with two sides may have no other to follow it, so its end is a vertex too.
void WallIndex::add_edge(const Wall& wall, const TileEdge& edge, WallOrder order) {
  if (!can_collide_at_all(wall)) return;
  WallShape shape = shape_for(wall, order);
  shape.one_way = edge.one_way != 0;
  add_shape(shape, shape_segment(shape, edge.from, edge.to, kInfinity, edge.depth));
  if (shape.one_way) return;
  shape.offset = 0;
  shape.order = in_turn(order, Turn::kTileCorner);
  add_shape(shape, shape_vertex(shape, edge.from));
  if (edge.depth != 0) return;
  shape.order = in_turn(order, Turn::kChainEnd);
  add_shape(shape, shape_vertex(shape, edge.to));
}

void WallIndex::remove_edge(uint32_t wall, const OutlineEdge& edge) {
  const WallOrder order = order_of(wall, edge);
  const TileEdge ends = edge.in_px(wall);
  found_.reserve(shapes_.size() + 1);
  for (const Vec2 end : {ends.from, ends.to}) {
    const uint32_t* const last = find({end, end}, found_.data());
    for (const uint32_t* slot = found_.data(); slot != last; ++slot) {
      if (in_turn(shapes_[*slot].order, Turn::kTileEdge) == order) remove_shape(*slot);
    }
  }
}

void WallIndex::add_shape(const WallShape& shape, Bounds bounds) {
  uint32_t slot = first_vacant_;
  if (slot == kNotFound) {
    slot = shapes_.size();
    shapes_.push({});
    sides_.push(F32x4{});
    links_.push({});
  } else {
    first_vacant_ = links_[slot].next;
  }
  const FloatBox box = rounded_outward(bounds);
  shapes_[slot] = shape;
  sides_[slot] = box * F32x4{1, 1, -1, -1};
  planes_ += shape.form == WallForm::kPlane ? 1 : 0;

  if (!links_[slot].is_unordered) unordered_.push(slot);
  const uint32_t next = std::exchange(owner_of(shape.id).first, slot);
  links_[slot] = {kNotFound, next, is_modest(bounds), true};
  if (next != kNotFound) links_[next].previous = slot;

  if (!is_building_) changes_.mark(is_modest(bounds) ? box : -kEmptyBox);
  if (!is_modest(bounds)) {
    unbounded_.push(slot);
  } else if (is_building_) {
    tree_.stage(slot, box);
  } else {
    tree_.insert(slot, box);
  }
}

// It keeps its `order`, and so its place among the ordered slots.
void WallIndex::remove_shape(uint32_t slot) {
  WallShape& shape = shapes_[slot];
  Link& link = links_[slot];
  if (link.is_in_tree) {
    tree_.remove(slot);
  } else {
    unbounded_.erase(std::find(unbounded_.begin(), unbounded_.end(), slot) - unbounded_.begin());
  }
  (link.previous != kNotFound ? links_[link.previous].next : owner_of(shape.id).first) = link.next;
  if (link.next != kNotFound) links_[link.next].previous = link.previous;
  link.next = std::exchange(first_vacant_, slot);
  planes_ -= shape.form == WallForm::kPlane ? 1 : 0;
  shape.filter = {0, 0};
  sides_[slot] = splat(kFloatInfinity);
}

// The cell that owns the nearest point of the edge. Nudging that point along the edge, and far less into the solid,
// takes it off the borders of cells.
Cell cell_met(const StaticGeometry& geometry, const WallShape& shape, Vec2 at) {
  if (!shape.is_of_tiles) return {};
  constexpr double kAlongPx = 0.3 / kUnitsPerPx;
  constexpr double kInwardPx = 1e-3 * kAlongPx;
  const Wall& wall = geometry.walls[find_by_id(geometry.walls, shape.id)];
  const Vec2 along = shape.second - shape.first;
  const double span = length(along);
  const Vec2 nearest_to = shape.form == WallForm::kVertex ? shape.center : at;
  const double distance = dot(nearest_to - shape.first, along) / span + kAlongPx;
  const Vec2 point = shape.first + along / span * std::fmax(kAlongPx, std::fmin(distance, span - kAlongPx));
  const auto cell_at = [&](Vec2 place) {
    const Vec2 cells = (place - wall.point) / Vec2{wall.offset, wall.curve_f};
    const auto whole = [](double value, uint32_t count) {
      return static_cast<int32_t>(std::fmax(0, std::fmin(value, std::min(count, kMaxCells) - 1.0)));
    };
    return Cell{whole(cells[0], wall.v0), whole(cells[1], wall.v1)};
  };
  const Cell behind = cell_at(point - shape.normal * kInwardPx);
  // A chain along a border may belong to the cell on either side.
  const uint32_t map = find_by_id(geometry.maps, shape.id);
  if (map == kNotFound || TileView(geometry, geometry.maps[map]).tile_at(behind) != 0) return behind;
  return cell_at(point + shape.normal * kInwardPx);
}

}  // namespace carom::discs
