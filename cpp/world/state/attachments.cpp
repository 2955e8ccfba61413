#include <cstring>

#include "world/state/edits.h"
#include "world/state/hitbox_shapes.h"

// An attached entity lends its hitboxes to its root, among whose own they stand in order of id. So the rules of motion
// know nothing of attachments, and the entity itself only follows.
namespace carom::world {
namespace {

// Of the first whose child is not before this one.
uint32_t attachment_index(const World& world, uint32_t child_id) {
  return lower_bound_by(world.state.attachments, &Attachment::child_id, child_id);
}

const Attachment* attachment_by_id(const World& world, uint32_t child_id) {
  const Array<Attachment>& attachments = world.state.attachments;
  const uint32_t index = attachment_index(world, child_id);
  return index < attachments.size() && attachments[index].child_id == child_id ? &attachments[index] : nullptr;
}

uint32_t find_entity_at(const World& world, uint32_t id, uint32_t likely_slot) {
  const Array<Body>& bodies = world.state.bodies;
  return likely_slot < bodies.size() && bodies[likely_slot].id == id ? likely_slot : world.find_entity(id);
}

// As if it were attached to nothing.
Frame own_frame(const World& world, uint32_t entity, double ago) {
  const Turn& turn = world.state.turns[entity];
  return {{}, turn.angle - turn.spin * ago, has(world.state.bodies[entity], kFlipX)};
}

Point origin_on(const Frame& parent, const Attachment& attachment) {
  const Rotation rotation = parent.angle == 0 ? Rotation{} : rotation_by(parent.angle);
  return Pose{attachment.offset, rotation, parent.mirrored, parent.origin}.place({});
}

// False if the parents go on for too long, as they do in a ring.
bool find_root(const World& world, Attachment& attachment) {
  uint32_t depth = 0;
  for (const Attachment* above = &attachment; above != nullptr; above = attachment_by_id(world, above->parent_id)) {
    // Past the limit, so that joining two families that are within it still finds their root.
    if (++depth > 2 * kMaxAttachmentDepth + 1) break;
    attachment.root_id = above->parent_id;
  }
  return depth <= kMaxAttachmentDepth;
}

uint32_t count_hitboxes(const World& world, uint32_t owner) {
  uint32_t count = 0;
  for ([[maybe_unused]] const uint32_t hitbox : HitboxesOf(world, owner)) ++count;
  return count;
}

// Hands each hitbox of `owner` to the root that its holder has now.
void hand_over_hitboxes(World& world, uint32_t owner) {
  Array<Hitbox>& hitboxes = world.state.hitboxes;
  for (uint32_t* link = &world.state.bodies[owner].first_hitbox; *link != kNone;) {
    const uint32_t slot = *link;
    Hitbox& hitbox = hitboxes[slot];
    const uint32_t holder = holder_of(world, hitbox);
    hitbox.owner = root_of(world, holder);
    if (hitbox.owner == owner) {
      link = &hitbox.next;
      continue;
    }
    if (hitbox.kind == ShapeKind::kBox && (hitbox.shape == 0 || holder == hitbox.owner)) {
      store_box(world, slot, holder, local_box(world, hitbox));
    }
    *link = hitbox.next;
    uint32_t* place = &world.state.bodies[hitbox.owner].first_hitbox;
    while (*place != kNone && hitboxes[*place].id < hitbox.id) place = &hitboxes[*place].next;
    hitbox.next = *place;
    *place = slot;
  }
}

// Changes only the state, so that the opposite call undoes it. A parent id of 0 detaches.
Status relink(World& world, uint32_t child, const Attachment& wanted) {
  Array<Attachment>& attachments = world.state.attachments;
  const uint32_t old_root = root_of(world, child);
  const uint32_t index = attachment_index(world, wanted.child_id);
  if (old_root != child) attachments.erase(index);
  if (wanted.parent_id != 0) {
    attachments.push({});
    std::memmove(&attachments[index] + 1, &attachments[index], (attachments.size() - 1 - index) * sizeof(Attachment));
    attachments[index] = wanted;
    attachments[index].root_id = world.state.bodies[old_root].id;
  }
  bool shallow = true;
  for (Attachment& attachment : attachments) {
    if (attachment.root_id == world.state.bodies[old_root].id) shallow &= find_root(world, attachment);
  }
  hand_over_hitboxes(world, old_root);
  if (!shallow) return Status::refused("attachments may be at most 16 deep");
  pose_hitboxes(world, root_of(world, child));
  return check_hitboxes(world, root_of(world, child));
}

void derive_link_flag(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  body.flags &= ~kInFamily;
  for (const Attachment& attachment : world.state.attachments) {
    if (attachment.child_id == body.id || attachment.parent_id == body.id) body.flags |= kInFamily;
  }
}

// After relink().
void announce_relink(World& world, uint32_t child, uint32_t old_parent) {
  derive_link_flag(world, child);
  if (old_parent != kNone) derive_link_flag(world, old_parent);
  mark_placed(world, old_parent == kNone ? child : root_of(world, old_parent));
  const uint32_t root = root_of(world, child);
  for (const uint32_t hitbox : HitboxesOf(world, root)) {
    remove_proxy(world, hitbox);
    world.broadphase.owners[hitbox] = root;
    insert_proxy(world, hitbox);
  }
  mark_placed(world, root);
  follow_parents(world, root);
  revise(world);
}

}  // namespace

const Attachment* attachment_of(const World& world, uint32_t entity) {
  return attachment_by_id(world, world.state.bodies[entity].id);
}

uint32_t root_of(const World& world, uint32_t entity) {
  const Attachment* const attachment = attachment_of(world, entity);
  return attachment == nullptr ? entity : world.find_entity(attachment->root_id);
}

Frame frame_of(const World& world, uint32_t entity, double ago) {
  const Frame own = own_frame(world, entity, ago);
  const Attachment* const attachment = attachment_of(world, entity);
  if (attachment == nullptr) return own;
  const Frame above = frame_of(world, world.find_entity(attachment->parent_id), ago);
  return {origin_on(above, *attachment), own.angle + (own.mirrored ? -above.angle : above.angle),
          own.mirrored != above.mirrored};
}

void follow_parents(World& world, uint32_t root) {
  Array<Body>& bodies = world.state.bodies;
  if (root != kNone && !has(bodies[root], kInFamily)) return;
  Array<Pair>& hints = world.derived.attached;
  for (uint32_t i = 0; i < world.state.attachments.size(); ++i) {
    const Attachment& attachment = world.state.attachments[i];
    if (root != kNone && attachment.root_id != bodies[root].id) continue;
    const Pair hint = i < hints.size() ? hints[i] : Pair{};
    const uint32_t child = find_entity_at(world, attachment.child_id, hint.slot[0]);
    const uint32_t parent = find_entity_at(world, attachment.parent_id, hint.slot[1]);
    if (i < hints.size()) hints[i] = {{child, parent}};
    const bool is_direct = attachment.parent_id == attachment.root_id;
    const Body& leader = bodies[is_direct ? parent : world.find_entity(attachment.root_id)];
    const Point origin = origin_on(is_direct ? own_frame(world, parent, 0) : frame_of(world, parent), attachment);
    for (Axis axis = kX; axis <= kY; ++axis) {
      bodies[child].position[axis] = clamp(leader.position[axis] + origin[axis], -kWorldEdge, kWorldEdge);
      bodies[child].velocity[axis] = leader.velocity[axis];
      bodies[child].remainder[axis] = 0;
    }
    place_boxes(world, child);
  }
}

Status World::attach(uint32_t child, uint32_t parent, int32_t x, int32_t y) {
  const uint32_t child_id = state.bodies[child].id;
  for (uint32_t id = state.bodies[parent].id; id != 0;) {
    if (id == child_id) return Status::refused("it would be attached to itself");
    const Attachment* const above = attachment_by_id(*this, id);
    id = above != nullptr ? above->parent_id : 0;
  }
  state.attachments.reserve(state.attachments.size() + 1);
  derived.attached.resize(state.attachments.size() + 1);
  reserve_shape(*this, count_hitboxes(*this, child) * Shape{ShapeKind::kBox, 0, 2}.size());
  const Attachment* const current = attachment_of(*this, child);
  const Attachment before = current != nullptr ? *current : Attachment{child_id};
  const Attachment wanted{child_id, state.bodies[parent].id, 0, {x, y}};
  // A rehearsal, since what leans on it must be marked while it is still in its old place.
  const uint32_t stored = state.shapes.size();
  const Status status = relink(*this, child, wanted);
  static_cast<void>(relink(*this, child, before));
  state.shapes.resize_for_overwrite(stored);
  if (!status.ok()) return status;
  mark_dirty(*this, root_of(*this, child));
  static_cast<void>(relink(*this, child, wanted));
  state.bodies[parent].flags |= kInFamily;
  announce_relink(*this, child, find_entity(before.parent_id));
  return {};
}

void World::detach(uint32_t child) {
  const Attachment* const attachment = attachment_of(*this, child);
  if (attachment == nullptr) return;
  const uint32_t parent = find_entity(attachment->parent_id);
  const uint32_t root = root_of(*this, child);
  mark_dirty(*this, root);
  // For the velocity, which a game may have set since the last step.
  follow_parents(*this, root);
  const Frame frame = frame_of(*this, child);
  Body& body = state.bodies[child];
  state.turns[child].angle = abs(frame.angle) > kMaxAngle ? wrap_angle(frame.angle) : frame.angle;
  body.flags = (body.flags & ~kFlipX) | (frame.mirrored ? kFlipX : 0);
  static_cast<void>(relink(*this, child, {body.id}));
  announce_relink(*this, child, parent);
}

void release_attachments(World& world, uint32_t entity) {
  const Array<Attachment>& attachments = world.state.attachments;
  for (uint32_t i = attachments.size(); i-- > 0;) {
    if (attachments[i].parent_id == world.state.bodies[entity].id)
      world.detach(world.find_entity(attachments[i].child_id));
  }
  world.detach(entity);
}

bool link_attachments(World& world) {
  uint32_t last_id = 0;
  for (const Attachment& attachment : world.state.attachments) {
    const auto [x, y] = attachment.offset;
    if (attachment.child_id <= last_id || !contains(grown(Rect{}, kMaxAttachmentOffset), {{x, y, x, y}})) return false;
    last_id = attachment.child_id;
    for (const uint32_t id : {attachment.child_id, attachment.parent_id}) {
      if (world.find_entity(id) == kNone) return false;
      world.state.bodies[world.find_entity(id)].flags |= kInFamily;
    }
    keep_turns(world);
  }
  for (Attachment& attachment : world.state.attachments) {
    if (!find_root(world, attachment)) return false;
  }
  for (const Attachment& attachment : world.state.attachments) {
    const uint32_t child = world.find_entity(attachment.child_id);
    hand_over_hitboxes(world, child);
    if (count_hitboxes(world, root_of(world, child)) > kMaxHitboxesOfEntity) return false;
  }
  return true;
}

}  // namespace carom::world
