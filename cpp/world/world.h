#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/status.h"
#include "world/balls/ball_step.h"
#include "world/balls/balls.h"
#include "world/batch/scratch.h"
#include "world/broadphase/broadphase.h"
#include "world/contacts/scratch.h"
#include "world/geometry.h"
#include "world/motion/scratch.h"
#include "world/queries/query_grid.h"
#include "world/state/activity.h"
#include "world/state/events.h"
#include "world/state/marked_places.h"
#include "world/state/profile.h"
#include "world/state/state.h"
#include "world/tiles/tiles.h"

namespace carom::world {

// Past these, further overlaps and tile triggers go unreported, so that a step's time and memory stay bounded.
constexpr uint32_t kMaxOverlaps = 1U << 20;
constexpr uint32_t kMaxTileTriggers = 1U << 20;

// Follows from the state, and is kept up to date as that changes.
struct Derived {
  uint32_t blocks[kMaxGroups] = {};   // The groups that each one blocks,
  uint32_t reports[kMaxGroups] = {};  // and that it reports overlaps with.
  uint32_t free_hitbox = kNone;       // The first; each names the next.
  Array<uint32_t> free_traits;
  Array<Pair> attached;   // For each attachment, the slots that its child and parent last had. Only a hint.
  uint32_t revision = 0;  // The one that the caches were built for.
  uint32_t last_revision = 0;
  MarkedPlaces placed;  // Of the physical hitboxes with kPlaced, whose new neighbours are not yet kDirty.
  bool any_placed = false;
  bool any_stuck = false;
};

// Entities, hitboxes and tile layers. An `entity` or `hitbox` argument is the slot of a live one, and a `layer` is an
// index into tiles.layers. Callers check that each number is in range by itself; a Status covers what only the world
// can know, which is that every position and hitbox stays within kWorld.
class World {
 public:
  // Call once, first. The constructor allocates nothing.
  void init(double gravity_x, double gravity_y);

  // Leaves what anyone listens for in `events`.
  void step();
  // Separates the overlaps that handlers have made. Returns at once unless something was placed.
  void settle();
  // Says that an `overlap` event was dropped unheard, so that no `separate` follows it.
  void retract_overlap(uint32_t hitbox_id, uint32_t other_hitbox_id);

  // Returns the slot. With a size it starts with a box in that group, which the caller has seen to lie within kWorld.
  // Also reserves all that a first hitbox and set_traits() need.
  uint32_t add_entity(int32_t x, int32_t y, double mass = 1, uint32_t options = 0, Point size = {}, uint32_t group = 0);
  // Frees its hitboxes at once, but only marks its slot.
  void remove_entity(uint32_t entity);
  // Closes the gaps, keeping the order. A step begins with it. Returns the first slot that changed, or kNone.
  uint32_t compact();
  // kNone if there is none, or it was removed.
  [[nodiscard]] uint32_t find_entity(uint32_t id) const;
  [[nodiscard]] uint32_t find_hitbox(uint32_t entity_id, uint32_t hitbox_id) const;

  Status teleport(uint32_t entity, int32_t x, int32_t y);
  Status set_mass(uint32_t entity, double mass);
  Status set_turn(uint32_t entity, double angle, double spin);
  // Replaces all of kOptionFlags.
  Status set_options(uint32_t entity, uint32_t options);
  void set_traits(uint32_t entity, const Traits& traits);
  [[nodiscard]] const Traits& traits_of(uint32_t entity) const { return state.traits[state.bodies[entity].traits]; }
  // With the default filled in.
  [[nodiscard]] double gravity_scale(uint32_t entity) const;
  void set_gravity(double x, double y);
  // Sizes `velocities` for the entities, and fills it if asked.
  void get_velocities(bool fills);
  // From `velocities`, clamped. If one is not finite it changes nothing and returns that one's index; otherwise kNone.
  uint32_t set_velocities();
  void ignore(uint32_t entity, uint32_t other, bool ignored);

  // The offset is within kMaxAttachmentOffset. A detached entity keeps its place, angle, mirroring and velocity.
  Status attach(uint32_t child, uint32_t parent, int32_t x, int32_t y);
  void detach(uint32_t child);

  // Both take name, priority, group, one_way and enabled from `wanted`. Without a shape, it is the box at
  // `wanted.offset`, which lies within kWorld, or keeps the shape that it has if `wanted.kind` is not kBox.
  Status add_hitbox(uint32_t entity, const Hitbox& wanted, uint32_t& slot, const Shape* shape = nullptr);
  Status set_hitbox(uint32_t hitbox, const Hitbox& wanted, const Shape* shape = nullptr);
  void remove_hitbox(uint32_t hitbox);

  // A group starts physical and with all.
  Status define_group(uint32_t group, bool physical, uint32_t with, uint32_t overlaps = 0);

  // Appends a layer with the group, origin, sizes and counts of `wanted`. The caller then fills in its runs of
  // tiles.cells (all 0 so far), tiles.types, tiles.boxes and tiles.shapes, and calls finish_layer().
  const Layer& begin_layer(const Layer& wanted);
  void finish_layer();
  void remove_layer(uint32_t layer);
  void set_tile(uint32_t layer, uint32_t column, uint32_t row, uint32_t tile);

  // bit(side) by the geometry as it is now. Equal to Body::touching unless `touching_is_stale`.
  uint32_t touching(uint32_t entity);
  // These three fill `contacts`: with all that it touches, with what it stands on, and with what stopped it.
  void find_contacts(uint32_t entity);
  void find_ground(uint32_t entity);
  void move_by(uint32_t entity, int32_t dx, int32_t dy);
  // Whether a box at this offset, in the group of the entity's first physical hitbox, would be free.
  bool fits(uint32_t entity, const Rect& offset);
  bool in_tile(uint32_t entity, uint32_t tile);
  void drop_through(uint32_t entity);

  // The slots of the enabled hitboxes of those groups that overlap the area or are flush with it, in no set order.
  // Valid until the next call on this world.
  const Array<uint32_t>& hitboxes_meeting(const Rect& area, GroupSet groups);
  // In world coordinates, mirrored if its entity is.
  [[nodiscard]] const Rect& box_of(uint32_t hitbox) const { return broadphase.boxes[hitbox]; }
  [[nodiscard]] Side open_side(uint32_t hitbox) const;

  // After `state` was overwritten. Overwritten tiles need tiles.rebuild() first. Leaves `listening` as it was.
  // With `keeps_index`, the index must hold no hitbox that differs in `state`, and the groups must be the same.
  void rebuild_caches(bool keeps_index = false);

  State state;
  TileMap tiles;

  // For the wrapper to read.
  Array<double> positions;   // x and y in px, for each slot.
  Array<double> velocities;  // Likewise, when asked for.
  Array<Event> events;
  Array<Contact> contacts;
  uint32_t touching_is_stale = 0;
  uint32_t removed_count = 0;  // Of slots that wait for compact().

  // For the wrapper to write: bit(EventType) of what is listened for.
  Array<uint32_t> listening;  // For each slot; compact() moves them along.
  uint32_t world_listening = 0;

  // Caches, which follow from the state.
  Derived derived;
  Array<Profile> profiles;  // For each slot.
  BroadPhase broadphase;
  QueryGrid query_grid;

  // Scratch: no result depends on what an earlier step has left here.
  Activity activity;
  MotionScratch motion;
  ContactScratch contact_scratch;
  BatchScratch batch;
  balls::BallStep balls;
  Array<uint32_t> queried;
};

}  // namespace carom::world
