#pragma once

#include <cstdint>
#include <span>

#include "core/bytes.h"
#include "core/checksum.h"
#include "discs/contacts/contacts.h"
#include "discs/continuous/continuous.h"
#include "discs/pairs/pairs.h"
#include "discs/queries/queries.h"
#include "discs/state/state.h"
#include "discs/tiles/tiles.h"
#include "discs/walls/walls.h"

namespace carom::discs {

// A world's state, its stages, and what keeps their caches true. It names things by slot and trusts its caller: the
// checks are in api/.
//
// A removal leaves a tombstone. `compact` then changes slots, and `step`, `save` and `write` begin with it.
class Simulation {
 public:
  // step.cpp
  void step();
  // Counts a step in which nothing moves.
  void skip_step();

  // edits.cpp. Each `add` gives the thing its id and puts it last.
  Disc& add_disc(Vec2 at, const Disc& disc);
  Joint& add_joint(const Joint& joint);
  // After this, adding so many discs cannot run out of memory.
  void reserve_discs(uint32_t more);
  // For something that the world does not hold, such as a player.
  uint32_t take_id() { return state_.next_id++; }
  void set_next_id(uint32_t id) { state_.next_id = id; }
  // A disc takes its joints with it.
  void remove_disc(uint32_t slot);
  void remove_joint(uint32_t slot);
  // The tombstones of walls stay until they are many, unless `all_walls`. Returns whether they went.
  bool compact(bool all_walls = false) {
    return (has_tombstones_ || dead_wall_weight_ != 0) && drop_tombstones(all_walls);
  }

  [[nodiscard]] const State& state() const { return state_; }
  // Whoever writes to a disc must then call `wake`; `note_moved` too if its place changed; `reshape` does for all.
  Vec2& position(uint32_t slot) { return state_.positions[slot]; }
  Disc& disc(uint32_t slot) { return state_.discs[slot]; }
  void wake(uint32_t slot) { activity_.awake.add(slot); }
  bool note_moved(uint32_t slot) { return queries_.grid().note_moved(slot); }
  void reshape(uint32_t slot);
  void set_continuous(bool continuous) { state_.continuous = continuous ? 1 : 0; }

  // wall_edits.cpp
  Wall& add_wall(const Wall& wall);
  // Refuses an outline that would pass a limit.
  Status add_tiles(const TilesOptions& options);
  // A vertex takes its segments with it.
  void remove_wall(uint32_t slot);
  // For its flags and bCoef.
  Wall& edit_wall(uint32_t slot);
  void move_vertex(uint32_t slot, Vec2 to);
  Status set_tile(uint32_t map, Cell cell, uint32_t tile);

  std::span<const uint32_t> overlapping(const Area& area, const QueryOptions& options) {
    return queries_.overlapping(state_, area, options);
  }
  uint32_t nearest(Vec2 to, double reach, const QueryOptions& options) {
    return queries_.nearest(state_, to, reach, options);
  }
  const Hit& cast(const Cast& cast, const QueryOptions& options) {
    return queries_.cast(state_, wall_index(), cast, options);
  }
  const WallIndex& wall_index() {
    walls_.index().update(state_.geometry);
    return walls_.index();
  }
  // Calls `visit` with each edge of a wall of the kind kTiles.
  template <class Visit>
  void for_each_edge(uint32_t id, Visit visit) {
    const StaticGeometry& geometry = state_.geometry;
    for (const TileEdge& edge : geometry.fixed_edges_of(id)) visit(edge);
    const uint32_t map = find_by_id(geometry.maps, id);
    if (map == kNotFound) return;
    for (const OutlineEdge& edge : tracer_.trace({geometry, geometry.maps[map]})) visit(edge.in_px(id));
    tracer_.release();
  }

  void record(Recording recording);
  // Its contacts are those of the last step, in order.
  Activity& activity() { return activity_; }

  // save/. A checkpoint belongs to the world that saved it.
  void save(State& checkpoint);
  void rewind(const State& checkpoint);
  void write(ByteWriter& out);
  void write(Checksum& out);
  // Whatever it accepts is safe to step. It changes nothing but `state`.
  void read(ByteReader& in, uint32_t version, State& state);
  // Swaps with a state that was read.
  void adopt(State& state);

 private:
  void run_stages();
  void validate() const;

  bool drop_tombstones(bool all_walls);
  void compact_discs_and_joints();
  bool compact_walls_if(bool even_few);
  void bury_wall(Wall& wall);
  void rewind_geometry(const StaticGeometry& saved);
  void rewind_cells(const StaticGeometry& saved);
  void sum_geometry();

  void resize_activity(uint32_t discs);
  void wake_all() { activity_.awake.fill(state_.discs.size()); }
  void note_new_shapes() { state_.shape_version = ++last_version_; }
  void renew(uint64_t& part) { part = state_.geometry.versions.all = ++last_version_; }

  State state_;
  Activity activity_;
  bool has_tombstones_ = false;
  // What the tombstones of walls hold on to: one for each, and more for the cells of a map.
  uint32_t dead_wall_weight_ = 0;
  bool records_starts_ = false;
  uint32_t steps_taken_ = 0;
  // Never rewound, so that no version is used twice.
  uint64_t last_version_ = 1;
  // The joints that the sleeping discs fell asleep with.
  uint64_t settled_joints_ = 0;

  // The checksum of the walls, and of all static geometry, with the versions that they are of.
  Checksum walls_sum_;
  uint32_t geometry_sum_ = 0;
  GeometryVersions summed_ = {0, 0, 0, 0, 0};

  PairStage pairs_;
  WallStage walls_;
  ContinuousStage continuous_;
  ContactStage contacts_;
  Queries queries_;
  OutlineTracer tracer_;
};

}  // namespace carom::discs
