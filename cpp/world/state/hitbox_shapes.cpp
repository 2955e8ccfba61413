#include "world/state/hitbox_shapes.h"

#include <cstring>

#include "world/state/edits.h"

namespace carom::world {
namespace {

bool is_solid(const World& world, const Hitbox& hitbox) {
  return hitbox.enabled != 0 && (world.state.groups.physical & bit(hitbox.group)) != 0;
}

bool is_finite(const World& world, uint32_t entity) { return world.state.bodies[entity].mass < __builtin_inf(); }

// A box stays upright, and a ball turns about its own centre, wherever that is on its entity.
bool takes_angle(const World& world, const Hitbox& hitbox, uint32_t holder) {
  if (hitbox.kind != ShapeKind::kCircle) return hitbox.kind != ShapeKind::kBox;
  return (world.state.groups.physical & bit(hitbox.group)) == 0 || !is_finite(world, holder);
}

Pose pose_of(const World& world, const Hitbox& hitbox, double ago) {
  const uint32_t holder = holder_of(world, hitbox);
  const Frame frame = frame_of(world, holder, ago);
  const bool turns = frame.angle != 0 && takes_angle(world, hitbox, holder);
  return {shape_of(world, hitbox).offset, turns ? rotation_by(frame.angle) : Rotation{}, frame.mirrored, frame.origin};
}

Point position_of(const World& world, uint32_t entity) {
  return {world.state.bodies[entity].position[kX], world.state.bodies[entity].position[kY]};
}

// For the hitboxes of one holder, or with the root itself for all.
Status check_mass(const World& world, uint32_t root, uint32_t holder) {
  if (!is_finite(world, holder)) return {};
  uint32_t solids = 0;
  bool round = false;
  for (const uint32_t slot : HitboxesOf(world, root)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    if (!is_solid(world, hitbox) || (holder != root && holder_id(world, hitbox) != world.state.bodies[holder].id)) {
      continue;
    }
    if (hitbox.kind > ShapeKind::kCircle) {
      return Status::refused(
          "a physical capsule, polygon or chain needs a mass of Infinity: use that, a box, a circle or a sensor");
    }
    round |= hitbox.kind == ShapeKind::kCircle;
    ++solids;
  }
  return round && solids > 1 ? Status::refused("a ball has one physical hitbox: make the others sensors") : Status{};
}

}  // namespace

uint32_t holder_of(const World& world, const Hitbox& hitbox) {
  const uint32_t id = holder_id(world, hitbox);
  return id == world.state.bodies[hitbox.owner].id ? hitbox.owner : world.find_entity(id);
}

Rect local_box(const World& world, const Hitbox& hitbox) {
  return hitbox.shape == 0 ? hitbox.offset : load<Rect>(shape_of(world, hitbox).points());
}

Outline outline_of(const World& world, uint32_t hitbox, Point* corners) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  if (own.kind == ShapeKind::kBox) return outline_of(world.box_of(hitbox), corners);
  return shape_of(world, own).outline(position_of(world, own.owner));
}

bool covers(const World& world, uint32_t hitbox, const Rect& area) {
  return overlaps(area, world.box_of(hitbox)) &&
         (is_box(world, hitbox) || overlaps(area, outline_of(world, hitbox, nullptr)));
}

Outline turned_outline(const World& world, uint32_t hitbox, double ago, Point* storage) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  const Shape& shape = shape_of(world, own);
  place_outline(shape.kind, shape.points(), shape.count, pose_of(world, own, ago), storage);
  const Outline outline = outline_in(storage, shape.kind, shape.edges(), shape.radius, position_of(world, own.owner));
  return shape.kind == ShapeKind::kBox ? outline_of(outline.bounds(), storage) : outline;
}

Swing swing_of_shape(const World& world, const Hitbox& hitbox) {
  const Shape& shape = shape_of(world, hitbox);
  uint32_t entity = holder_of(world, hitbox);
  // How far its points may be from the entity whose spin is counted next. A radius looks the same at any angle.
  double arm = 0;
  for (uint32_t i = 0; i < shape.count && takes_angle(world, hitbox, entity); ++i) {
    arm = max(arm, length_of(to_vec2(shape.offset + shape.points()[i])));
  }
  double travel = 0;
  for (;;) {
    travel += abs(world.state.turns[entity].spin) * arm;
    if (entity == hitbox.owner) break;
    const Attachment& attachment = *attachment_of(world, entity);
    arm += length_of(to_vec2(attachment.offset));
    entity = world.find_entity(attachment.parent_id);
  }
  // Each attachment on the way rounds.
  return {travel, travel == 0 ? 0 : static_cast<int32_t>(min(travel, 2 * arm) + 2 * kMaxAttachmentDepth)};
}

Vec2 turning_velocity(const World& world, uint32_t hitbox, Vec2 point) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  Vec2 velocity{};
  if (own.kind == ShapeKind::kBox) return velocity;
  for (uint32_t entity = holder_of(world, own);;) {
    const Frame frame = frame_of(world, entity);
    const Vec2 arm = point - to_vec2(position_of(world, own.owner) + frame.origin);
    const double spin = world.state.turns[entity].spin;
    velocity = velocity + Vec2{-arm.y, arm.x} * (frame.mirrored ? -spin : spin);
    if (entity == own.owner) return velocity;
    entity = world.find_entity(attachment_of(world, entity)->parent_id);
  }
}

void keep_turns(World& world) { world.state.turns.resize(world.state.bodies.size()); }

void reserve_shape(World& world, uint32_t points) {
  Array<Point>& shapes = world.state.shapes;
  keep_turns(world);
  if (shapes.size() + points <= shapes.capacity()) return;
  uint32_t kept = 0;
  for (uint32_t at = 0, size = 0; at < shapes.size(); at += size) {
    const Shape& shape = Shape::before(&shapes[at] + Shape::kHeader);
    Hitbox& hitbox = world.state.hitboxes.data()[shape.hitbox];
    size = shape.size();
    if (shape.hitbox >= world.state.hitboxes.size() || hitbox.id == 0 || hitbox.shape != at + Shape::kHeader) continue;
    std::memmove(&shapes[kept], &shapes[at], size * sizeof(Point));
    hitbox.shape = kept + Shape::kHeader;
    kept += size;
  }
  shapes.resize_for_overwrite(kept);
  revise(world);
  // With as much again to spare, compacting stays a small part of the cost of adding.
  shapes.reserve(2 * size_t{kept} + points);
}

void store_shape(World& world, uint32_t hitbox, uint32_t holder, const Shape& shape) {
  Array<Point>& shapes = world.state.shapes;
  const uint32_t at = shapes.size();
  shapes.resize_for_overwrite(at + shape.size());
  Shape header = shape;
  header.hitbox = hitbox;
  header.entity_id = world.state.bodies[holder].id;
  store(&shapes[at], header);
  std::memcpy(&shapes[at + Shape::kHeader], shape.points(), shape.count * sizeof(Point));
  world.state.hitboxes[hitbox].shape = at + Shape::kHeader;
  world.state.hitboxes[hitbox].kind = shape.kind;
}

void store_box(World& world, uint32_t hitbox, uint32_t holder, const Rect& box) {
  Hitbox& own = world.state.hitboxes[hitbox];
  if (holder == own.owner) {
    own.offset = box;
    own.shape = 0;
    own.kind = ShapeKind::kBox;
    return;
  }
  const struct {
    Shape shape;
    Rect corners;
  } boxed{{ShapeKind::kBox, 0, 2}, box};
  store_shape(world, hitbox, holder, boxed.shape);
}

void pose_hitbox(World& world, uint32_t hitbox, double ago) {
  Hitbox& own = world.state.hitboxes[hitbox];
  if (own.shape == 0) return;
  const Shape& shape = shape_of(world, own);
  place_outline(shape.kind, shape.points(), shape.count, pose_of(world, own, ago),
                &world.state.shapes[own.shape + shape.count]);
  const Rect bounds = shape.outline({}).bounds();
  // A straight chain's bounds would have no area.
  const int32_t margin = bounds.size(kX) == 0 || bounds.size(kY) == 0 ? 1 : 0;
  const int32_t origin[2] = {0, 0};
  // The outline is mirrored already, and placing the offset will mirror it again.
  own.offset = placed_box(grown(bounds, margin), origin, world.state.bodies[own.owner].flags);
}

void pose_hitboxes(World& world, uint32_t root) {
  for (const uint32_t hitbox : HitboxesOf(world, root)) pose_hitbox(world, hitbox);
}

Status check_hitboxes(const World& world, uint32_t root) {
  const Body& body = world.state.bodies[root];
  uint32_t count = 0;
  for (const uint32_t slot : HitboxesOf(world, root)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    const uint32_t holder = holder_of(world, hitbox);
    if (holder != root && hitbox.kind == ShapeKind::kBox && !contains(kShapeRange, local_box(world, hitbox))) {
      return Status::refused("an attached hitbox must lie within 1,000,000 px of its entity");
    }
    if (!contains(kWorld, placed_box(hitbox.offset, body.position, body.flags))) return outside_world();
    if (++count > kMaxHitboxesOfEntity) return Status::refused("an entity may move at most 1,024 hitboxes");
    // So that detaching is never refused.
    if (holder == root || hitbox.kind == ShapeKind::kBox || !is_solid(world, hitbox)) continue;
    if (const Status status = check_mass(world, root, holder); !status.ok()) return status;
  }
  return check_mass(world, root, root);
}

Status pose_and_check_all(World& world) {
  for (uint32_t entity = 0; entity < world.state.bodies.size(); ++entity) {
    pose_hitboxes(world, entity);
    if (const Status status = check_hitboxes(world, entity); !status.ok()) return status;
  }
  return {};
}

void derive_shape_flags(World& world, uint32_t entity) {
  uint32_t& flags = world.state.bodies[entity].flags;
  flags &= ~(kShaped | kBall);
  for (const uint32_t slot : HitboxesOf(world, entity)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    if (hitbox.kind == ShapeKind::kBox) continue;
    flags |= kShaped | (is_solid(world, hitbox) && is_finite(world, entity) ? kBall : 0);
  }
}

}  // namespace carom::world
