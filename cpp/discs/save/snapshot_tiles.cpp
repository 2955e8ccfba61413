#include <algorithm>

#include "discs/save/save.h"

namespace carom::discs {
namespace {

void read_cells(ByteReader& in, uint32_t* cell, const uint32_t* end) {
  while (cell != end) {
    const auto tile = in.read<uint32_t>();
    const auto count = in.read<uint32_t>();
    if (!in.require(count != 0 && count <= static_cast<uint32_t>(end - cell), "a map has the wrong number of tiles"))
      return;
    cell = std::fill_n(cell, count, tile);
  }
}

void read_map(ByteReader& in, StaticGeometry& geometry, OutlineTracer& tracer) {
  TileMap map = {.id = in.read<uint32_t>(), .first_cell = geometry.cells.size(), .first_side = geometry.sides.size()};
  const uint32_t wall = find_by_id(geometry.walls, map.id);
  const bool is_new = geometry.maps.empty() || geometry.maps.back().id < map.id;
  if (!in.require(is_new && wall != kNotFound && !is_tombstone(map.id) &&
                      geometry.walls[wall].kind == WallKind::kTiles && geometry.fixed_edges_of(map.id).empty(),
                  "a map belongs to no tiles"))
    return;
  map.grid = grid_of(geometry.walls[wall]);
  map.side_count = in.read_count(kMaxExposedSides, sizeof(TileSide));
  geometry.sides.resize_for_overwrite(size_t{map.first_side} + map.side_count);
  TileSide* const sides = geometry.sides.data() + map.first_side;
  in.read_bytes(sides, map.side_count * sizeof(TileSide));
  const char* const fault = fault_of(map.grid, {sides, map.side_count});
  if (!in.require(fault == nullptr, fault)) return;

  geometry.cells.resize_for_overwrite(size_t{map.first_cell} + map.cell_count());
  read_cells(in, geometry.cells.data() + map.first_cell, geometry.cells.end());
  if (!in.ok()) return;
  const Status status = take_stock(geometry, map, tracer);
  in.require(status.ok(), status.reason());
  geometry.maps.push(map);
}

}  // namespace

void write_tile_maps(ByteWriter& out, const StaticGeometry& geometry) {
  out.write(geometry.sums_cells);
  out.write(geometry.maps.size());
  for (const TileMap& map : geometry.maps) {
    out.write(map.id);
    out.write(map.side_count);
    out.write_bytes(geometry.sides.data() + map.first_side, map.side_count * sizeof(TileSide));
    const uint32_t* run = geometry.cells.data() + map.first_cell;
    for (const uint32_t* const end = run + map.cell_count(); run != end;) {
      const uint32_t* const next = std::find_if(run, end, [&](uint32_t tile) { return tile != *run; });
      out.write(*run);
      out.write(static_cast<uint32_t>(next - run));
      run = next;
    }
  }
}

void read_tile_maps(ByteReader& in, StaticGeometry& geometry, OutlineTracer& tracer) {
  geometry.sums_cells = in.read<uint32_t>();
  in.require(geometry.sums_cells <= 1, "it has an unknown option");
  for (uint32_t left = in.read_count(kMaxWalls, 4 * sizeof(uint32_t)); left != 0 && in.ok(); --left) {
    read_map(in, geometry, tracer);
  }
  if (!geometry.maps.empty()) geometry.chunk_versions.resize(geometry.cells.size() / kCellsPerChunk + 1);
}

}  // namespace carom::discs
