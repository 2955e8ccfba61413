#pragma once

// Entities with hitboxes among layers of tiles, under the rules of docs/box-rules.md. docs/cpp.md shows how to build
// against this.
//
// A call refuses a stale id, NaN, a number out of range and what would pass a limit. Running out of memory throws
// std::bad_alloc; if `step` or `rewind` did that, restore or rewind before anything else. Nothing here is shared
// between two worlds. A span is valid until the next call of a function that gives its kind, or that steps or rewinds.

#include <cstdint>
#include <optional>
#include <span>

#include "carom/status.h"
#include "carom/world_types.h"

namespace carom {
namespace entities {
struct Parts;
}

// For rollback. It belongs to the world that last saved into it, and reuses its memory.
class WorldCheckpoint {
 public:
  WorldCheckpoint() = default;
  WorldCheckpoint(WorldCheckpoint&& other) noexcept;
  WorldCheckpoint& operator=(WorldCheckpoint&& other) noexcept;
  ~WorldCheckpoint();

 private:
  friend class World;
  struct Saved;
  Saved* saved_ = nullptr;
};

class World {
 public:
  World();
  // What was moved from may only be destroyed or assigned to.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Returns the events that are listened for, in order. The world may be changed while they are read.
  std::span<const entities::Event> step();
  // Separates at once what changes have made overlap, which the next step would otherwise do first.
  void settle();
  // Each takes a set of EventType, in place of the last one. An entity's is kept by a checkpoint, but not by a
  // snapshot.
  void listen(uint32_t types);
  Status listen(entities::EntityId entity, uint32_t types);

  [[nodiscard]] uint32_t tick() const;
  [[nodiscard]] entities::Point gravity() const;
  Status set_gravity(entities::Point gravity);
  Status define_group(entities::Group group, const entities::GroupOptions& options);

  Result<entities::EntityId> add_entity(const entities::EntityOptions& options);
  Result<entities::EntityId> add_entity(const entities::EntityOptions& options, const entities::HitboxOptions& hitbox);
  // It takes its hitboxes and joints with it, and lets go what is attached to it.
  Status remove(entities::EntityId entity);
  Result<entities::EntityOptions> entity(entities::EntityId entity) const;
  // Both are of every entity, oldest first.
  std::span<const entities::EntityId> entity_ids();
  std::span<const entities::Point> positions();

  Status teleport(entities::EntityId entity, entities::Point to);
  // Clamped to 4,096 px a step.
  Status set_velocity(entities::EntityId entity, entities::Point velocity);
  Status set_mass(entities::EntityId entity, double mass);
  Status set_turn(entities::EntityId entity, double angle, double spin);
  Status set_flip_x(entities::EntityId entity, bool flipped);
  Status set_behavior(entities::EntityId entity, const entities::Behavior& behavior);
  Status ignore(entities::EntityId entity, entities::EntityId other, bool ignored = true);
  Status attach(entities::EntityId child, entities::EntityId parent, entities::Point offset = {});
  Status detach(entities::EntityId child);

  // For a character's controller.
  Result<entities::Touching> touching(entities::EntityId entity);
  Result<std::span<const entities::Contact>> contacts(entities::EntityId entity);
  Result<std::optional<entities::Contact>> ground(entities::EntityId entity);
  // Sweeps and slides it at once, pushing nothing. Gives what stopped it.
  Result<std::span<const entities::Contact>> move_by(entities::EntityId entity, entities::Point way);
  Result<bool> fits(entities::EntityId entity, entities::Box offset);
  Result<bool> in_tile(entities::EntityId entity, uint32_t tile);
  Status drop_through(entities::EntityId entity);

  Result<entities::HitboxId> add_hitbox(entities::EntityId entity, const entities::HitboxOptions& options);
  Status set_hitbox(entities::HitboxId hitbox, const entities::HitboxOptions& options);
  Status remove(entities::HitboxId hitbox);
  // Its own, oldest first.
  Result<std::span<const entities::HitboxId>> hitboxes(entities::EntityId entity);
  Result<entities::HitboxOptions> hitbox(entities::HitboxId hitbox);
  // In the world, as it is turned and mirrored.
  Result<entities::Box> bounds(entities::HitboxId hitbox) const;

  Result<entities::LayerId> add_tile_layer(const entities::TileLayerOptions& options);
  Status remove(entities::LayerId layer);
  // 0 outside the layer.
  Result<uint32_t> tile(entities::Cell cell) const;
  Status set_tile(entities::Cell cell, uint32_t tile);

  Result<entities::JointId> add_joint(const entities::JointOptions& options);
  Result<entities::JointOptions> joint(entities::JointId joint) const;
  Status set_joint(entities::JointId joint, entities::Length length, double stiffness = 1);
  Status remove(entities::JointId joint);

  // These change nothing that a step or a snapshot can see. Hitboxes come oldest first.
  Result<std::span<const entities::HitboxId>> query(entities::Point point, const entities::QueryOptions& options = {});
  Result<std::span<const entities::HitboxId>> query(const entities::Shape& shape,
                                                    const entities::QueryOptions& options = {});
  Result<std::optional<entities::HitboxId>> nearest(entities::Point to, double reach = entities::kInfinity,
                                                    const entities::QueryOptions& options = {});
  Result<std::optional<entities::CastHit>> cast(const entities::Shape& shape, entities::Point way,
                                                const entities::QueryOptions& options = {});
  Result<std::optional<entities::CastHit>> cast_ray(entities::Point from, entities::Point way,
                                                    const entities::QueryOptions& options = {});
  // Each hitbox and solid tile on the way, nearest first.
  Result<std::span<const entities::CastHit>> cast_ray_all(entities::Point from, entities::Point way,
                                                          const entities::QueryOptions& options = {});

  // The same on every system, and the same as in WebAssembly.
  uint32_t checksum();
  std::span<const uint8_t> snapshot();
  // Whatever it accepts is safe to step.
  Status restore(std::span<const uint8_t> snapshot, uint32_t version = entities::kSnapshotVersion);
  void save(WorldCheckpoint& checkpoint);
  Status rewind(const WorldCheckpoint& checkpoint);

 private:
  entities::Parts* parts_ = nullptr;
};

}  // namespace carom
