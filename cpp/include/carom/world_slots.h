#pragma once

// A World as a binding sees it, such as the TypeScript wrapper: one that checks its own arguments, and reads the
// records of cpp/world/state/state.h in place. A game uses carom/world.h instead.
//
// Nothing here checks a range or a slot. Each call is that of the same name in cpp/world, and counts in its units.

#include <cstddef>
#include <cstdint>
#include <span>

#include "carom/status.h"

namespace carom {
namespace world {

// Their layouts are no part of the interface: cpp/bindings/offsets prints them.
struct Checkpoint;
struct Hitbox;
struct Joint;
struct Layer;
struct Rect;
struct Shape;
struct Traits;

// The members of a world that are read and written directly. They never move.
enum class Part : uint8_t {
  kTick,
  kNextId,
  kGravity,
  kBodies,
  kHitboxes,
  kTraits,
  kOverlaps,
  kTriggers,
  kLayers,
  kCells,
  kTypes,
  kBoxes,
  kPositions,
  kEvents,
  kContacts,
  kTouchingIsStale,
  kListening,
  kWorldListening,
  kProbePoints,
  kShapes,
  kTurns,
  kAttachments,
  kTileShapes,
  kCastHits,
  kVelocities,
  kPhysicalGroups,
  kJoints,
  kCount,
};

// Room for any Shape with its points and its outline, and for any other record.
constexpr size_t kShapeBytes = 69'664;
constexpr size_t kRecordBytes = 128;

}  // namespace world

class WorldSlots {
 public:
  WorldSlots(const WorldSlots&) = delete;
  WorldSlots& operator=(const WorldSlots&) = delete;

  // Either `init` or `decode` comes next.
  static WorldSlots* make();
  static void discard(WorldSlots* slots);
  void init(double gravity_x, double gravity_y);
  const void* address_of(world::Part part);
  // The more of its entities and its hitboxes.
  uint32_t slot_count();

  void step();
  void settle();
  uint32_t compact();
  void set_gravity(double x, double y);
  Status define_group(uint32_t group, bool physical, uint32_t with, uint32_t overlaps);
  void retract_overlap(uint32_t hitbox_id, uint32_t other_hitbox_id);

  // It takes the last slot. Returns the slot of its box, which it has unless the width is 0.
  uint32_t add_entity(int32_t x, int32_t y, double mass, uint32_t options, int32_t width, int32_t height,
                      uint32_t group);
  void remove_entity(uint32_t entity);
  Status teleport(uint32_t entity, int32_t x, int32_t y);
  Status set_mass(uint32_t entity, double mass);
  Status set_turn(uint32_t entity, double angle, double spin);
  Status set_options(uint32_t entity, uint32_t options);
  void set_traits(uint32_t entity, const world::Traits& traits);
  double gravity_scale(uint32_t entity);
  void get_velocities(bool fills);
  uint32_t set_velocities();
  void ignore(uint32_t entity, uint32_t other, bool ignored);
  Status attach(uint32_t child, uint32_t parent, int32_t x, int32_t y);
  void detach(uint32_t child);
  uint32_t root_of(uint32_t entity);
  const void* attachment_of(uint32_t entity);

  uint32_t touching(uint32_t entity);
  void find_contacts(uint32_t entity);
  void find_ground(uint32_t entity);
  void move_by(uint32_t entity, int32_t dx, int32_t dy);
  bool fits(uint32_t entity, const world::Rect& offset);
  bool in_tile(uint32_t entity, uint32_t tile);
  void drop_through(uint32_t entity);

  Status add_hitbox(uint32_t entity, const world::Hitbox& wanted, uint32_t& slot, const world::Shape* shape);
  Status set_hitbox(uint32_t hitbox, const world::Hitbox& wanted, const world::Shape* shape);
  void remove_hitbox(uint32_t hitbox);
  double distance_to(uint32_t hitbox, int32_t x, int32_t y);

  void add_joint(const world::Joint& wanted);
  void set_joint(uint32_t joint, const world::Joint& wanted);
  void remove_joint(uint32_t joint);

  const world::Layer& open_layer(const world::Layer& wanted);
  void finish_layer();
  void drop_layer(uint32_t layer);
  void change_tile(uint32_t layer, uint32_t column, uint32_t row, uint32_t tile);
  uint32_t probe(uint32_t layer, const world::Rect& box);

  // Checks a shape, and puts it at x, y for the queries that follow. Its outline is written after it, and stays there.
  Status place_shape(world::Shape& shape, int32_t x, int32_t y);
  // These two return the list of slots, and the next two how many hits there are.
  const void* query_box(int32_t left, int32_t top, int32_t right, int32_t bottom, uint32_t groups, uint32_t ignored);
  const void* query_shape(uint32_t groups, uint32_t ignored);
  uint32_t cast_box(int32_t left, int32_t top, int32_t right, int32_t bottom, int32_t dx, int32_t dy, uint32_t groups,
                    uint32_t ignored, bool finds_all);
  uint32_t cast_shape(int32_t dx, int32_t dy, uint32_t groups, uint32_t ignored);
  uint32_t nearest(int32_t x, int32_t y, double reach, uint32_t groups, uint32_t ignored);

  static world::Checkpoint* make_checkpoint();
  static void discard_checkpoint(world::Checkpoint* checkpoint);
  void save(world::Checkpoint& checkpoint);
  void rewind(const world::Checkpoint& checkpoint);
  uint32_t checksum();
  // The bytes stay until `release_snapshot`.
  std::span<const uint8_t> snapshot();
  void release_snapshot();
  Status decode(std::span<const uint8_t> snapshot, uint32_t group_count, uint32_t name_count, uint32_t version);
  void adopt(WorldSlots& decoded);

 protected:
  WorldSlots() = default;
  ~WorldSlots() = default;
};

}  // namespace carom
