#pragma once

// What the calls of disc_world.h take and give. Units are px and px per step, y down. The names and the defaults are
// those of docs/discs.md.

#include <cstdint>
#include <limits>
#include <span>

namespace carom::discs {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

constexpr uint32_t kMaxDiscs = 1'000'000;
constexpr uint32_t kMaxWalls = 1'000'000;
constexpr uint32_t kMaxJoints = 1'000'000;
constexpr uint32_t kMaxId = INT32_MAX - 1;
// Of one map.
constexpr uint32_t kMaxCells = 1 << 26;
// Of all maps together: the edges of their outlines, and the sides of tiles that those are joined from.
constexpr uint32_t kMaxTileEdges = 1'000'000;
constexpr uint32_t kMaxExposedSides = 4'000'000;

// All kinds are numbered from one count, which starts at 1, so an id that is 0 or stale names nothing.
enum class DiscId : uint32_t {};
enum class WallId : uint32_t {};
enum class JointId : uint32_t {};

struct Point {
  double x = 0;
  double y = 0;
};

namespace flag {
constexpr uint32_t kBall = 1;
constexpr uint32_t kRed = 2;
constexpr uint32_t kBlue = 4;
constexpr uint32_t kRedKickOff = 8;
constexpr uint32_t kBlueKickOff = 16;
constexpr uint32_t kWall = 32;
constexpr uint32_t kAll = 63;
constexpr uint32_t kKick = 64;
constexpr uint32_t kScore = 128;
}  // namespace flag

// What a thing is, and what it collides with.
struct Filter {
  uint32_t group = flag::kAll;
  uint32_t mask = flag::kAll;
};

inline bool can_collide(Filter a, Filter b) { return (a.group & b.mask) != 0 && (b.group & a.mask) != 0; }

struct DiscOptions {
  Point position{};
  Point velocity{};
  Point gravity{};
  double damping = 0.99;
  double radius = 10;
  double inv_mass = 1;
  double b_coef = 0.5;
  Filter filter{};
  uint32_t color = 0xffffff;
};

struct Surface {
  double b_coef = 1;
  Filter filter{flag::kWall, flag::kAll};
};

struct VertexOptions {
  Point position{};
  Surface surface{};
};

struct PlaneOptions {
  // Toward the free side, of any length. With a length of 0 the plane stops nothing.
  Point normal{};
  double dist = 0;
  Surface surface{};
};

struct SegmentOptions {
  WallId v0{};
  WallId v1{};
  // The cotangent of half the arc. There is no option in degrees, since the last bit of `tan` differs between systems.
  double curve_f = kInfinity;
  double bias = 0;
  Surface surface{};
  // Only kept, for a host that draws: the degrees that `curve_f` was made from, and how it looks.
  double curve = 0;
  uint32_t color = 0;
  bool visible = true;
};

struct JointOptions {
  DiscId d0{};
  DiscId d1{};
  // Whether both lengths are the discs' distance now, in place of those below.
  bool keeps_distance = true;
  double min_length = 0;
  double max_length = 0;
  // A spring if this is finite.
  double strength = kInfinity;
  uint32_t color = 0;
};

// Tiles are measured in whole units, so that sides which are flush are equal.
constexpr int32_t kUnitsPerPx = 256;
constexpr int32_t kMaxTileSize = 1'000'000 * kUnitsPerPx;
constexpr int32_t kTilesReach = 4'000'000 * kUnitsPerPx;

// One side of the shape of a tile, from the cell's top left corner and within the cell, clockwise around the solid.
struct TileSide {
  uint32_t tile = 0;
  int32_t x0 = 0;
  int32_t y0 = 0;
  int32_t x1 = 0;
  int32_t y1 = 0;
  // Of the solid behind it. A disc whose centre is less than half of this deep is pushed out. With 0 it has two sides.
  int32_t thickness = 0;
  // 1 if it stops only a disc that moves toward it.
  uint32_t one_way = 0;
};

struct TileGrid {
  int32_t x = 0;
  int32_t y = 0;
  int32_t tile_width = 0;
  int32_t tile_height = 0;
  uint32_t columns = 0;
  uint32_t rows = 0;
};

struct TilesOptions {
  TileGrid grid{};
  // Row by row, or none. 0 is empty, and a tile that has no `sides` is a solid block.
  std::span<const uint32_t> tiles{};
  // In the order of their tiles. One side of no length makes a tile hollow.
  std::span<const TileSide> sides{};
  Surface surface{};
};

// A cell of a map of tiles. For any other wall, and for a disc, both are -1.
struct Cell {
  int32_t column = -1;
  int32_t row = -1;
};

enum class Recording : uint32_t { kNothing, kContacts, kContactsAndStarts };

// A disc met a later disc, or a wall.
struct Contact {
  // From `other` toward `disc`.
  Point normal;
  // How fast they were closing, or 0.
  double speed;
  DiscId disc;
  // A DiscId or a WallId.
  uint32_t other;
  // The flags that each had.
  uint32_t disc_group;
  uint32_t other_group;
  Cell cell{};
  // Tells a map's corners, and its edges that face different ways, apart. Otherwise 0.
  uint32_t feature = 0;
  // With kContactsAndStarts: 1 unless one of the last four steps had this contact too.
  uint32_t starts = 0;
};

// A query finds what a disc with this filter would collide with.
struct QueryOptions {
  Filter filter{UINT32_MAX, UINT32_MAX};
  // A DiscId or a WallId.
  uint32_t ignored = 0;
};

// All that is within `margin` of a box: a point, a box, a circle or a rounded box.
struct Area {
  Point low{};
  Point high{};
  double margin = 0;
};

// A ray, or with a radius a circle, that moves.
struct Cast {
  Point from{};
  Point move{};
  double radius = 0;
};

// The first thing in the way. Of several at one distance, the oldest counts.
struct Hit {
  // Away from what was hit.
  Point normal{};
  // Of the move. 0 if it starts inside.
  double fraction = 0;
  // A DiscId or a WallId, or 0 if nothing was hit.
  uint32_t other = 0;
  // A disc's place in the list, or UINT32_MAX for a wall.
  uint32_t slot = UINT32_MAX;
  Cell cell{};
};

}  // namespace carom::discs
