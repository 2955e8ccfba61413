#include "world/balls/event.h"

// A ball against what does not give way to it.
namespace carom::world::balls {
namespace {

// A step keeps (v + g/2)^2 / 2 + g h exactly, for a speed v toward a surface that is h away. This is the speed away
// with which a ball must end the step to have its due share of that, if it bounced with `left` of the step to go.
double speed_after_bounce(double closing, double rebound, double pull, double left) {
  const double share = rebound / closing;
  const double at_impact = (closing + pull / 2) * (closing + pull / 2) - 2 * pull * left * closing;
  return pull / 2 + __builtin_sqrt(max(share * share * at_impact - 2 * pull * left * rebound, 0.0));
}

}  // namespace

Surface* Event::culprit() {
  Surface* worst = nullptr;
  double most = -1;
  for (Surface* const surface : step_.around.facing) {
    if (!surface->blocks || surface->gap > kFlush || is_partner(*surface)) continue;
    const double closing = dot(surface->path.way + surface->turning, surface->normal);
    const bool overruns = surface->entity != kNone && is_unstoppable(world_.state.bodies[surface->entity]);
    const double rank = (closing > 0 ? 2 : 0) + (surface->yields ? 1 : 0) + (overruns || surface->spin != 0 ? 1 : 0) +
                        (surface->entity != kNone ? 0.5 : 0);
    if (rank > most) worst = surface;
    most = max(most, rank);
  }
  return worst;
}

bool Event::project(Vec2& x, Keeping keeping, double slack) {
  Limit limits[Surroundings::kMostFacing];
  uint32_t count = 0;
  for (const Surface* const surface : step_.around.facing) {
    if (!surface->blocks || (keeping == Keeping::kPlace ? is_partner(*surface) : !surface->firm)) continue;
    const Vec2 theirs = keeping == Keeping::kWay ? surface->path.way + surface->turning : velocity_of(*surface);
    const double depth = surface->yields ? min(-surface->gap, 0.0) : -surface->gap - slack;
    limits[count++] = {surface->normal, keeping == Keeping::kPlace ? depth : dot(theirs, surface->normal)};
  }
  return keep_within(limits, count, x);
}

void Event::overrun(Surface& by) {
  if (!by.yields) crush(world_.state.bodies[own().entity], false, axis_of(side_against(by.normal)));
  own().overrun_by = by.member + 1;
  own().flags |= kBuried;
  for (Surface& surface : step_.around.all) {
    if (&surface == &by || (by.entity != kNone && surface.entity == by.entity)) surface.blocks = false;
  }
}

bool Event::keep_out() {
  const Array<Surface*>& facing = step_.around.facing;
  if (facing.empty() || facing[0]->gap > kFlush) return true;
  const Surface& nearest = *facing[0];
  const double margin = margin_of(own().radius);
  const bool lands = nearest.gap > 0 && nearest.firm && dot(nearest.path.way - own().path.way, nearest.normal) > 0;
  Vec2 move = lands ? nearest.normal * -nearest.gap : Vec2{};
  for (double slack = 0; !project(move, Keeping::kPlace, slack);) {
    if (slack == kDeepest && culprit() == nullptr) return true;
    if (slack == kDeepest) overrun(*culprit());
    slack = slack == 0 ? kFlush : kDeepest;
  }
  const double length = length_of(move);
  own().path.start = own().path.start + move * min(margin / max(length, 1.0), 1.0);
  if (length > kFlush) return false;
  for (Surface* const surface : facing) surface->gap += dot(move, surface->normal);
  return true;
}

void Event::crush_row(Axis axis) {
  crush(world_.state.bodies[own().entity], false, axis);
  for (const Surface* const surface : step_.around.facing) {
    uint32_t member = surface->firm ? surface->member : kNone;
    for (uint32_t count = 0; count < kMostEvents && member != kNone && has(step_.members[member], kRound); ++count) {
      crush(world_.state.bodies[step_.members[member].entity], false, axis);
      member = step_.members[member].inverse_mass > 0 ? step_.members[member].backer : kNone;
    }
  }
}

bool Event::halt(Surface& surface) {
  const bool pushes = dot(surface.path.way, surface.normal) > 0;
  if (!pushes || surface.form == Form::kBall || is_unstoppable(world_.state.bodies[surface.entity])) return false;
  if (!surface.yields) crush_row(axis_of(side_against(surface.normal)));
  Member& other = step_.members[surface.member];
  // A box keeps the part of its move that runs along the ball.
  const Axis axis = axis_of(side_against(surface.normal));
  const Vec2 way = surface.yields && along(other.path.way, axis) != 0 ? other.path.way : Vec2{};
  other.velocity = replaced(other.velocity, axis, 0);
  other.path.turn(now_, replaced(way, axis, 0));
  other.flags |= kPushed | kHalted;
  follow(world_, surface.member, now_);
  alert_balls_near(world_, surface.member, now_);
  return true;
}

bool Event::deflect() {
  Member& ball = own();
  const Array<Surface*>& facing = step_.around.facing;
  if (facing.empty() || facing[0]->gap > kFlush) return true;
  for (const Surface* const surface : facing) {
    if (!surface->blocks || !surface->firm) continue;
    const Vec2 normal = surface->normal;
    const double closing = dot(velocity_of(*surface) - ball.velocity, normal);
    const double nearing = dot(surface->path.way + surface->turning - ball.path.way, normal);
    const double rebound = rebound_of(closing, bounce_on(*surface), pull_);
    if (nearing > 1.0 / 16) tell(*surface, rebound > 0);
    if (rebound == 0 && nearing > 0 && dot(surface->path.way + surface->turning, normal) <= 1) {
      for (Axis axis = 0; axis < 2; ++axis) ball.backing[axis] = static_cast<float>(along(normal, axis));
      ball.backer = surface->member;
    }
    if (rebound == 0) continue;
    ball.backing[kX] = ball.backing[kY] = 0;
    const double leaving =
        step_.settling ? rebound : speed_after_bounce(closing, rebound, -dot(pull_, normal), 1 - now_);
    kick(ball, normal * (closing + leaving), normal * (max(nearing, 0.0) * (1 + rebound / closing)));
    rub(*surface, closing + rebound, nullptr, 1);
    // In a corner, that may have sent it into the other side.
    if (facing.size() > 1 && ball.events < kMostImpacts) return false;
  }
  return slide();
}

bool Event::slide() {
  Member& ball = own();
  const Array<Surface*>& facing = step_.around.facing;
  for (const bool rubbed : {false, true}) {
    Vec2 way = ball.path.way;
    while (!project(way, Keeping::kWay, 0)) {
      // A press that only closes the gap as the step ends has crushed nothing yet.
      if (now_ == 1) return true;
      Surface& surface = *culprit();
      if (halt(surface)) return false;
      overrun(surface);
    }
    ball.path.turn(now_, way = capped(way));
    const Vec2 before = ball.velocity;
    project(ball.velocity, Keeping::kVelocity, 0);
    if (rubbed || !step_.any_grip) break;
    const Vec2 held = ball.velocity;
    const Vec2 change = held - before;
    for (const Surface* const surface : facing) {
      if (surface->blocks && surface->firm) rub(*surface, dot(change, surface->normal), nullptr, 1);
    }
    // In a notch, friction only takes its spin. It would otherwise rock from side to side for ever.
    uint32_t pushing = 0;
    for (const Surface* const surface : facing) {
      if (surface->firm && dot(change, surface->normal) > 0 &&
          dot(held - velocity_of(*surface), surface->normal) < 1.0 / 16)
        ++pushing;
    }
    if (pushing < 2) continue;
    ball.velocity = held;
    ball.path.turn(now_, way);
  }
  return true;
}

}  // namespace carom::world::balls
