#include "world/balls/parts.h"

// A press stops at a row of balls that the solver cannot move, as it does at a row of boxes.
namespace carom::world::balls {
namespace {

// A press has wedged a row of balls once each overlaps the next by this much.
constexpr float kWedged = 0.4F * kPixel;

// Whether a press bears on a wall through a row of members, each deep in the next.
bool has_wedged(World& world, uint32_t press, bool crushes) {
  BallStep& step = world.balls;
  const Array<Constraint>& constraints = step.solver.constraints;
  const Vec2 way = normalized(step.members[press].path.way);
  Array<uint32_t>& behind = step.marks;
  behind.assign(step.members.size(), kNone);
  for (bool grew = true; std::exchange(grew, false);) {
    for (uint32_t i = 0; i < constraints.size(); ++i) {
      const Constraint& constraint = constraints[i];
      const double ahead = dot(vector_of(constraint.normal), way);
      if (constraint.impulse <= 0 || abs(ahead) < 0.5) continue;
      const bool rigid = i >= step.soft_constraints;
      const uint32_t from = ahead > 0 ? constraint.a : rigid ? prop_of(step, i).member : constraint.b;
      const uint32_t to = ahead > 0 ? constraint.b : constraint.a;
      if (from == kNone || (from != press && behind[from] == kNone)) continue;
      if (rigid && ahead > 0) {
        // One ball by itself is the sweep's.
        if (behind[from] == press ||
            dot(vector_of(step.solver.motions[to].velocity) - step.members[press].path.way, way) >= 0)
          continue;
        for (uint32_t member = from; crushes && member != press; member = behind[member])
          crush(world.state.bodies[step.members[member].entity], false, axis_of(side_against(way)));
        return true;
      }
      if (behind[to] != kNone || (!rigid && final_gap(step.solver, constraint) > min(-kWedged, constraint.gap)))
        continue;
      behind[to] = from;
      grew = true;
    }
  }
  return false;
}

}  // namespace

bool slow_presses(World& world, bool last_time) {
  BallStep& step = world.balls;
  bool slowed = false;
  for (uint32_t i = step.ball_count; i < step.members.size(); ++i) {
    Member& press = step.members[i];
    if (press.inverse_mass > 0 || dot(press.path.way, press.path.way) == 0) continue;
    // Until it has all but closed the last gap, it only goes less far.
    const bool stops = last_time || length_of(press.path.way) < 2 * kWedged;
    if (is_unstoppable(world.state.bodies[press.entity]) || !has_wedged(world, i, stops)) continue;
    press.path.way = press.path.way * (stops ? 0 : 0.5);
    if (stops) press.velocity = {};
    press.flags |= stops ? kPushed | kHalted : kPushed;
    slowed = true;
  }
  return slowed;
}

}  // namespace carom::world::balls
