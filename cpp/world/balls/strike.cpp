#include "world/balls/event.h"

// Impacts: bounce, friction and `hit`, and a ball against what gives way to it.
namespace carom::world::balls {

double rebound_of(double closing, double bounce, Vec2 pull) {
  const double rebound = closing * bounce;
  return rebound >= 1 && rebound * rebound >= 4 * dot(pull, pull) ? rebound : 0;
}

bool is_impact(Vec2 relative, Vec2 normal, double radius, double bounce, Vec2 pull) {
  return 4 * dot(relative, relative) > radius * radius || rebound_of(-dot(relative, normal), bounce, pull) > 0;
}

bool Event::is_partner(const Surface& surface) const {
  if (!surface.yields) return false;
  const Member& other = step_.members[surface.member];
  if (surface.form == Form::kBall) return !is_backed(other, -surface.normal);
  return !step_.settling && (other.held & bit(side_against(surface.normal))) == 0;
}

double Event::bounce_on(const Surface& surface) {
  return max(own().bounce, surface.member == kNone ? 0 : step_.members[surface.member].bounce);
}

bool Event::is_sharp(const Surface& surface) {
  const double radius = surface.form == Form::kBall ? min(own().radius, surface.radius) : own().radius;
  return is_impact(own().path.way - surface.path.way, surface.normal, radius,
                   surface.gap < -kTouch ? 0 : bounce_on(surface), pull_);
}

void Event::kick(Member& member, Vec2 velocity, Vec2 way) const {
  member.velocity = capped(member.velocity + velocity);
  // What is left to do while settling is to make way, and not to move on.
  if (!step_.settling) member.path.turn(now_, capped(member.path.way + way));
}

void Event::rub(const Surface& surface, double push, Member* other, double share) {
  Member& ball = own();
  const Member* const owner = surface.member == kNone ? nullptr : &step_.members[surface.member];
  const double most = push * max(ball.grip, owner == nullptr ? 0 : owner->grip);
  if (most <= 0) return;
  const Vec2 tangent = tangent_of(surface.normal);
  const Vec2 theirs = owner != nullptr ? velocity_of(surface) : from_speed(contact_with(surface).velocity);
  const bool both_roll = other != nullptr && has(*other, kRound);
  const double slip = dot(ball.velocity - theirs, tangent) - ball.rim - (both_roll ? other->rim : 0);
  const double change = clamp(-slip / (1 + 2 * share + (both_roll ? 2 * (1 - share) : 0)), -most, most);
  kick(ball, tangent * (change * share), tangent * (change * share));
  ball.rim -= 2 * change * share;
  if (other != nullptr) kick(*other, tangent * (change * (share - 1)), tangent * (change * (share - 1)));
  if (both_roll) other->rim -= 2 * change * (1 - share);
}

void Event::tell(const Surface& surface, bool bounces) {
  if ((step_.heard & bit(kHitEvent)) == 0) return;
  Surface at_start;
  copy(at_start, surface);
  at_start.path.start = surface.form == Form::kBall ? start_of(world_, step_.members[surface.member]) : Vec2{};
  at_start.measure(start_of(world_, own()), own().radius, 0);
  if (bounces || at_start.gap > kFlush)
    report_hit(world_, index_, surface.member, contact_with(surface), own().path.way,
               surface.path.way + surface.turning);
}

bool Event::strike() {
  if (has(own(), kJammed)) return false;
  for (const Surface* const surface : step_.around.facing) {
    if (!surface->blocks || surface->gap > kFlush || !is_partner(*surface)) continue;
    const Vec2 normal = surface->normal;
    const double nearing = dot(surface->path.way - own().path.way, normal);
    if (nearing <= 1.0 / 16 || (nearing * (1 - now_) < kSlop && !is_sharp(*surface))) continue;
    Member& ball = own();
    Member& other = step_.members[surface->member];
    if (has(other, kRound) && is_backed(ball, normal) && other.inverse_mass > 0 && !has(other, kJammed)) {
      // To the other, this one is a wall.
      other.flags |= kLively | kNearSurface;
      schedule(world_, surface->member, now_);
      continue;
    }
    for (Member* const member : {&ball, &other}) member->backing[kX] = member->backing[kY] = 0;
    const double share = ball.inverse_mass / (ball.inverse_mass + other.inverse_mass);
    const double closing = max(dot(other.velocity - ball.velocity, normal), 0.0);
    const double gain = closing > 0 ? 1 + rebound_of(closing, bounce_on(*surface), pull_) / closing : 1;
    tell(*surface, gain > 1);
    const Vec2 ways[2] = {ball.path.way + normal * (nearing * gain * share),
                          other.path.way + normal * (nearing * gain * (share - 1))};
    kick(ball, normal * (closing * gain * share), {});
    kick(other, normal * (closing * gain * (share - 1)), {});
    ball.path.turn(now_, capped(ways[0]));
    other.path.turn(now_, capped(ways[1]));
    rub(*surface, closing * gain, &other, share);
    ball.flags |= kLively;
    other.flags |= kLively | kNearSurface | kPushed;
    if (++ball.impacts == kMostImpacts) {
      ball.flags |= kJammed;
      ball.path.turn(now_, {});
    }
    follow(world_, surface->member, now_);
    if (!has(other, kRound)) {
      alert_balls_near(world_, surface->member, now_);
    } else {
      if (!step_.settling) log_turn(world_, other, now_);
      schedule(world_, surface->member, now_);
    }
    return true;
  }
  return false;
}

}  // namespace carom::world::balls
