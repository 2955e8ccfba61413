#include "world/tiles/probe.h"

#include <initializer_list>

namespace carom::world {
namespace {

// Bounds the work for a huge box among tiny tiles.
constexpr int32_t kMaxProbeSpans = 256;
// Depths in sixteenths of a tile.
constexpr int32_t kLedgeDepth = 3;
constexpr int32_t kFloorDepth = 9;

// The points of a box are the border of a grid of columns and rows.
class Prober {
 public:
  Prober(const TileMap& tiles, uint32_t groups, const Layer* only, const Rect& box)
      : tiles_(tiles), groups_(groups), only_(only), box_(box) {
    for (Axis axis = kX; axis <= kY; ++axis) {
      for (const Layer& layer : tiles.layers) {
        if (sees(layer)) tile_size_[axis] = min(tile_size_[axis], layer.tile_size[axis]);
      }
      last_[axis] = min((box.size(axis) - 1) / tile_size_[axis] + 1, kMaxProbeSpans);
    }
    // Keeps a row halfway down.
    if (last_[kY] > 1) last_[kY] += last_[kY] & 1;
  }

  ProbeResult correct() {
    const Rect start = box_;
    if (!any_in()) return {};
    if (lift_onto_ledge()) return {{0, box_[kUp] - start[kUp]}, false};
    if (leave_wall()) {
      if (!lift_onto_ledge()) leave_floor_or_ceiling();
    } else if (leave_floor_or_ceiling()) {
      leave_wall();
    }
    if (any_in()) back_out(start);
    return {{box_[kLeft] - start[kLeft], box_[kUp] - start[kUp]}, any_in()};
  }

  [[nodiscard]] uint32_t touching() const {
    uint32_t sides = 0;
    for (Side side = kLeft; side <= kDown; ++side) {
      for (int32_t i = 0; i <= last_along(side); ++i) {
        if (is_in(moved(point_on(side, i), side, 1))) sides |= bit(side);
      }
    }
    return sides;
  }

  void list(Array<ProbePoint>& points) const {
    const auto add_pair = [&](Side side, int32_t i) {
      for (const Side each : {side, opposite(side)}) {
        const Rect at = point_on(each, i);
        points.push({{at[kLeft], at[kUp]}, is_in(at) ? 1U : 0U});
      }
    };
    const int32_t middle = last_[kY] / 2;
    points.clear();
    add_pair(kLeft, 0);
    if (middle > 0) add_pair(kLeft, middle);
    add_pair(kLeft, last_[kY]);
    for (int32_t row = 1; row < last_[kY]; ++row) {
      if (row != middle) add_pair(kLeft, row);
    }
    for (int32_t column = 1; column < last_[kX]; ++column) add_pair(kUp, column);
  }

 private:
  [[nodiscard]] bool sees(const Layer& layer) const {
    return only_ != nullptr ? &layer == only_ : (groups_ & bit(layer.group)) != 0;
  }
  [[nodiscard]] int32_t last_along(Side side) const { return last_[axis_of(side) ^ 1]; }

  [[nodiscard]] int32_t place(Axis axis, int32_t index) const {
    return box_[axis] + static_cast<int32_t>((int64_t{box_.size(axis) - 1} * index + last_[axis] / 2) / last_[axis]);
  }
  [[nodiscard]] Rect point(int32_t column, int32_t row) const {
    const int32_t x = place(kX, column);
    const int32_t y = place(kY, row);
    return {{x, y, x + 1, y + 1}};
  }
  [[nodiscard]] Rect point_on(Side side, int32_t i) const {
    const int32_t edge = side < kRight ? 0 : last_[axis_of(side)];
    return axis_of(side) == kX ? point(edge, i) : point(i, edge);
  }

  // How far a point must go to leave the pieces that it is in; 0 if it is free.
  [[nodiscard]] int32_t depth(const Rect& at, Side way) const {
    int32_t deepest = 0;
    tiles_.for_each_shape(at, groups_, kSolidCells, [&](const TileShape& shape) {
      const bool swept =
          shape.type->one_way != kNoSide || ((shape.is_slope() || shape.outline != nullptr) && only_ == nullptr);
      if (!swept && sees(*shape.layer) && overlaps(at, shape))
        deepest = max(deepest, -gap(at, shape.box, opposite(way)));
    });
    return deepest;
  }
  [[nodiscard]] bool is_in(const Rect& at) const { return depth(at, kUp) > 0; }

  // The same through piece after piece, but it stops looking at `enough`.
  [[nodiscard]] int32_t way_out(const Rect& at, Side way, int32_t enough) const {
    int32_t distance = 0;
    while (distance < enough) {
      const int32_t further = depth(moved(at, way, distance), way);
      if (further == 0) break;
      distance += further;
    }
    return distance;
  }
  [[nodiscard]] int32_t edge_depth(Side side, int32_t enough) const {
    int32_t deepest = 0;
    for (int32_t i = 0; i <= last_along(side); ++i) {
      deepest = max(deepest, way_out(point_on(side, i), opposite(side), enough));
    }
    return deepest;
  }

  [[nodiscard]] bool any_in() const {
    for (Side side = kLeft; side <= kDown; ++side) {
      if (edge_depth(side, 1) > 0) return true;
    }
    return false;
  }
  [[nodiscard]] bool row_is_free(int32_t row) const {
    if (row == 0 || row == last_[kY]) return edge_depth(row == 0 ? kUp : kDown, 1) == 0;
    return !is_in(point_on(kLeft, row)) && !is_in(point_on(kRight, row));
  }
  [[nodiscard]] int32_t sixteenths(int32_t count, Axis axis = kY) const {
    return static_cast<int32_t>((int64_t{tile_size_[axis]} * count + 15) / 16);
  }

  // Rule 2.
  bool lift_onto_ledge() {
    const int32_t too_deep = sixteenths(kLedgeDepth);
    const int32_t lift = edge_depth(kDown, too_deep);
    if (lift == 0 || lift >= too_deep) return false;
    const Rect before = box_;
    box_ = moved(box_, kUp, lift);
    if (!any_in()) return true;
    box_ = before;
    return false;
  }

  // Rules 3 and 4. A row that is in at both ends is in the floor or ceiling, and has no say.
  bool leave_wall() {
    for (const Side side : {kRight, kLeft}) {
      int32_t distance = 0;
      for (int32_t row = 0; row <= last_[kY]; ++row) {
        if (is_in(point_on(opposite(side), row))) continue;
        distance = max(distance, way_out(point_on(side, row), opposite(side), box_.size(kX)));
      }
      box_ = moved(box_, opposite(side), distance);
      if (distance > 0) return true;
    }
    return false;
  }

  // Rule 5.
  bool leave_floor_or_ceiling() {
    for (const Side side : {kDown, kUp}) {
      const int32_t too_deep = side == kDown ? sixteenths(kFloorDepth) : box_.size(kY);
      const int32_t distance = edge_depth(side, too_deep);
      if (distance == 0 || distance >= too_deep || !row_is_free(side == kDown ? last_[kY] - 1 : 1)) continue;
      box_ = moved(box_, opposite(side), distance);
      return true;
    }
    return false;
  }

  // The rules go by which rows and columns are free. That misleads where a foot is in one tile and a side in another,
  // and tells nothing of a small box that is wholly inside. So this tries each edge, and takes the shortest way out.
  void back_out(const Rect& start) {
    Rect best = box_;
    int32_t shortest = INT32_MAX;
    for (const Side side : {kDown, kRight, kLeft, kUp}) {
      const int32_t too_deep = sixteenths(kFloorDepth, axis_of(side));
      box_ = start;
      const int32_t depth = edge_depth(side, too_deep);
      if (depth >= too_deep) continue;
      box_ = moved(start, opposite(side), depth);
      if (axis_of(side) == kY) leave_wall();
      const int32_t distance = abs(box_[kLeft] - start[kLeft]) + abs(box_[kUp] - start[kUp]);
      if (distance >= shortest || any_in()) continue;
      best = box_;
      shortest = distance;
    }
    box_ = best;
  }

  const TileMap& tiles_;
  uint32_t groups_;
  const Layer* only_;
  Rect box_;
  int32_t tile_size_[2] = {INT32_MAX, INT32_MAX};
  int32_t last_[2] = {};  // The numbers of the last column and row.
};

}  // namespace

ProbeResult probe_correct(const TileMap& tiles, uint32_t groups, const Rect& box) {
  return Prober(tiles, groups, nullptr, box).correct();
}

uint32_t probe_touching(const TileMap& tiles, uint32_t groups, const Rect& box) {
  return Prober(tiles, groups, nullptr, box).touching();
}

uint32_t probe_layer(const TileMap& tiles, const Layer& layer, const Rect& box, Array<ProbePoint>& points) {
  const Prober prober(tiles, bit(layer.group), &layer, box);
  prober.list(points);
  return prober.touching();
}

}  // namespace carom::world
