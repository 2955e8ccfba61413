// Hitboxes and joints.

#include "world/api/checked/arguments.h"
#include "world/state/entity_rules.h"

namespace carom {

using namespace entities;

namespace {

struct WantedHitbox {
  world::Hitbox record;
  const world::Shape* outline = nullptr;
};

WantedHitbox to_hitbox(Arguments& given, const HitboxOptions& options) {
  WantedHitbox wanted{{.priority = options.priority,
                       .group = given.group(options.group),
                       .one_way = given.open_side(options.one_way),
                       .enabled = static_cast<uint8_t>(options.enabled)}};
  if (options.shape.kind == Shape::Kind::kBox) {
    wanted.record.offset = given.box(box_of(options.shape));
  } else {
    wanted.outline = given.outline(options.shape, given.position(options.shape.at));
  }
  return wanted;
}

Shape shape_in_px(const world::World& own, const world::Hitbox& hitbox, Array<Point>& points) {
  if (hitbox.kind == world::ShapeKind::kBox) return Shape::box(in_px(local_box(own, hitbox)));
  const world::Shape& stored = shape_of(own, hitbox);
  Shape shape{static_cast<Shape::Kind>(stored.kind), in_px(stored.offset), {}, 1.0 * stored.radius / world::kPixel};
  if (shape.kind == Shape::Kind::kCapsule) shape.extent = in_px(stored.points()[1]);
  if (shape.kind < Shape::Kind::kPolygon) return shape;
  points.clear();
  for (uint32_t i = 0; i < stored.count; ++i) points.push(in_px(stored.points()[i]));
  shape.points = span_of(points);
  return shape;
}

void set_pull(Arguments& given, world::Joint& joint, Length length, double stiffness) {
  joint.least = given.length(length.least, 0, kReachInPx, "a joint's length must be from 0 to 1,000,000 px");
  // A strut that only keeps two apart has no upper end.
  joint.most = given.length(length.most == kInfinity ? kReachInPx : length.most, length.least, kReachInPx,
                            "a joint's most length must be from its least to 1,000,000 px");
  joint.stiffness = given.number(stiffness, 0, 1, "stiffness must be from 0 to 1");
}

Length present_length(const world::World& own, const world::Joint& joint) {
  world::Vec2 ends[2];
  for (uint32_t end = 0; end < 2; ++end) {
    const uint32_t slot = own.find_entity(joint.end_ids[end]);
    const world::Point position =
        slot == world::kNone ? world::Point{} : load<world::Point>(own.state.bodies[slot].position);
    ends[end] = to_vec2(position + joint.offsets[end]);
  }
  const double length = world::length_of(ends[1] - ends[0]) / world::kPixel;
  return {length, length};
}

}  // namespace

Result<HitboxId> World::add_hitbox(EntityId entity, const HitboxOptions& options) {
  world::World& own = parts_->world;
  Arguments given(*parts_);
  const uint32_t holder = given.entity(entity);
  const WantedHitbox wanted = to_hitbox(given, options);
  given.require(own.state.hitboxes.size() < world::kMaxHitboxes || own.derived.free_hitbox != world::kNone,
                "a world may have at most 2,000,000 hitboxes");
  given.need_ids(1);
  if (given.refused()) return given.status();
  uint32_t slot = 0;
  const Status status = own.add_hitbox(holder, wanted.record, slot, wanted.outline);
  if (!status.ok()) return status;
  return id_of_hitbox(own, slot);
}

Status World::set_hitbox(HitboxId hitbox, const HitboxOptions& options) {
  Arguments given(*parts_);
  const uint32_t slot = given.hitbox(hitbox);
  const WantedHitbox wanted = to_hitbox(given, options);
  return given.refused() ? given.status() : parts_->world.set_hitbox(slot, wanted.record, wanted.outline);
}

Status World::remove(HitboxId hitbox) {
  Arguments given(*parts_);
  const uint32_t slot = given.hitbox(hitbox);
  if (!given.refused()) parts_->world.remove_hitbox(slot);
  return given.status();
}

Result<std::span<const HitboxId>> World::hitboxes(EntityId entity) {
  const world::World& own = parts_->world;
  Arguments given(*parts_);
  const uint32_t holder = given.entity(entity);
  if (given.refused()) return given.status();
  parts_->hitboxes.clear();
  for (const uint32_t slot : world::HitboxesOf(own, root_of(own, holder))) {
    if (const HitboxId id = id_of_hitbox(own, slot); id.entity == entity) parts_->hitboxes.push(id);
  }
  return span_of(parts_->hitboxes);
}

Result<HitboxOptions> World::hitbox(HitboxId hitbox) {
  Arguments given(*parts_);
  const uint32_t slot = given.hitbox(hitbox);
  if (given.refused()) return given.status();
  const world::Hitbox& record = parts_->world.state.hitboxes[slot];
  return HitboxOptions{shape_in_px(parts_->world, record, parts_->shape_points), record.group, record.priority,
                       static_cast<Side>(record.one_way), record.enabled != 0};
}

Result<Box> World::bounds(HitboxId hitbox) const {
  Arguments given(*parts_);
  const uint32_t slot = given.hitbox(hitbox);
  if (given.refused()) return given.status();
  return in_px(parts_->world.box_of(slot));
}

Result<JointId> World::add_joint(const JointOptions& options) {
  constexpr const char* kTooFar = "a joint's offset must be within 1,000,000 px";
  world::World& own = parts_->world;
  Arguments given(*parts_);
  const bool is_fixed = options.b == EntityId{};
  given.entity(options.a);
  if (!is_fixed) given.entity(options.b);
  given.require(options.a != options.b, "a joint needs two different ends");
  world::Joint joint{};
  joint.end_ids[0] = static_cast<uint32_t>(options.a);
  joint.end_ids[1] = static_cast<uint32_t>(options.b);
  joint.offsets[0] = given.offset(options.offset_a, kReachInPx, kTooFar);
  joint.offsets[1] = is_fixed ? given.position(options.offset_b) : given.offset(options.offset_b, kReachInPx, kTooFar);
  set_pull(given, joint, options.length.value_or(present_length(own, joint)), options.stiffness);
  given.require(own.state.balls.joints.size() < world::kMaxJoints, "a world may have at most 65,536 joints");
  given.need_ids(1);
  if (given.refused()) return given.status();
  world::add_joint(own, joint);
  return JointId{own.state.balls.joints.back().id};
}

Result<JointOptions> World::joint(JointId joint) const {
  Arguments given(*parts_);
  const uint32_t slot = given.joint(joint);
  if (given.refused()) return given.status();
  const world::Joint& record = parts_->world.state.balls.joints[slot];
  return JointOptions{EntityId{record.end_ids[0]},
                      EntityId{record.end_ids[1]},
                      in_px(record.offsets[0]),
                      in_px(record.offsets[1]),
                      Length{1.0 * record.least / world::kPixel, 1.0 * record.most / world::kPixel},
                      record.stiffness};
}

Status World::set_joint(JointId joint, Length length, double stiffness) {
  Arguments given(*parts_);
  const uint32_t slot = given.joint(joint);
  if (given.refused()) return given.status();
  world::Joint wanted = parts_->world.state.balls.joints[slot];
  set_pull(given, wanted, length, stiffness);
  if (!given.refused()) world::set_joint(parts_->world, slot, wanted);
  return given.status();
}

Status World::remove(JointId joint) {
  Arguments given(*parts_);
  const uint32_t slot = given.joint(joint);
  if (!given.refused()) remove_joint(parts_->world, slot);
  return given.status();
}

}  // namespace carom
