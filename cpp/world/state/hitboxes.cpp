#include "world/state/edits.h"
#include "world/state/hitbox_shapes.h"

// Adding, changing and removing hitboxes. A change is tried on the state, and undone if check_hitboxes() refuses it.
namespace carom::world {
namespace {

uint32_t& link_to(World& world, uint32_t entity, uint32_t hitbox) {
  uint32_t* link = &world.state.bodies[entity].first_hitbox;
  while (*link != hitbox) link = &world.state.hitboxes[*link].next;
  return *link;
}

// Checks a shape, and makes room for it, or for a box that needs one.
Status prepare_shape(World& world, const Shape* shape, bool attached) {
  if (shape == nullptr) {
    if (attached) reserve_shape(world, Shape{ShapeKind::kBox, 0, 2}.size());
    return {};
  }
  reserve_shape(world, shape->size());
  return validate_shape(*shape, world.state.shapes.end());
}

// Gives the hitbox a new shape if there is one, and otherwise a box the offset that it holds.
Status try_hitbox(World& world, uint32_t hitbox, uint32_t holder, const Shape* shape) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  if (shape != nullptr) {
    store_shape(world, hitbox, holder, *shape);
  } else if (own.kind == ShapeKind::kBox) {
    store_box(world, hitbox, holder, Rect{own.offset});
  }
  pose_hitbox(world, hitbox);
  return check_hitboxes(world, own.owner);
}

// For a hitbox that is new, or had other bounds before.
void note_growth(World& world, const Hitbox& hitbox, const Rect* before) {
  Body& body = world.state.bodies[hitbox.owner];
  if (hitbox.enabled == 0 || (world.state.groups.physical & bit(hitbox.group)) == 0) return;
  const Rect box = placed_box(hitbox.offset, body.position, body.flags);
  for (Side side = 0; side < 4; ++side) {
    const bool grew =
        before == nullptr || sign_of(side) * (box[side] - placed_box(*before, body.position, body.flags)[side]) > 0;
    if (grew && (body.touching & bit(side)) != 0) body.flags |= kGrown;
  }
}

}  // namespace

void reserve_hitbox(World& world) {
  State& state = world.state;
  state.hitboxes.reserve(state.hitboxes.size() + 1);
  world.broadphase.reserve(state.hitboxes.size() + 1);
  world.contact_scratch.neighbours.reserve(state.hitboxes.size() + 2);
}

uint32_t vacant_hitbox(World& world) {
  if (world.derived.free_hitbox == kNone) {
    world.derived.free_hitbox = world.state.hitboxes.size();
    world.state.hitboxes.push({{}, 0, 0, kNone});
  }
  return world.derived.free_hitbox;
}

void free_hitbox(World& world, uint32_t hitbox) {
  remove_proxy(world, hitbox);
  Hitbox& freed = world.state.hitboxes[hitbox];
  freed.id = 0;
  freed.next = world.derived.free_hitbox;
  world.derived.free_hitbox = hitbox;
}

Status World::add_hitbox(uint32_t entity, const Hitbox& wanted, uint32_t& slot, const Shape* shape) {
  const uint32_t root = root_of(*this, entity);
  if (const Status status = prepare_shape(*this, shape, root != entity); !status.ok()) return status;
  reserve_hitbox(*this);
  const uint32_t added = vacant_hitbox(*this);
  Hitbox& own = state.hitboxes[added];
  const Hitbox vacant = own;
  own = {wanted.offset,   state.next_id, root,           kNone,          wanted.name,
         wanted.priority, wanted.group,  wanted.one_way, wanted.enabled, wanted.side_by_name};
  uint32_t& link = link_to(*this, root, kNone);
  link = added;
  const Status status = try_hitbox(*this, added, entity, shape);
  link = kNone;
  revise(*this);
  if (!status.ok()) {
    own = vacant;
    return status;
  }
  mark_dirty(*this, root);
  link = slot = added;
  derived.free_hitbox = vacant.next;
  ++state.next_id;
  note_growth(*this, own, nullptr);
  mark_placed(*this, root);
  insert_proxy(*this, added);
  return {};
}

Status World::set_hitbox(uint32_t hitbox, const Hitbox& wanted, const Shape* shape) {
  Hitbox& own = state.hitboxes[hitbox];
  const uint32_t holder = holder_of(*this, own);
  if (const Status status = prepare_shape(*this, shape, holder != own.owner); !status.ok()) return status;
  const Hitbox before = own;
  own = {wanted.offset,  own.id,
         own.owner,      own.next,
         wanted.name,    wanted.priority,
         wanted.group,   wanted.one_way,
         wanted.enabled, wanted.side_by_name,
         own.shape,      wanted.kind == ShapeKind::kBox ? ShapeKind::kBox : own.kind};
  const Status status = try_hitbox(*this, hitbox, holder, shape);
  const Hitbox after = own;
  own = before;
  revise(*this);
  if (!status.ok()) {
    pose_hitbox(*this, hitbox);
    return status;
  }
  mark_dirty(*this, own.owner);
  remove_proxy(*this, hitbox);
  own = after;
  note_growth(*this, own, before.enabled != 0 ? &before.offset : nullptr);
  mark_placed(*this, own.owner);
  insert_proxy(*this, hitbox);
  return {};
}

void World::remove_hitbox(uint32_t hitbox) {
  const uint32_t entity = state.hitboxes[hitbox].owner;
  mark_dirty(*this, entity);
  link_to(*this, entity, hitbox) = state.hitboxes[hitbox].next;
  free_hitbox(*this, hitbox);
  derive_flags(*this, entity);
  revise(*this);
}

uint32_t World::find_hitbox(uint32_t entity_id, uint32_t hitbox_id) const {
  const uint32_t entity = find_entity(entity_id);
  if (entity == kNone) return kNone;
  for (const uint32_t hitbox : HitboxesOf(*this, root_of(*this, entity))) {
    if (state.hitboxes[hitbox].id == hitbox_id) return hitbox;
  }
  return kNone;
}

}  // namespace carom::world
