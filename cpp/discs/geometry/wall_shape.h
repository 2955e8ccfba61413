#pragma once

#include <cmath>
#include <cstdint>

#include "discs/geometry/bounds.h"
#include "discs/state/state.h"

namespace carom::discs {

enum class WallForm : uint32_t { kPlane, kStraight, kMinorArc, kMajorArc, kVertex };

// A disc meets walls in this order.
struct WallOrder {
  uint64_t major = 0;
  uint64_t minor = 0;

  bool operator==(const WallOrder&) const = default;
  bool operator<(const WallOrder& other) const {
    return major != other.major ? major < other.major : minor < other.minor;
  }
};

// A wall as a disc meets it, with all worked out that does not depend on the disc.
struct WallShape {
  // A straight segment's ends, or the edges of an arc's wedge. A corner of tiles has those of the edge that it starts.
  Vec2 first{};
  Vec2 second{};
  // Of a plane or a straight segment.
  Vec2 normal{};
  // Of an arc or a vertex.
  Vec2 center{};
  // A disc that meets it comes within `thickness` of this line.
  Vec2 spine_start{};
  Vec2 spine{};
  double thickness = kInfinity;
  double radius = 0;
  // A plane's dist, or a segment's bias.
  double offset = 0;
  double b_coef = 1;
  // How far beyond its line it may act: its bias and more than any rounding. NaN if there is no telling.
  double margin = 0;
  Filter filter{};
  uint32_t id = 0;
  WallForm form = WallForm::kVertex;
  // It lets a disc that moves along its normal pass.
  bool one_way = false;
  bool is_of_tiles = false;
  WallOrder order{};

  // Without a branch. In doubt it says yes.
  [[nodiscard]] bool may_reach(Vec2 at, double disc_radius) const {
    const Vec2 apart = at - spine_start;
    const Vec2 fraction = splat(dot(apart, spine) / (dot(spine, spine) + 1e-300));
    const Vec2 across = apart - spine * lane_min(lane_max(fraction, Vec2{}), splat(1.0));
    const double reach = (std::fabs(disc_radius) + thickness) * 1.001;
    return !(dot(across, across) > reach * reach);
  }
};

// Each also gives a box that a disc must reach into to meet the shape. It may be infinite or NaN.
Bounds shape_plane(WallShape& shape, Vec2 normal, double dist);
Bounds shape_vertex(WallShape& shape, Vec2 at);
Bounds shape_segment(WallShape& shape, Vec2 from, Vec2 to, double curve_f, double bias);

// A disc here meets the shape only if its radius, plus how far it moves, is at least this. NaN if there is no telling.
double clearance(const WallShape& shape, Vec2 at);

}  // namespace carom::discs
