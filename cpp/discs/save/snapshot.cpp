#include <algorithm>
#include <cmath>

#include "discs/save/save.h"
#include "discs/simulation.h"

namespace carom::discs {
namespace {

// The first members of State.
constexpr RecordFormat kWorldFormat = {1, 2, 0};

template <class Out>
void write_discs(Out& out, const State& state) {
  write_records(out, &state, 1, kWorldFormat);
  write_list(out, state.positions, kPointFormat);
  write_list(out, state.discs);
}

template <class Record>
bool ids_ascend(const Array<Record>& records, uint32_t next_id) {
  uint32_t last = 0;
  for (const Record& record : records) {
    if (record.id <= last) return false;
    last = record.id;
  }
  return last < next_id;
}

bool is_wall(const Array<Wall>& walls, uint32_t id, WallKind kind) {
  const uint32_t index = find_by_id(walls, id);
  return index != kNotFound && walls[index].kind == kind;
}

void check_walls(ByteReader& in, const State& state) {
  const Array<Wall>& walls = state.geometry.walls;
  for (const Wall& wall : walls) {
    in.require(wall.kind <= WallKind::kTiles && wall.visible <= 1, "a wall is of no known kind");
    in.require(find_by_id(state.discs, wall.id) == kNotFound, "two things fraction an id");
    if (wall.kind != WallKind::kSegment) continue;
    in.require(is_wall(walls, wall.v0, WallKind::kVertex) && is_wall(walls, wall.v1, WallKind::kVertex),
               "a segment lacks a vertex");
  }
  uint32_t last_wall = 0;
  for (const TileEdge& edge : state.geometry.fixed_edges) {
    in.require(is_wall(walls, edge.wall, WallKind::kTiles), "an edge belongs to no tiles");
    in.require(std::exchange(last_wall, edge.wall) <= edge.wall, "its ids are out of order");
  }
}

void link_joints(ByteReader& in, State& state) {
  for (Joint& joint : state.geometry.joints) {
    joint.index0 = find_by_id(state.discs, joint.d0);
    joint.index1 = find_by_id(state.discs, joint.d1);
    in.require(joint.index0 != kNotFound && joint.index1 != kNotFound, "a joint lacks a disc");
    in.require(
        find_by_id(state.discs, joint.id) == kNotFound && find_by_id(state.geometry.walls, joint.id) == kNotFound,
        "two things fraction an id");
  }
}

}  // namespace

// Version 1 ends after the joints.
void Simulation::write(ByteWriter& out) {
  compact(true);
  write_discs(out, state_);
  write_list(out, state_.geometry.walls);
  write_list(out, state_.geometry.fixed_edges);
  write_list(out, state_.geometry.joints);
  write_tile_maps(out, state_.geometry);
  write_list(out, state_.touches);
}

void Simulation::write(Checksum& out) {
  compact(true);
  const StaticGeometry& geometry = state_.geometry;
  if (summed_.all != geometry.versions.all) sum_geometry();
  write_discs(out, state_);
  out.write(geometry_sum_);
}

void Simulation::sum_geometry() {
  const StaticGeometry& geometry = state_.geometry;
  if (summed_.walls != geometry.versions.walls) {
    Checksum sum;
    write_list(sum, geometry.walls);
    if (geometry.sums_cells != 0) {
      write_list(sum, geometry.fixed_edges);
    } else {
      sum.write(geometry.edge_count);
      for (const Wall& wall : geometry.walls) {
        if (wall.kind != WallKind::kTiles) continue;
        for_each_edge(wall.id, [&](const TileEdge& edge) { write_records(sum, &edge, 1, kFormatOf<TileEdge>); });
      }
    }
    walls_sum_ = sum;
  }
  Checksum sum = walls_sum_;
  write_list(sum, geometry.joints);
  for (const TileMap& map : geometry.maps) {
    if (geometry.sums_cells != 0) sum.write(map.cell_sum);
  }
  geometry_sum_ = sum.value();
  summed_ = geometry.versions;
}

// Any double may stand anywhere: play itself leads to infinities and NaN, so every stage copes with them.
void Simulation::read(ByteReader& in, uint32_t version, State& state) {
  in.read_bytes(&state.tick, sizeof state.tick);
  state.next_id = in.read<uint32_t>();
  state.continuous = in.read<uint32_t>();
  read_list(in, state.positions, kMaxDiscs, kPointFormat);
  read_list(in, state.discs, kMaxDiscs);
  read_list(in, state.geometry.walls, kMaxWalls);
  read_list(in, state.geometry.fixed_edges, kMaxWalls);
  read_list(in, state.geometry.joints, kMaxJoints);

  in.require(state.tick >= 0 && state.tick <= 0x1p53 && state.tick == std::floor(state.tick), "its tick is no count");
  in.require(state.continuous <= 1, "it has an unknown option");
  in.require(state.positions.size() == state.discs.size(), "its discs and positions differ in number");
  const bool ordered = state.next_id < kTombstone && ids_ascend(state.discs, state.next_id) &&
                       ids_ascend(state.geometry.walls, state.next_id) &&
                       ids_ascend(state.geometry.joints, state.next_id);
  if (!in.require(ordered, "its ids are out of order")) return;
  check_walls(in, state);
  link_joints(in, state);
  if (!in.ok()) return;
  state.geometry.link_all_segments();
  state.geometry.edge_count = state.geometry.fixed_edges.size();
  if (version == 1) return;

  read_tile_maps(in, state.geometry, tracer_);
  read_list(in, state.touches, UINT32_MAX);
  in.require(std::is_sorted(state.touches.begin(), state.touches.end()), "its contacts are out of order");
}

void Simulation::adopt(State& state) {
  resize_activity(state.discs.size());
  state_ = std::move(state);
  has_tombstones_ = false;
  dead_wall_weight_ = 0;
  note_new_shapes();
  const uint64_t version = ++last_version_;
  state_.geometry.versions = {version, version, version, version, version};
  walls_.index().note_everything();
  queries_.grid().note_all_moved();
  wake_all();
}

}  // namespace carom::discs
