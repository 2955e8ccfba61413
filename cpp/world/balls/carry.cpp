#include "world/balls/parts.h"

// A ball's stored velocity leaves out its carrier's, as a box's does. Within a step it has both.
namespace carom::world::balls {
namespace {

constexpr uint32_t kCarried = kRiding | kStacked;
constexpr uint32_t kMostLayers = 32;

void find_carrier(World& world, uint32_t index, double time) {
  BallStep& step = world.balls;
  const Side down = ground_side(world, step.members[index].entity);
  if (down == kNoSide) return;
  const Surroundings& around = look_at_touches(world, index, time, Seeking::kNoBalls);
  const Surface* ground = nullptr;
  for (const Surface* const surface : around.facing) {
    if (side_against(surface->normal) != down) continue;
    if (ground == nullptr || dot(surface->normal - ground->normal, way_toward(down)) < 0) ground = surface;
  }
  if (ground == nullptr) return;
  Vec2 carry = from_speed(contact_with(*ground).velocity);
  if (ground->entity != kNone) {
    const Member& other = step.members[ground->member];
    carry = carries(world.state.bodies[ground->entity]) ? other.velocity - other.carry : Vec2{};
    if (ground->yields) {
      carry = replaced(carry, axis_of(down), 0);
      carry = carry + ride_of(world, ground->entity);
    }
  }
  if (dot(carry, carry) == 0) return;
  step.members[index].carry = carry;
  step.members[index].flags |= kRiding;
}

// Hands the ride of a ball on to one that stands on it. Returns whether it did.
bool hand_on(const World& world, const Member& lower, Member& upper, double time) {
  if (!has(lower, kCarried) || has(upper, kCarried)) return false;
  const Vec2 apart = upper.path.at(time) - lower.path.at(time);
  const double distance = length_of(apart);
  const Side down = ground_side(world, upper.entity);
  if (distance > lower.radius + upper.radius + kTouch || down == kNoSide ||
      dot(apart, way_toward(down)) > -distance / 8)
    return false;
  upper.carry = lower.carry;
  upper.flags |= kStacked;
  return true;
}

void find_carriers(World& world, double time) {
  BallStep& step = world.balls;
  bool grew = false;
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    step.members[i].carry = {};
    step.members[i].flags &= ~kCarried;
    if (has(step.members[i], kNearSurface)) find_carrier(world, i, time);
    grew |= has(step.members[i], kCarried);
  }
  for (uint32_t layer = 0; layer < kMostLayers && std::exchange(grew, false); ++layer) {
    for (const auto [a, b] : step.pairs) {
      grew |= hand_on(world, step.members[a], step.members[b], time) ||
              hand_on(world, step.members[b], step.members[a], time);
    }
  }
}

}  // namespace

Vec2 ride_of(World& world, uint32_t box) {
  Vec2 ride{};
  const bool skipped = std::exchange(world.balls.skips_balls, true);
  for (uint32_t layer = 0; layer < kMostLayers && world.balls.any_carrier && box != kNone; ++layer) {
    const Side down = ground_side(world, box);
    const Touch* const ground = down == kNoSide ? nullptr : widest_touch(gather_touches(world, box, down));
    if (ground == nullptr) break;
    const Body* const under = ground->other == kNone ? nullptr : &world.state.bodies[ground->other];
    Vec2 own = under == nullptr || carries(*under) ? from_speed(ground->contact.velocity) : Vec2{};
    box = under == nullptr || has(*under, kInfinite) ? kNone : ground->other;
    if (box != kNone) own = replaced(own, axis_of(down), 0);
    ride = ride + own;
  }
  world.balls.skips_balls = skipped;
  return ride;
}

void board_carriers(World& world) {
  BallStep& step = world.balls;
  if (!step.any_carrier) return;
  find_carriers(world, 0);
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    Member& ball = step.members[i];
    if (!has(ball, kCarried) || ball.inverse_mass == 0) continue;
    ball.path.way = ball.velocity = ball.velocity + ball.carry;
    ball.flags |= kRestless;
  }
}

void leave_carriers(World& world) {
  BallStep& step = world.balls;
  if (!step.any_carrier) return;
  // Across its weight, a ball keeps its own velocity as it boards and leaves. One in a pile keeps its true one.
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    Member& ball = step.members[i];
    ball.earlier = ball.carry;
    ball.flags = (ball.flags & ~kRode) | (has(ball, kRiding) ? kRode : 0);
  }
  find_carriers(world, 1);
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    Member& ball = step.members[i];
    const bool was_carried = dot(ball.earlier, ball.earlier) > 0;
    Vec2 carry = has(ball, kRode) || (was_carried && has(ball, kCarried)) ? ball.earlier
                 : has(ball, kStacked)                                    ? ball.carry
                                                                          : Vec2{};
    const Axis axis = axis_of(ground_side(world, ball.entity));
    if (has(ball, kCarried)) carry = replaced(carry, axis, along(ball.carry, axis));
    ball.carry = carry;
  }
}

}  // namespace carom::world::balls
