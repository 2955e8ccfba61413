#include <algorithm>

#include "core/copy_list.h"
#include "discs/save/save.h"
#include "discs/simulation.h"

namespace carom::discs {
namespace {

// Calls `visit` with the first and the end of each chunk of cells that differs. Both have the same maps.
template <class Visit>
void for_each_changed_chunk(StaticGeometry& to, const StaticGeometry& from, Visit visit) {
  const uint32_t cells = from.maps.empty() ? 0 : from.maps.back().first_cell + from.maps.back().cell_count();
  for (uint32_t first = 0; first < cells; first += kCellsPerChunk) {
    uint64_t& version = to.chunk_versions[first / kCellsPerChunk];
    if (version == from.chunk_versions[first / kCellsPerChunk]) continue;
    version = UINT64_MAX;
    visit(first, std::min(first + kCellsPerChunk, cells));
    version = from.chunk_versions[first / kCellsPerChunk];
  }
}

// A part has no version while it is half copied, in case memory runs out.
template <class Copy>
void copy_part(uint64_t& version, uint64_t wanted, Copy copy) {
  if (std::exchange(version, 0) != wanted) copy();
  version = wanted;
}

void copy_geometry(StaticGeometry& to, const StaticGeometry& from) {
  to.versions.all = 0;
  copy_part(to.versions.walls, from.versions.walls, [&] { to.walls.assign(from.walls); });
  copy_part(to.versions.joints, from.versions.joints, [&] { to.joints.assign(from.joints); });
  copy_part(to.versions.maps, from.versions.maps, [&] {
    to.maps.assign(from.maps);
    to.cells.assign(from.cells);
    to.chunk_versions.assign(from.chunk_versions);
    to.sides.assign(from.sides);
    to.fixed_edges.assign(from.fixed_edges);
  });
  copy_part(to.versions.cells, from.versions.cells, [&] {
    to.maps.assign(from.maps);
    for_each_changed_chunk(to, from, [&](uint32_t first, uint32_t end) {
      std::copy(from.cells.data() + first, from.cells.data() + end, to.cells.data() + first);
    });
  });
  to.edge_count = from.edge_count;
  to.exposed_sides = from.exposed_sides;
  to.sums_cells = from.sums_cells;
  to.versions.all = from.versions.all;
}

void copy_discs(State& to, const State& from) {
  copy_list(to.touches, from.touches);
  if (to.shape_version != from.shape_version) {
    to.positions.reserve(from.positions.size());
    to.discs.reserve(from.discs.size());
  }
  to.tick = from.tick;
  to.next_id = from.next_id;
  to.continuous = from.continuous;
  to.shape_version = from.shape_version;
  copy_list(to.positions, from.positions);
  copy_list(to.discs, from.discs);
}

// Tells the index of each wall that is in only one of the lists, or differs between them.
void note_changed_walls(const StaticGeometry& now, const StaticGeometry& saved, WallIndex& index) {
  const Wall* own = now.walls.begin();
  const auto note_own_before = [&](uint32_t id) {
    for (; own != now.walls.end() && (own->id & ~kTombstone) < id; ++own) index.note_wall(own->id & ~kTombstone);
  };
  for (const Wall& wall : saved.walls) {
    note_own_before(wall.id);
    if (own != now.walls.end() && have_same_bits(*own, wall)) {
      ++own;
      continue;
    }
    index.note_wall(wall.id);
    if (wall.kind != WallKind::kVertex) continue;
    saved.for_each_segment_at(wall, [&](uint32_t segment) { index.note_wall(saved.walls[segment].id); });
  }
  note_own_before(kTombstone);
}

}  // namespace

void Simulation::save(State& checkpoint) {
  compact(true);
  if (checkpoint.geometry.versions.all != state_.geometry.versions.all)
    copy_geometry(checkpoint.geometry, state_.geometry);
  copy_discs(checkpoint, state_);
}

void Simulation::rewind(const State& checkpoint) {
  if (checkpoint.geometry.versions.all != state_.geometry.versions.all) rewind_geometry(checkpoint.geometry);
  if (checkpoint.shape_version != state_.shape_version) {
    resize_activity(checkpoint.discs.size());
    walls_.forget_all();
  }
  copy_discs(state_, checkpoint);
  has_tombstones_ = false;
  dead_wall_weight_ = 0;
  queries_.grid().note_all_moved();
  wake_all();
}

// The index takes in the way back as edits, so a rollback over a dug tile costs that tile.
void Simulation::rewind_geometry(const StaticGeometry& saved) {
  StaticGeometry& geometry = state_.geometry;
  WallIndex& index = walls_.index();
  if (std::exchange(geometry.versions.all, 0) == 0 || geometry.versions.maps != saved.versions.maps) {
    index.note_everything();
  }
  if (!index.is_stale() && geometry.versions.walls != saved.versions.walls) note_changed_walls(geometry, saved, index);
  if (!index.is_stale() && geometry.versions.cells != saved.versions.cells) rewind_cells(saved);
  copy_geometry(geometry, saved);
}

void Simulation::rewind_cells(const StaticGeometry& saved) {
  StaticGeometry& geometry = state_.geometry;
  geometry.versions.cells = 0;
  const TileMap* map = geometry.maps.begin();
  for_each_changed_chunk(geometry, saved, [&](uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; ++index) {
      if (geometry.cells[index] != saved.cells[index] && !walls_.index().is_stale()) {
        while (index >= map->first_cell + map->cell_count()) ++map;
        const uint32_t within = index - map->first_cell;
        const Cell cell = {static_cast<int32_t>(within % map->grid.columns),
                           static_cast<int32_t>(within / map->grid.columns)};
        walls_.index().note_outline(map->id, tracer_.retrace({geometry, *map}, cell, saved.cells[index]));
      }
      geometry.cells[index] = saved.cells[index];
    }
  });
}

}  // namespace carom::discs
