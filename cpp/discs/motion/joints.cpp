#include "discs/motion/motion.h"

#include <cmath>

namespace carom::discs {
namespace {

// As in geometry/overlap.h, the grouping of every formula is part of the rules.
void solve_joint(const Joint& joint, Vec2& at_a, Disc& a, Vec2& at_b, Disc& b) {
  const Vec2 apart = at_a - at_b;
  const double distance = length(apart);
  if (distance <= 0) return;

  double target = joint.min_length;
  double sign = 0;
  if (!(joint.min_length >= joint.max_length)) {
    const bool too_short = distance <= joint.min_length;
    if (!too_short && !(distance >= joint.max_length)) return;
    target = too_short ? joint.min_length : joint.max_length;
    sign = too_short ? 1 : -1;
  }
  const Vec2 normal = apart / distance;
  const double error = target - distance;

  if (std::isfinite(joint.strength)) {
    const Vec2 force = normal * (joint.strength * error * 0.5);
    a.velocity += force * a.inv_mass;
    b.velocity -= force * b.inv_mass;
    return;
  }

  double fraction = a.inv_mass / (a.inv_mass + b.inv_mass);
  if (std::isnan(fraction)) fraction = 0.5;
  const double push = error * fraction;
  at_a += normal * push * 0.5;
  at_b -= normal * (error - push) * 0.5;
  const double speed = dot(normal, a.velocity - b.velocity);
  if (sign * speed <= 0) {
    const double own = fraction * speed;
    a.velocity -= normal * own;
    b.velocity += normal * (speed - own);
  }
}

}  // namespace

void solve_joints(State& state, Activity& activity) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const Joint& joint : state.geometry.joints) {
      if (!activity.awake.has(joint.index0) && !activity.awake.has(joint.index1)) continue;
      Vec2& at_a = state.positions[joint.index0];
      Vec2& at_b = state.positions[joint.index1];
      Disc& a = state.discs[joint.index0];
      Disc& b = state.discs[joint.index1];
      const Motion a_before = {at_a, a.velocity};
      const Motion b_before = {at_b, b.velocity};
      solve_joint(joint, at_a, a, at_b, b);
      activity.note(a_before.differs_from(at_a, a.velocity), joint.index0);
      activity.note(b_before.differs_from(at_b, b.velocity), joint.index1);
    }
  }
}

}  // namespace carom::discs
