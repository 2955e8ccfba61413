#include <algorithm>

#include "discs/simulation.h"

namespace carom::discs {
namespace {

// Compacting so many cells takes about as long as one wall.
constexpr uint32_t kCellsPerWall = 64;

// Takes back the runs of a map that was not added after all, even if memory runs out.
void drop_loose_runs(StaticGeometry& geometry) {
  const TileMap last = geometry.maps.empty() ? TileMap{} : geometry.maps.back();
  geometry.cells.resize_for_overwrite(last.first_cell + last.cell_count());
  geometry.sides.resize_for_overwrite(last.first_side + last.side_count);
}

}  // namespace

Wall& Simulation::add_wall(const Wall& wall) {
  StaticGeometry& geometry = state_.geometry;
  Wall& added = geometry.walls.push(wall);
  added.id = take_id();
  if (added.kind == WallKind::kSegment) geometry.link_segment(geometry.walls.size() - 1);
  return edit_wall(geometry.walls.size() - 1);
}

Status Simulation::add_tiles(const TilesOptions& options) {
  StaticGeometry& geometry = state_.geometry;
  drop_loose_runs(geometry);
  TileMap map = {state_.next_id, options.grid, geometry.cells.size(), geometry.sides.size(),
                 static_cast<uint32_t>(options.sides.size())};
  geometry.walls.reserve(geometry.walls.size() + 1);
  geometry.maps.reserve(geometry.maps.size() + 1);
  geometry.sides.resize(size_t{map.first_side} + map.side_count);
  geometry.cells.resize(size_t{map.first_cell} + map.cell_count());
  geometry.chunk_versions.resize(geometry.cells.size() / kCellsPerChunk + 1);
  std::copy(options.sides.begin(), options.sides.end(), geometry.sides.data() + map.first_side);
  std::copy(options.tiles.begin(), options.tiles.end(), geometry.cells.data() + map.first_cell);
  if (const Status status = take_stock(geometry, map, tracer_); !status.ok()) {
    drop_loose_runs(geometry);
    return status;
  }

  Wall wall = wall_for(map.grid);
  wall.b_coef = options.surface.b_coef;
  wall.filter = options.surface.filter;
  add_wall(wall);
  geometry.maps.push(map);
  renew(geometry.versions.maps);
  return {};
}

Wall& Simulation::edit_wall(uint32_t slot) {
  Wall& wall = state_.geometry.walls[slot];
  renew(state_.geometry.versions.walls);
  walls_.index().note_wall(wall.id);
  return wall;
}

void Simulation::move_vertex(uint32_t slot, Vec2 to) {
  Wall& vertex = edit_wall(slot);
  vertex.point = to;
  state_.geometry.for_each_segment_at(vertex, [&](uint32_t segment) { edit_wall(segment); });
  state_.geometry.sums_cells = 1;
}

Status Simulation::set_tile(uint32_t map_slot, Cell cell, uint32_t tile) {
  StaticGeometry& geometry = state_.geometry;
  TileMap& map = geometry.maps[map_slot];
  const TileView tiles(geometry, map);
  const uint32_t old_tile = tiles.tile_at(cell);
  if (tile == old_tile) return {};
  const OutlineChange& change = tracer_.retrace(tiles, cell, tile);
  const uint32_t edges = geometry.edge_count + change.more_edges;
  const uint32_t exposed_sides = geometry.exposed_sides + change.more_exposed_sides;
  if (const Status status = check_outlines(edges, exposed_sides); !status.ok()) return status;
  walls_.index().note_outline(map.id, change);

  const uint32_t index = tiles.index_of(cell);
  geometry.cells[map.first_cell + index] = tile;
  geometry.edge_count = edges;
  geometry.exposed_sides = exposed_sides;
  map.edge_count += change.more_edges;
  map.exposed_sides += change.more_exposed_sides;
  map.cell_sum += hash_cell(index, tile) - hash_cell(index, old_tile);
  if (std::exchange(geometry.sums_cells, 1) == 0) renew(geometry.versions.walls);
  renew(geometry.versions.cells);
  geometry.chunk_versions[(map.first_cell + index) / kCellsPerChunk] = geometry.versions.cells;
  return {};
}

void Simulation::remove_wall(uint32_t slot) {
  StaticGeometry& geometry = state_.geometry;
  Wall& wall = edit_wall(slot);
  if (wall.kind == WallKind::kVertex) {
    geometry.for_each_segment_at(wall, [&](uint32_t segment) { bury_wall(edit_wall(segment)); });
  } else if (wall.kind == WallKind::kTiles) {
    if (const uint32_t map_slot = find_by_id(geometry.maps, wall.id); map_slot != kNotFound) {
      TileMap& map = geometry.maps[map_slot];
      map.id |= kTombstone;
      geometry.edge_count -= map.edge_count;
      geometry.exposed_sides -= map.exposed_sides;
      dead_wall_weight_ += map.cell_count() / kCellsPerWall;
    }
    geometry.edge_count -= geometry.drop_fixed_edges(wall.id);
    renew(geometry.versions.maps);
  }
  bury_wall(wall);
}

void Simulation::bury_wall(Wall& wall) {
  wall.id |= kTombstone;
  ++dead_wall_weight_;
}

// Waiting until they are a quarter of all makes each removal cost the same, however many walls there are.
bool Simulation::compact_walls_if(bool even_few) {
  StaticGeometry& geometry = state_.geometry;
  if (!even_few && 4 * dead_wall_weight_ < geometry.walls.size() + geometry.cells.size() / kCellsPerWall) return false;
  if (compact_walls(geometry)) renew(geometry.versions.maps);
  renew(geometry.versions.walls);
  dead_wall_weight_ = 0;
  return true;
}

}  // namespace carom::discs
