#pragma once

#include <cstdint>

#include "core/status.h"
#include "world/shapes/shapes.h"
#include "world/world.h"

// Hitboxes that are not plain boxes of their owner: those with an outline, and those of attached entities. Their
// Hitbox::offset and their outline follow from their Shape, the angles and the attachments.
namespace carom::world {

constexpr uint32_t kMaxHitboxesOfEntity = 1024;
constexpr uint32_t kMaxAttachmentDepth = 16;
constexpr int32_t kMaxAttachmentOffset = 10'000 * kPixel;
constexpr double kMaxSpin = 4096;

inline Status outside_world() { return Status::refused("a hitbox must stay within 4,000,000 px of the origin"); }

inline bool is_box(const World& world, uint32_t hitbox) { return world.state.hitboxes[hitbox].kind == ShapeKind::kBox; }
// Of a hitbox that has one.
inline const Shape& shape_of(const World& world, const Hitbox& hitbox) {
  return Shape::before(world.state.shapes.data() + hitbox.shape);
}
// The entity that a game knows the hitbox by: its owner, or one that is attached to that.
inline uint32_t holder_id(const World& world, const Hitbox& hitbox) {
  return hitbox.shape != 0 ? shape_of(world, hitbox).entity_id : world.state.bodies[hitbox.owner].id;
}
uint32_t holder_of(const World& world, const Hitbox& hitbox);
// A box as its holder has it.
Rect local_box(const World& world, const Hitbox& hitbox);

// In the world. A box takes five points of `corners`.
Outline outline_of(const World& world, uint32_t hitbox, Point* corners);
// Whether it overlaps an area.
bool covers(const World& world, uint32_t hitbox, const Rect& area);
// Of a hitbox that has a Shape: as it was turned `ago` steps back at the present spins, where its owner is now.
// `storage` takes as many points as the Shape does.
Outline turned_outline(const World& world, uint32_t hitbox, double ago, Point* storage);
// What spins add to the owner's velocity at a point of the hitbox, in length units a step.
Vec2 turning_velocity(const World& world, uint32_t hitbox, Vec2 point);

// What the spins do to a hitbox in a step.
struct Swing {
  double travel = 0;   // No point of it has a longer way.
  int32_t margin = 0;  // No point of it ends farther from where it began.
};
Swing swing_of_shape(const World& world, const Hitbox& hitbox);
inline Swing swing_of(const World& world, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  const bool may_turn = own.shape != 0 && (world.state.turns[own.owner].spin != 0 ||
                                           ((world.state.bodies[own.owner].flags & kInFamily) != 0 &&
                                            (!world.activity.stepping || !world.motion.spinners.empty())));
  return may_turn ? swing_of_shape(world, own) : Swing{};
}

// hitbox_shapes.cpp

// Gives each entity a Turn, unless they have them.
void keep_turns(World& world);
// So that store_shape() cannot fail. It may move the other shapes.
void reserve_shape(World& world, uint32_t points);
// Gives the hitbox a copy of a shape, which is yet to be posed. A box needs none unless its holder is attached.
void store_shape(World& world, uint32_t hitbox, uint32_t holder, const Shape& shape);
void store_box(World& world, uint32_t hitbox, uint32_t holder, const Rect& box);
// These work out Hitbox::offset and the outline, and leave the broad phase to place_boxes().
void pose_hitbox(World& world, uint32_t hitbox, double ago = 0);
void pose_hitboxes(World& world, uint32_t root);
// Whether its hitboxes suit its mass and those of their holders, and lie within the world.
Status check_hitboxes(const World& world, uint32_t root);
// The same for all entities, after a change of the groups. It poses them all.
Status pose_and_check_all(World& world);
// kShaped and kBall.
void derive_shape_flags(World& world, uint32_t entity);

// attachments.cpp

// How an entity lies on its root: turned, then mirrored in x, then moved.
struct Frame {
  Point origin;
  double angle;
  bool mirrored;
};
Frame frame_of(const World& world, uint32_t entity, double ago = 0);
// Null unless it is attached.
const Attachment* attachment_of(const World& world, uint32_t entity);
// The entity that it moves with, which may be itself.
uint32_t root_of(const World& world, uint32_t entity);
// Puts what is attached to this root, or with kNone to any, in its place.
void follow_parents(World& world, uint32_t root);
// Before an entity is removed: detaches it, and what is attached to it.
void release_attachments(World& world, uint32_t entity);
// Of a decoded state whose hitboxes are still their holders' own.
bool link_attachments(World& world);

}  // namespace carom::world
