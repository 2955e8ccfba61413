#include <cmath>
#include <numeric>

#include "core/checksum.h"
#include "discs/tiles/tiles.h"

namespace carom::discs {
namespace {

bool fits(int32_t start, int32_t size, uint32_t count) {
  return size > 0 && size <= kMaxTileSize && count > 0 && start >= -kTilesReach &&
         start + int64_t{size} * count <= kTilesReach;
}

bool is_within(int32_t value, int32_t most) { return value >= 0 && value <= most; }

int32_t to_whole_units(double px) {
  return std::fabs(px * kUnitsPerPx) <= kTilesReach ? static_cast<int32_t>(px * kUnitsPerPx) : INT32_MIN;
}

}  // namespace

Line Line::of(const TileSide& side) {
  const int32_t dx = side.x1 - side.x0;
  const int32_t dy = side.y1 - side.y0;
  const int32_t unit = std::gcd(dx, dy) * (is_forward(side) ? 1 : -1);
  Line line = {{dx / unit, dy / unit}, 0, kind_of(side)};
  line.offset = line.offset_at(side.x0, side.y0);
  return line;
}

std::span<const TileSide> TileView::sides_of(uint32_t tile) const {
  const auto first = std::partition_point(sides_.begin(), sides_.end(), [&](auto& side) { return side.tile < tile; });
  if (first == sides_.end() || first->tile != tile) return {};
  return {first, std::partition_point(first, sides_.end(), [&](auto& side) { return side.tile == tile; })};
}

const char* fault_of(const TileGrid& grid, std::span<const TileSide> sides) {
  if (!fits(grid.x, grid.tile_width, grid.columns) || !fits(grid.y, grid.tile_height, grid.rows))
    return "a map of tiles is empty or out of range";
  if (uint64_t{grid.columns} * grid.rows > kMaxCells) return "a map has more tiles than the limit";
  if (sides.size() > kMaxExposedSides) return "the types of a map's tiles have more sides than the limit";
  uint32_t last_tile = 1;
  for (const TileSide& side : sides) {
    if (side.tile < std::exchange(last_tile, side.tile)) return "the sides of tiles are out of order";
    if (!is_within(side.x0, grid.tile_width) || !is_within(side.x1, grid.tile_width) ||
        !is_within(side.y0, grid.tile_height) || !is_within(side.y1, grid.tile_height) ||
        !is_within(side.thickness, kMaxTileSize) || side.one_way > 1)
      return "a side of a tile is out of range";
  }
  return nullptr;
}

uint32_t count_exposed_sides(const TileView& tiles, CellRange range, uint32_t most) {
  uint32_t count = 0;
  for (int32_t row = range.first[1]; row <= range.last[1]; ++row) {
    for (int32_t column = range.first[0]; column <= range.last[0] && count <= most; ++column) {
      tiles.for_each_side({column, row}, [&](const TileSide&, uint32_t) { ++count; });
    }
  }
  return count;
}

uint32_t hash_cell(uint32_t cell, uint32_t tile) {
  Checksum sum;
  sum.write(uint64_t{cell} << 32 | tile);
  return sum.value();
}

Status check_outlines(uint32_t edges, uint32_t exposed_sides) {
  static_assert(kMaxTileEdges == 1000000 && kMaxExposedSides == 4000000);
  if (exposed_sides > kMaxExposedSides) return Status::refused("exposed tile sides would pass the limit of 4000000");
  return edges > kMaxTileEdges ? Status::refused("tile edges would pass the limit of 1000000") : Status();
}

Status take_stock(StaticGeometry& geometry, TileMap& map, OutlineTracer& tracer) {
  const TileView tiles(geometry, map);
  map.exposed_sides = count_exposed_sides(tiles, tiles.all(), kMaxExposedSides);
  const uint32_t exposed_sides = geometry.exposed_sides + map.exposed_sides;
  map.edge_count = exposed_sides > kMaxExposedSides ? 0 : tracer.trace(tiles).size();
  tracer.release();
  if (const Status status = check_outlines(geometry.edge_count + map.edge_count, exposed_sides); !status.ok())
    return status;

  Checksum sides;
  sides.write_bytes(geometry.sides.data() + map.first_side, map.side_count * sizeof(TileSide));
  map.cell_sum = sides.value();
  for (uint32_t cell = 0; cell < map.cell_count(); ++cell) {
    map.cell_sum += hash_cell(cell, geometry.cells[map.first_cell + cell]);
  }
  geometry.exposed_sides += map.exposed_sides;
  geometry.edge_count += map.edge_count;
  return {};
}

TileGrid grid_of(const Wall& wall) {
  return {to_whole_units(wall.point[0]),
          to_whole_units(wall.point[1]),
          to_whole_units(wall.offset),
          to_whole_units(wall.curve_f),
          wall.v0,
          wall.v1};
}

Wall wall_for(const TileGrid& grid) {
  constexpr double kUnit = 1.0 / kUnitsPerPx;
  return {.point = Vec2{grid.x * kUnit, grid.y * kUnit},
          .offset = grid.tile_width * kUnit,
          .curve_f = grid.tile_height * kUnit,
          .kind = WallKind::kTiles,
          .v0 = grid.columns,
          .v1 = grid.rows};
}

}  // namespace carom::discs
