#pragma once

// What a world of discs stores, and what the stages of a step tell each other.

#include <cstdint>
#include <span>

#include "core/array.h"
#include "discs/state/activity.h"
#include "discs/state/records.h"

namespace carom::discs {

// A checkpoint copies cells in chunks, and only those that have changed.
constexpr uint32_t kCellsPerChunk = 1024;

// Equal versions of a part of one world are equal, which spares a checkpoint the copy. A version is never used twice.
struct GeometryVersions {
  uint64_t all = 1;
  uint64_t walls = 1;
  uint64_t joints = 1;
  // Which maps there are, and their cells.
  uint64_t maps = 1;
  uint64_t cells = 1;
};

// What a step reads and never writes.
struct StaticGeometry {
  GeometryVersions versions;
  Array<Wall> walls;
  Array<Joint> joints;

  Array<TileMap> maps;
  Array<uint32_t> cells;
  Array<uint64_t> chunk_versions;
  Array<TileSide> sides;
  // The outlines of tiles from a snapshot of version 1, which has no cells. In the order of their walls.
  Array<TileEdge> fixed_edges;
  // Over all maps, with the fixed edges.
  uint32_t edge_count = 0;
  uint32_t exposed_sides = 0;
  // 1 once a tile was set or a vertex moved. Until then the checksum takes in outlines, as replays of every release
  // expect; from then on the sums of cells, which cost nothing to keep.
  uint32_t sums_cells = 0;

  // Calls `visit` with the slot of each live segment at a vertex.
  template <class Visit>
  void for_each_segment_at(const Wall& vertex, Visit visit) const {
    for (uint32_t link = vertex.links[0]; link != kNotFound; link = walls[link / 2].links[link % 2]) {
      if (!is_tombstone(walls[link / 2].id)) visit(link / 2);
    }
  }
  [[nodiscard]] std::span<const TileEdge> fixed_edges_of(uint32_t wall) const;
  // Returns how many they were.
  uint32_t drop_fixed_edges(uint32_t wall);
  // Puts a segment into the chains of its vertexes.
  void link_segment(uint32_t slot);
  void link_all_segments();
};

// All that decides how a world goes on. Every list is in the order of its ids.
struct State {
  double tick = 0;
  uint32_t next_id = 1;
  uint32_t continuous = 0;
  // Changes with the list of discs, and with the radius or flags of any.
  uint64_t shape_version = 1;
  Array<Vec2> positions;
  Array<Disc> discs;
  StaticGeometry geometry;
  // The contacts of the last few steps, in order, while their starts are recorded. They decide events and no motion, so
  // the checksum leaves them out.
  Array<Touch> touches;
};

// Compaction drops tombstones, and keeps the order.
void compact_discs(State& state);
// After the discs. Returns whether any joint was changed or dropped.
bool compact_joints(State& state);
// Returns whether any map was dropped.
bool compact_walls(StaticGeometry& geometry);

// Asserts what every stage may count on. Tombstones of discs and joints must be gone.
void validate(const State& state, const Activity& activity);

}  // namespace carom::discs
