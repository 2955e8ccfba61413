#include "world/balls/event.h"

// Follows balls along their paths. Each has one event queued: the first time at which it may meet something. There it
// looks around anew, so an event that has gone stale does no harm.
namespace carom::world::balls {
namespace {

constexpr double kTicks = 1 << 30;
// A ball looks no farther ahead than this, or its own size, at one event.
constexpr double kHorizon = 48 * kPixel;

}  // namespace

// Each surface is convex, so it lies behind its tangent.
bool Event::is_needed() {
  constexpr double kHair = 1.0 / 16;
  Member& ball = own();
  if (has(ball, kLively) || !has(ball, kSheltered)) return true;
  for (uint32_t i = 0; i < ball.shelter_size; ++i) {
    Surface& surface = step_.shelters[ball.shelter + i];
    if (surface.yields || dot(surface.path.way, surface.path.way) > 0) {
      surface.path = step_.members[surface.member].path;
      ball.flags &= ~kSheltered;
    }
    const double leaving = dot(ball.path.way - surface.path.way, surface.normal);
    if (min(surface.gap, surface.gap + leaving) > kFlush) continue;
    if (is_partner(surface) ? leaving <= -kSlop || is_sharp(surface)
                            : max(abs(surface.gap), abs(leaving)) > kHair ||
                                  dot(ball.velocity - velocity_of(surface), surface.normal) < -kHair) {
      return true;
    }
  }
  return false;
}

void Event::run() {
  const Path before = own().path;
  look();
  if (keep_out() && deflect() && !strike()) {
    const Vec2 change = own().path.at(1) - before.at(1);
    // It looked along its old way.
    if (dot(change, change) > kTouch * kTouch) {
      if (dot(change, change) > kSlop * kSlop) own().flags |= kLively;
      follow(world_, index_, now_);
      if (!has_looked_ahead()) look();
    }
    plan();
  } else {
    own_ = &step_.members[index_];
    follow(world_, index_, now_);
    schedule(world_, index_, now_);
  }
  const Path& after = own().path;
  if (!step_.settling && (after.way.x != before.way.x || after.way.y != before.way.y)) log_turn(world_, own(), now_);
}

Rect Event::area_ahead(double margin) {
  const double most = max<double>(kHorizon, own().radius);
  const double speed = length_of(own().path.way);
  until_ = speed * (1 - now_) > most ? now_ + most / speed : 1;
  return area_along(own().path.at(now_), own().path.at(until_), own().radius + margin);
}

bool Event::has_looked_ahead() {
  const double until = until_;
  return sought_ == seeking() && contains(area_, area_ahead(kTouch)) && until_ <= until;
}

void Event::look() {
  area_ = area_ahead(margin_of(own().radius));
  sought_ = seeking();
  look_around(world_, own().hitbox, area_, sought_, now_, until_);
  own_ = &step_.members[index_];
  step_.around.face(own().path.at(now_), own().radius, now_, margin_of(own().radius));
  for (Surface& surface : step_.around.all) {
    if (is_overrun_by(surface)) surface.blocks = false;
    // A corner that it only grazes must not turn it, or it would not enter a gap of exactly its size.
    const Vec2 way = own().path.way - surface.path.way;
    const double within = own().radius + surface.radius;
    const bool grazes = surface.at_end && surface.spin == 0 && dot(way, surface.normal) < 0 &&
                        (within + surface.gap) * abs(cross(way, surface.normal)) > (within - 0.25) * length_of(way);
    surface.firm = surface.blocks && surface.gap <= kFlush && !is_partner(surface) && !(grazes && surface.gap > 0);
  }
}

double Event::least_gap(const Surface& surface) {
  const bool exact = !is_partner(surface) || is_sharp(surface);
  if (exact && surface.gap > kFlush) return 0;
  return min(surface.gap, 0.0) - (exact ? kFlush : kSlop);
}

void Event::plan() {
  if (now_ == 1) return;
  double next = until_ < 1 ? until_ : kNever;
  for (Surface& surface : step_.around.all) {
    if (is_overrun_by(surface) || (!surface.blocks && surface.gap <= kFlush) || step_.around.is_buried(surface))
      continue;
    if (has(own(), kJammed) && is_partner(surface)) continue;
    Surface ahead;
    copy(ahead, surface);
    next = min(next, ahead.time_of_impact(own().path, own().radius, now_, min(next, until_), least_gap(surface)));
  }
  if (next <= 1) schedule(world_, index_, max(next, min(now_ + 1 / kTicks, 1.0)));
}

void schedule(World& world, uint32_t ball, double time) {
  Member& member = world.balls.members[ball];
  const int32_t due = nearest(time * kTicks);
  member.flags &= ~kSheltered;
  if (member.inverse_mass == 0 || (member.due >= 0 && member.due <= due)) return;
  member.due = due;
  world.balls.queue.push(due, ball);
}

void alert_balls_near(World& world, uint32_t member, double time) {
  BallStep& step = world.balls;
  for (const uint32_t hitbox : HitboxesOf(world, step.members[member].entity)) {
    const uint32_t groups = blockers_of(world, hitbox) & step.groups;
    if (groups == 0) continue;
    const Rect area = grown(bounds_ahead(world, step.members[member], hitbox, time), static_cast<int32_t>(kTouch));
    for (const uint32_t other : hitboxes_near(world, area, groups, Seeking::kBalls)) {
      const uint32_t owner = world.state.hitboxes[other].owner;
      if (!has(world.state.bodies[owner], kBall)) continue;
      const uint32_t ball = enlist(world, owner);
      step.members[ball].flags |= kNearSurface;
      schedule(world, ball, time);
    }
  }
}

void start_sweep(World& world, const Array<uint32_t>& members) {
  for (const uint32_t index : members) {
    follow(world, index, 0);
    if (index < world.balls.ball_count && Event(world, index, 0).is_needed()) schedule(world, index, 0);
  }
}

void sweep(World& world) {
  BallStep& step = world.balls;
  while (!step.queue.empty()) {
    const auto [due, index] = step.queue.pop();
    Member& ball = step.members[index];
    if (ball.due != due) continue;
    ball.due = -1;
    const double now = step.now = due / kTicks;
    if (++ball.events == kMostEvents) {
      // It still gets a few at the very end, to leave what has run into it.
      ball.flags |= kJammed;
      ball.path.turn(now, {});
      schedule(world, index, 1);
    } else if (ball.events < kMostEvents + 32) {
      Event(world, index, now).run();
    } else {
      // It no longer looks for walls, so nothing may set it going again.
      ball.path.turn(now, {});
    }
  }
  step.now = 0;
}

}  // namespace carom::world::balls
