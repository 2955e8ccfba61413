#include "world/balls/parts.h"

// Adding, changing and removing joints.
namespace carom::world {
namespace {

void unsettle_ends(World& world, const Joint& joint) {
  for (const uint32_t id : joint.end_ids) {
    if (id != 0) mark_dirty(world, root_of(world, world.find_entity(id)));
  }
  revise(world);
}

}  // namespace

void add_joint(World& world, const Joint& wanted) {
  Joint& joint = world.state.balls.joints.push(wanted);
  joint.id = world.state.next_id++;
  joint.impulse = 0;
  for (const uint32_t id : joint.end_ids) {
    if (id != 0) world.state.bodies[world.find_entity(id)].flags |= kJointed;
  }
  unsettle_ends(world, joint);
}

void set_joint(World& world, uint32_t index, const Joint& wanted) {
  Joint& joint = world.state.balls.joints[index];
  joint = {joint.id,
           {joint.end_ids[0], joint.end_ids[1]},
           {wanted.offsets[0], wanted.offsets[1]},
           wanted.least,
           wanted.most,
           joint.impulse,
           wanted.stiffness};
  unsettle_ends(world, joint);
}

void remove_joint(World& world, uint32_t index) {
  Array<Joint>& joints = world.state.balls.joints;
  const Joint gone = joints[index];
  unsettle_ends(world, gone);
  joints.erase(index);
  for (const uint32_t id : gone.end_ids) {
    bool joined = id == 0;
    for (const Joint& joint : joints) joined |= joint.end_ids[0] == id || joint.end_ids[1] == id;
    if (!joined) world.state.bodies[world.find_entity(id)].flags &= ~kJointed;
  }
}

void remove_joints_of(World& world, uint32_t entity) {
  const Array<Joint>& joints = world.state.balls.joints;
  const uint32_t id = world.state.bodies[entity].id;
  for (uint32_t i = joints.size(); i-- > 0;) {
    if (joints[i].end_ids[0] == id || joints[i].end_ids[1] == id) remove_joint(world, i);
  }
}

void mark_jointed(World& world) {
  world.balls.joint_revision = 0;
  for (const Joint& joint : world.state.balls.joints) {
    for (const uint32_t id : joint.end_ids) {
      if (id != 0) world.state.bodies[world.find_entity(id)].flags |= kJointed;
    }
  }
}

bool is_sound(const World& world, const Joint& joint) {
  bool sound = joint.end_ids[0] != joint.end_ids[1] && joint.least >= 0 && joint.least <= joint.most &&
               joint.most <= kMaxShapeReach && joint.stiffness >= 0 && joint.stiffness <= 1;
  for (uint32_t side = 0; side < 2; ++side) {
    const auto [x, y] = joint.offsets[side];
    const bool fixed = side == 1 && joint.end_ids[side] == 0;
    sound = sound && contains(fixed ? kWorld : kShapeRange, {{x, y, x, y}}) &&
            (fixed || world.find_entity(joint.end_ids[side]) != kNone);
  }
  return sound;
}

}  // namespace carom::world
