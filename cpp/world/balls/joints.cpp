#include "world/balls/parts.h"

namespace carom::world::balls {
namespace {

// The entities at the ends of each joint. A fixed point is kNone.
const Array<Pair>& joint_ends(World& world) {
  BallStep& step = world.balls;
  const Array<Joint>& joints = world.state.balls.joints;
  if (step.joint_revision == world.state.revision && step.joint_revision != 0) return step.joint_ends;
  step.joint_revision = 0;
  step.joint_ends.clear();
  for (const Joint& joint : joints)
    step.joint_ends.push({world.find_entity(joint.end_ids[0]), world.find_entity(joint.end_ids[1])});
  step.joint_revision = world.state.revision;
  return step.joint_ends;
}

// An attached entity moves as its root does.
uint32_t mover_of(const World& world, uint32_t entity) {
  return entity != kNone && has(world.state.bodies[entity], kInFamily) ? root_of(world, entity) : entity;
}

bool is_loose(const World& world, uint32_t entity) {
  return entity != kNone && !is_immovable(world.state.bodies[entity]);
}

bool is_awake(const World& world, uint32_t entity) {
  if (entity == kNone) return false;
  const Body& body = world.state.bodies[entity];
  return !has(body, kAsleep) ||
         (has(body, kInfinite) && !world.state.turns.empty() && world.state.turns[entity].spin != 0);
}

// One end of a joint, at the start of the step.
struct End {
  uint32_t entity;
  Vec2 point;
  Vec2 swing;  // How far a spin takes the point in this step.
  double inverse_mass;
};

End end_of(const World& world, const Joint& joint, uint32_t side, uint32_t entity) {
  End end{mover_of(world, entity), to_vec2(joint.offsets[side]), {}, 0};
  if (entity == kNone) return end;
  const Body& body = world.state.bodies[end.entity];
  const Vec2 offset = end.point;
  const auto placed = [&](double ago) {
    if (world.state.turns.empty()) return has(body, kFlipX) ? Vec2{-offset.x, offset.y} : offset;
    const Frame frame = frame_of(world, entity, ago);
    // A push on a finite mass turns nothing, so there the offset stays upright.
    const Vec2 turned = has(body, kInfinite) ? rotated(offset, rotation_by(frame.angle)) : offset;
    return to_vec2(frame.origin) + Vec2{frame.mirrored ? -turned.x : turned.x, turned.y};
  };
  const bool is_bare = joint.offsets[side] == Point{} && entity == end.entity;
  const int32_t remainder[2] = {body.remainder[kX], body.remainder[kY]};
  const Vec2 arm = is_bare ? Vec2{} : placed(1);
  end.point = to_vec2(position_in(body)) + from_speed(remainder) + arm;
  if (!is_bare) end.swing = placed(0) - arm;
  if (!is_immovable(body)) end.inverse_mass = inverse_mass_of(body);
  return end;
}

// Calls visit(joint, a, b) for each that has something to move.
template <class Visit>
void for_each_taut(World& world, Visit visit) {
  const Array<Pair>& ends = joint_ends(world);
  for (uint32_t i = 0; i < ends.size(); ++i) {
    const uint32_t a = mover_of(world, ends[i].a);
    const uint32_t b = mover_of(world, ends[i].b);
    if (a == b || !((is_loose(world, a) && is_awake(world, a)) || (is_loose(world, b) && is_awake(world, b)))) continue;
    Joint& joint = world.state.balls.joints[i];
    visit(joint, end_of(world, joint, 0, ends[i].a), end_of(world, joint, 1, ends[i].b));
  }
}

}  // namespace

bool wake_joined(World& world) {
  const Array<Pair>& ends = joint_ends(world);
  bool any = false;
  // Forth and back, so that a chain wakes in two passes from either end.
  for (bool woke = true, back = false; std::exchange(woke, false); back = !back) {
    for (uint32_t i = 0; i < ends.size(); ++i) {
      const Pair pair = ends[back ? ends.size() - 1 - i : i];
      const uint32_t a = mover_of(world, pair.a);
      const uint32_t b = mover_of(world, pair.b);
      const uint32_t sleeper = is_awake(world, a) ? b : a;
      if (is_awake(world, a) == is_awake(world, b) || !is_loose(world, sleeper)) continue;
      wake(world, sleeper);
      any = woke = true;
    }
  }
  return any;
}

void pull_springs(World& world) {
  for_each_taut(world, [&](const Joint& joint, const End& a, const End& b) {
    if (joint.stiffness == 1) return;
    const auto after = [&](const End& end) {
      return end.point + end.swing +
             (end.entity == kNone ? Vec2{} : from_speed(world.state.bodies[end.entity].velocity));
    };
    const Vec2 apart = after(b) - after(a);
    const double length = length_of(apart);
    const double error = clamp<double>(length, joint.least, joint.most) - length;
    const Vec2 change = (length > 0 ? apart * (1 / length) : Vec2{0, 1}) *
                        (joint.stiffness * error / (a.inverse_mass + b.inverse_mass));
    for (const End* const end : {&a, &b}) {
      if (end->inverse_mass == 0) continue;
      int32_t* const velocity = world.state.bodies[end->entity].velocity;
      const Vec2 pulled = from_speed(velocity) + change * (end == &a ? -a.inverse_mass : b.inverse_mass);
      velocity[kX] = speed_of(pulled.x);
      velocity[kY] = speed_of(pulled.y);
    }
  });
}

void enlist_joined(World& world) {
  BallStep& step = world.balls;
  for_each_taut(world, [&](const Joint& joint, const End& a, const End& b) {
    for (const End* const end : {&a, &b}) {
      if (end->inverse_mass == 0) continue;
      const End& other = end == &a ? b : a;
      const bool dragged = other.entity != kNone && other.inverse_mass == 0 && is_awake(world, other.entity);
      const uint32_t member = enlist(world, end->entity);
      step.members[member].flags |= kJoined | (joint.stiffness == 1 ? kSolved : 0) | (dragged ? kRestless : 0);
    }
    if (a.inverse_mass > 0 && b.inverse_mass > 0)
      step.bonds.push({find_member(world, a.entity), find_member(world, b.entity)});
  });
}

void add_links(World& world) {
  Solver& solver = world.balls.solver;
  solver.links.clear();
  for_each_taut(world, [&](const Joint& joint, const End& a, const End& b) {
    if (joint.stiffness < 1) return;
    const auto body_of = [&](const End& end) {
      if (end.inverse_mass > 0) return find_member(world, end.entity);
      const Body* const wall = end.entity == kNone ? nullptr : &world.state.bodies[end.entity];
      return add_kinematic(
          solver, wall == nullptr || has(*wall, kStuck) ? end.swing : from_speed(wall->velocity) + end.swing, 0);
    };
    const Vec2 apart = b.point - a.point;
    const uint32_t first = body_of(a);
    solver.links.push({first,
                       body_of(b),
                       {static_cast<float>(apart.x), static_cast<float>(apart.y)},
                       static_cast<float>(joint.least),
                       static_cast<float>(joint.most),
                       static_cast<float>(a.inverse_mass / (a.inverse_mass + b.inverse_mass)),
                       static_cast<float>(joint.impulse) / kSpeedPerLength,
                       static_cast<uint32_t>(&joint - world.state.balls.joints.data())});
  });
}

void keep_links(World& world) {
  for (const Link& link : world.balls.solver.links) {
    world.state.balls.joints[link.joint].impulse = speed_of(link.impulse);
    for (const uint32_t end : {link.a, link.b}) {
      if (end < world.balls.members.size() && link.impulse != 0) world.balls.members[end].flags |= kPressed;
    }
  }
}

}  // namespace carom::world::balls
