#pragma once

// Discs, walls and joints, under the rules of docs/disc-rules.md. docs/cpp.md shows how to build against this.
//
// A call refuses a stale id, NaN and what would pass a limit. Running out of memory throws std::bad_alloc; if `step` or
// `rewind` did that, restore or rewind before anything else. Nothing here is shared between two worlds.

#include <cstdint>
#include <span>

#include "carom/disc_types.h"
#include "carom/status.h"

namespace carom {
namespace discs {

class Simulation;
struct State;
struct Workspace;

// Of the bytes that `snapshot` gives. Store it beside them: `restore` reads every earlier one too.
constexpr uint32_t kSnapshotVersion = 2;

// For a binding that reads the records of cpp/discs/state/state.h in place, as the TypeScript wrapper does. The layout
// is no part of the interface. A thing's slot is its place in its list; a removal leaves a tombstone there.
struct Storage {
  void* state;
  void* positions;
  void* discs;
  // One bit a slot. Whoever writes to a disc sets it.
  uint32_t* awake;
  const void* walls;
  const void* joints;
  const Contact* contacts;
  // The ids of two fixed discs that have met, or zeros. The reader clears them.
  uint32_t* fixed_pair;
  uint32_t disc_count;
  uint32_t wall_count;
  uint32_t joint_count;
  uint32_t contact_count;
};

}  // namespace discs

// What can be asked of, and changed in, the discs of a DiscWorld or a Match. A span is valid until the next call.
class DiscScene {
 public:
  DiscScene(const DiscScene&) = delete;
  DiscScene& operator=(const DiscScene&) = delete;

  [[nodiscard]] double tick() const;
  void set_continuous(bool continuous);

  Result<discs::DiscId> add_disc(const discs::DiscOptions& options);
  Result<discs::WallId> add_vertex(const discs::VertexOptions& options);
  Result<discs::WallId> add_segment(const discs::SegmentOptions& options);
  Result<discs::WallId> add_plane(const discs::PlaneOptions& options);
  Result<discs::WallId> add_tiles(const discs::TilesOptions& options);
  Result<discs::JointId> add_joint(const discs::JointOptions& options);
  // A disc takes its joints with it, and a vertex its segments.
  Status remove(discs::DiscId disc);
  Status remove(discs::WallId wall);
  Status remove(discs::JointId joint);

  Result<discs::DiscOptions> disc(discs::DiscId disc) const;
  Status set_disc(discs::DiscId disc, const discs::DiscOptions& options);
  // Of every disc, oldest first.
  std::span<const discs::Point> positions();

  Status set_surface(discs::WallId wall, const discs::Surface& surface);
  // Its segments follow.
  Status move_vertex(discs::WallId vertex, discs::Point to);
  // 0 outside the map.
  Result<uint32_t> tile(discs::WallId tiles, discs::Cell cell) const;
  Status set_tile(discs::WallId tiles, discs::Cell cell, uint32_t tile);
  // The two ends of each edge, clockwise around the solid.
  Result<std::span<const discs::Point>> outline(discs::WallId tiles);

  // These change nothing that a step or a snapshot can see. With NaN they find nothing.
  std::span<const discs::DiscId> query(const discs::Area& area, const discs::QueryOptions& options = {});
  // The disc whose edge is nearest, if it is within `reach`. All that hold the point are at 0, and of
  // equals the oldest counts.
  discs::DiscId nearest(discs::Point to, double reach = discs::kInfinity, const discs::QueryOptions& options = {});
  const discs::Hit& cast(const discs::Cast& cast, const discs::QueryOptions& options = {});

  void record(discs::Recording recording);
  // Of the last step, in order.
  [[nodiscard]] std::span<const discs::Contact> contacts() const;

  // Both are the same on every system, and the same as in WebAssembly.
  uint32_t checksum();
  std::span<const uint8_t> snapshot();
  // Frees what the last snapshot, restore or outline left behind.
  void release_workspace();

  // The rest is for a binding that uses Storage, and names discs by their slots.
  discs::Storage storage();
  std::span<const uint32_t> query_slots(const discs::Area& area, const discs::QueryOptions& options);
  Status remove_at(uint32_t slot);
  // After a write to a disc's radius or flags.
  void note_reshaped(uint32_t slot);
  // After a write to its position. Once this returns false, it need not be called again until after a query.
  bool note_moved(uint32_t slot);
  // Drops the tombstones of discs and joints, as a step first does. Those of walls go when they are many, or with
  // `all_walls`, as in a save, a snapshot or a checksum. Returns whether walls changed slots.
  bool compact(bool all_walls);
  // So that ids go on from another world's. Only upward.
  Status set_next_id(uint32_t id);

 protected:
  DiscScene() = default;
  ~DiscScene() = default;

  // Whether the owner depends on this disc, which then cannot be removed.
  [[nodiscard]] virtual bool needs(discs::DiscId disc) const;

  discs::Simulation* simulation_ = nullptr;
  discs::Workspace* workspace_ = nullptr;
};

// For rollback. It belongs to the world that last saved into it, and reuses its memory.
class DiscCheckpoint {
 public:
  DiscCheckpoint() = default;
  DiscCheckpoint(DiscCheckpoint&& other) noexcept;
  DiscCheckpoint& operator=(DiscCheckpoint&& other) noexcept;
  ~DiscCheckpoint();

 private:
  friend class DiscWorld;
  struct Saved;
  Saved* saved_ = nullptr;
};

class DiscWorld final : public DiscScene {
 public:
  DiscWorld();
  // What was moved from may only be destroyed or assigned to.
  DiscWorld(DiscWorld&& other) noexcept;
  DiscWorld& operator=(DiscWorld&& other) noexcept;
  ~DiscWorld();

  void step();

  void save(DiscCheckpoint& checkpoint);
  Status rewind(const DiscCheckpoint& checkpoint);
  // Whatever it accepts is safe to step.
  Status restore(std::span<const uint8_t> snapshot, uint32_t version = discs::kSnapshotVersion);

 private:
  struct Parts;
  Parts* parts_ = nullptr;
};

}  // namespace carom
