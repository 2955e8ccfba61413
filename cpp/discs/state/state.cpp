#include "discs/state/state.h"

#include <algorithm>
#include <cstring>

namespace carom::discs {
namespace {

template <class Item, class Keep>
void keep_only(Array<Item>& items, Keep keep) {
  uint32_t kept = 0;
  for (const Item& item : items) {
    if (keep(item)) items[kept++] = item;
  }
  items.resize_for_overwrite(kept);
}

// Moves a run of a shared list down to `end`, which then follows it.
template <class Item>
void move_down(Array<Item>& items, uint32_t& first, uint32_t count, uint32_t& end) {
  if (first != end) std::memmove(items.data() + end, items.data() + first, count * sizeof(Item));
  first = end;
  end += count;
}

template <class Record>
void validate_ids(const Array<Record>& records, uint32_t next_id) {
  uint32_t last = 0;
  for (const Record& record : records) {
    CAROM_ASSERT((record.id & ~kTombstone) > last);
    last = record.id & ~kTombstone;
  }
  CAROM_ASSERT(last < next_id);
}

}  // namespace

std::span<const TileEdge> StaticGeometry::fixed_edges_of(uint32_t wall) const {
  const auto after = [&](uint32_t id) {
    return std::partition_point(fixed_edges.begin(), fixed_edges.end(), [&](auto& edge) { return edge.wall <= id; });
  };
  return {after(wall - 1), after(wall)};
}

uint32_t StaticGeometry::drop_fixed_edges(uint32_t wall) {
  const uint32_t count = fixed_edges.size();
  keep_only(fixed_edges, [&](const TileEdge& edge) { return edge.wall != wall; });
  return count - fixed_edges.size();
}

void StaticGeometry::link_segment(uint32_t slot) {
  Wall& segment = walls[slot];
  for (const uint32_t end : {0U, 1U}) {
    Wall& vertex = walls[find_by_id(walls, end == 0 ? segment.v0 : segment.v1)];
    segment.links[end] = vertex.links[0];
    vertex.links[0] = 2 * slot + end;
  }
}

void StaticGeometry::link_all_segments() {
  for (Wall& wall : walls) wall.links[0] = wall.links[1] = kNotFound;
  for (uint32_t slot = 0; slot < walls.size(); ++slot) {
    if (walls[slot].kind == WallKind::kSegment) link_segment(slot);
  }
}

void compact_discs(State& state) {
  const Disc* const discs = state.discs.data();
  const uint32_t count = state.discs.size();
  uint32_t kept = 0;
  for (uint32_t first = 0; first < count;) {
    uint32_t end = first;
    while (end < count && !is_tombstone(discs[end].id)) ++end;
    if (kept != first) {
      std::memmove(state.discs.data() + kept, discs + first, (end - first) * sizeof(Disc));
      std::memmove(state.positions.data() + kept, state.positions.data() + first, (end - first) * sizeof(Vec2));
    }
    kept += end - first;
    first = end + 1;
  }
  state.discs.resize_for_overwrite(kept);
  state.positions.resize_for_overwrite(kept);
}

bool compact_joints(State& state) {
  Array<Joint>& joints = state.geometry.joints;
  uint32_t kept = 0;
  bool changed = false;
  for (Joint joint : joints) {
    const uint32_t index0 = find_by_id(state.discs, joint.d0);
    const uint32_t index1 = find_by_id(state.discs, joint.d1);
    changed |= is_tombstone(joint.id) || index0 != joint.index0 || index1 != joint.index1;
    if (is_tombstone(joint.id) || index0 == kNotFound || index1 == kNotFound) continue;
    joint.index0 = index0;
    joint.index1 = index1;
    joints[kept++] = joint;
  }
  joints.resize_for_overwrite(kept);
  return changed;
}

bool compact_walls(StaticGeometry& geometry) {
  keep_only(geometry.walls, [](const Wall& wall) { return !is_tombstone(wall.id); });
  geometry.link_all_segments();

  const uint32_t maps = geometry.maps.size();
  keep_only(geometry.maps, [](const TileMap& map) { return !is_tombstone(map.id); });
  if (geometry.maps.size() == maps) return false;
  uint32_t cells = 0;
  uint32_t sides = 0;
  for (TileMap& map : geometry.maps) {
    move_down(geometry.cells, map.first_cell, map.cell_count(), cells);
    move_down(geometry.sides, map.first_side, map.side_count, sides);
  }
  geometry.cells.resize_for_overwrite(cells);
  geometry.chunk_versions.resize(cells / kCellsPerChunk + 1);
  geometry.sides.resize_for_overwrite(sides);
  return true;
}

void validate(const State& state, const Activity& activity) {
  const StaticGeometry& geometry = state.geometry;
  const uint32_t count = state.discs.size();
  CAROM_ASSERT(state.positions.size() == count);
  validate_ids(state.discs, state.next_id);
  validate_ids(geometry.walls, state.next_id);
  validate_ids(geometry.joints, state.next_id);
  validate_ids(geometry.maps, state.next_id);
  for (const Disc& disc : state.discs) CAROM_ASSERT(!is_tombstone(disc.id));
  for (const Joint& joint : geometry.joints) {
    CAROM_ASSERT(state.discs[joint.index0].id == joint.d0 && state.discs[joint.index1].id == joint.d1);
  }

  uint32_t unlinked_ends = 0;
  for (const Wall& wall : geometry.walls) {
    if (is_tombstone(wall.id)) continue;
    if (wall.kind == WallKind::kSegment) unlinked_ends += 2;
    if (wall.kind != WallKind::kVertex) continue;
    geometry.for_each_segment_at(wall, [&](uint32_t slot) {
      CAROM_ASSERT(geometry.walls[slot].v0 == wall.id || geometry.walls[slot].v1 == wall.id);
      --unlinked_ends;
    });
  }
  CAROM_ASSERT(unlinked_ends == 0);

  uint32_t edges = geometry.fixed_edges.size();
  for (const TileMap& map : geometry.maps) edges += is_tombstone(map.id) ? 0 : map.edge_count;
  CAROM_ASSERT(edges == geometry.edge_count);

  CAROM_ASSERT(activity.awake.word_count() == DiscSet::words_for(count));
  activity.awake.for_each([&](uint32_t disc) { CAROM_ASSERT(disc < count); });
  activity.changed.for_each([&](uint32_t disc) { CAROM_ASSERT(activity.awake.has(disc)); });
}

}  // namespace carom::discs
