#include "world/balls/parts.h"

// Follows balls along their paths. Each has one event queued: the first time at which it may meet something. There it
// looks around anew, so an event that has gone stale does no harm.
namespace carom::world::balls {
namespace {

constexpr double kTicks = 1 << 30;
// How much deeper a gentle meeting may get before the sweep takes it from the solver.
constexpr double kSlop = kPixel / 2;
// A ball looks no farther ahead than this, or its own size, at one event.
constexpr double kHorizon = 48 * kPixel;
// Past either, a ball stays where it is for the rest of the step.
constexpr uint32_t kMostImpacts = 24;
constexpr uint32_t kMostEvents = 400;

// What it gives back of a closing speed. A bounce that gravity would undo at once is none.
double rebound_of(double closing, double bounce, Vec2 pull) {
  const double rebound = closing * bounce;
  return rebound >= 1 && rebound * rebound >= 4 * dot(pull, pull) ? rebound : 0;
}

// A step keeps (v + g/2)^2 / 2 + g h exactly, for a speed v toward a surface that is h away. This is the speed away
// with which a ball must end the step to have its due share of that, if it bounced with `left` of the step to go.
double speed_after_bounce(double closing, double rebound, double pull, double left) {
  const double share = rebound / closing;
  const double at_impact = (closing + pull / 2) * (closing + pull / 2) - 2 * pull * left * closing;
  return pull / 2 + __builtin_sqrt(max(share * share * at_impact - 2 * pull * left * rebound, 0.0));
}

// One ball at one time.
class Event {
 public:
  Event(World& world, uint32_t ball, double now)
      : world_(world), step_(world.balls), index_(ball), now_(now), pull_(pull_of(world, own().entity)) {}

  void run() {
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
      follow(world_, index_, now_);
      schedule(world_, index_, now_);
    }
    const Path& after = own().path;
    if (!step_.settling && (after.way.x != before.way.x || after.way.y != before.way.y)) log_turn(world_, own(), now_);
  }

 private:
  Member& own() { return step_.members[index_]; }
  // Whether it would give way to this ball. If not, it is as good as a wall.
  [[nodiscard]] bool is_partner(const Surface& surface) const {
    if (!surface.yields) return false;
    const Member& other = step_.members[surface.member];
    if (surface.form == Form::kBall) return !is_backed(other, -surface.normal);
    return !step_.settling && (other.held & bit(side_against(surface.normal))) == 0;
  }
  static bool is_backed(const Member& ball, Vec2 push) {
    return push.x * ball.backing[kX] + push.y * ball.backing[kY] < -0.99;
  }
  [[nodiscard]] Vec2 velocity_of(const Surface& surface) const {
    return surface.member == kNone ? Vec2{} : step_.members[surface.member].velocity + surface.turning;
  }
  double bounce_on(const Surface& surface) {
    return max(own().bounce, surface.member == kNone ? 0 : step_.members[surface.member].bounce);
  }
  Seeking seeking() { return has(own(), kLively) && !has(own(), kJammed) ? Seeking::kBalls : Seeking::kNoBalls; }
  Rect area_ahead(double margin) {
    const double most = max<double>(kHorizon, own().radius);
    const double speed = length_of(own().path.way);
    until_ = speed * (1 - now_) > most ? now_ + most / speed : 1;
    return area_along(own().path.at(now_), own().path.at(until_), own().radius + margin);
  }
  bool has_looked_ahead() {
    const double until = until_;
    return sought_ == seeking() && contains(area_, area_ahead(kTouch)) && until_ <= until;
  }

  void look() {
    area_ = area_ahead(margin_of(own().radius));
    sought_ = seeking();
    look_around(world_, own().hitbox, area_, sought_, now_, until_);
    step_.around.face(own().path.at(now_), own().radius, now_, margin_of(own().radius));
    for (Surface& surface : step_.around.all) {
      if (surface.member != kNone && surface.member + 1 == own().overrun_by) surface.blocks = false;
      // A corner that it only grazes must not turn it, or it would not enter a gap of exactly its size.
      const Vec2 way = own().path.way - surface.path.way;
      const double within = own().radius + surface.radius;
      const bool grazes = surface.at_end && surface.spin == 0 && dot(way, surface.normal) < 0 &&
                          (within + surface.gap) * abs(cross(way, surface.normal)) > (within - 0.25) * length_of(way);
      surface.firm = surface.blocks && surface.gap <= kFlush && !is_partner(surface) && !(grazes && surface.gap > 0);
    }
  }

  // What gives way first where a ball has no room: a box, then a wall that moves or turns, and then the deepest.
  Surface* culprit() {
    Surface* worst = nullptr;
    double most = -1;
    for (Surface* const surface : step_.around.facing) {
      if (!surface->blocks || surface->gap > kFlush || is_partner(*surface)) continue;
      const double closing = dot(surface->path.way + surface->turning, surface->normal);
      const bool overruns = surface->entity != kNone && is_unstoppable(world_.state.bodies[surface->entity]);
      const double rank = (closing > 0 ? 2 : 0) + (surface->yields ? 1 : 0) + (overruns || surface->spin != 0 ? 1 : 0);
      if (rank > most) worst = surface;
      most = max(most, rank);
    }
    return worst;
  }

  template <class Least>
  bool project(Vec2& x, bool only_firm, Least least) {
    Limit limits[Surroundings::kMostFacing];
    uint32_t count = 0;
    for (const Surface* const surface : step_.around.facing) {
      if (surface->blocks && (only_firm ? surface->firm : !is_partner(*surface)))
        limits[count++] = {surface->normal, least(*surface)};
    }
    return keep_within(limits, count, x);
  }

  void overrun(Surface& by) {
    if (!by.yields) crush(world_.state.bodies[own().entity], false, axis_of(side_against(by.normal)));
    own().overrun_by = by.member + 1;
    own().flags |= kBuried;
    for (Surface& surface : step_.around.all) {
      if (&surface == &by || (by.entity != kNone && surface.entity == by.entity)) surface.blocks = false;
    }
  }

  // Moves it out of walls, and onto one that it is about to press on. False if it has yet further to go.
  bool keep_out() {
    const Array<Surface*>& facing = step_.around.facing;
    if (facing.empty() || facing[0]->gap > kFlush) return true;
    const Surface& nearest = *facing[0];
    const double margin = margin_of(own().radius);
    const bool lands = nearest.gap > 0 && nearest.firm && dot(nearest.path.way - own().path.way, nearest.normal) > 0;
    Vec2 move = lands ? nearest.normal * -nearest.gap : Vec2{};
    for (double slack = 0; !project(move, false, [&](const Surface& surface) {
           return surface.yields ? min(-surface.gap, 0.0) : -surface.gap - slack;
         });) {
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

  // This ball, and those that it is pressed against in a row.
  void crush_row(Axis axis) {
    crush(world_.state.bodies[own().entity], false, axis);
    for (const Surface* const surface : step_.around.facing) {
      uint32_t member = surface->firm ? surface->member : kNone;
      for (uint32_t count = 0; count < kMostEvents && member != kNone && has(step_.members[member], kRound); ++count) {
        crush(world_.state.bodies[step_.members[member].entity], false, axis);
        member = step_.members[member].inverse_mass > 0 ? step_.members[member].backer : kNone;
      }
    }
  }

  // Stops a box or wall that leaves it no room. False if it could not be stopped, and now passes over the ball.
  bool halt(Surface& surface) {
    const bool pushes = dot(surface.path.way, surface.normal) > 0;
    if (!pushes || surface.form == Form::kBall || is_unstoppable(world_.state.bodies[surface.entity])) return false;
    if (!surface.yields) crush_row(axis_of(side_against(surface.normal)));
    Member& other = step_.members[surface.member];
    // A box keeps the part of its move that runs along the ball.
    const Axis axis = axis_of(side_against(surface.normal));
    Vec2 way = surface.yields && along(other.path.way, axis) != 0 ? other.path.way : Vec2{};
    along_of(way, axis) = along_of(other.velocity, axis) = 0;
    other.path.turn(now_, way);
    other.flags |= kPushed | kHalted;
    follow(world_, surface.member, now_);
    alert_balls_near(world_, surface.member, now_);
    return true;
  }

  // Friction, as far as a change of this much in their closing speed allows. `other` is null for a wall.
  void rub(const Surface& surface, double push, Member* other, double share) {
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

  void kick(Member& member, Vec2 velocity, Vec2 way) const {
    member.velocity = member.velocity + velocity;
    // What is left to do while settling is to make way, and not to move on.
    if (!step_.settling) member.path.turn(now_, member.path.way + way);
  }

  void tell(const Surface& surface, bool bounces) {
    if ((step_.heard & bit(kHitEvent)) == 0) return;
    Surface at_start = surface;
    at_start.path.start = surface.form == Form::kBall ? start_of(world_, step_.members[surface.member]) : Vec2{};
    at_start.measure(start_of(world_, own()), own().radius, 0);
    if (bounces || at_start.gap > kFlush)
      report_hit(world_, index_, surface.member, contact_with(surface), own().path.way,
                 surface.path.way + surface.turning);
  }

  // Turns it along the walls that it touches. False if it must look again first.
  bool deflect() {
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
    for (const bool rubbed : {false, true}) {
      Vec2 way = ball.path.way;
      while (!project(way, true,
                      [](const Surface& surface) { return dot(surface.path.way + surface.turning, surface.normal); })) {
        // A press that only closes the gap as the step ends has crushed nothing yet.
        if (now_ == 1) return true;
        Surface& surface = *culprit();
        if (halt(surface)) return false;
        overrun(surface);
      }
      ball.path.turn(now_, way);
      const Vec2 before = ball.velocity;
      project(ball.velocity, true,
              [this](const Surface& surface) { return dot(velocity_of(surface), surface.normal); });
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

  // How small a gap may get before the sweep must act.
  double least_gap(const Surface& surface) {
    const bool exact = !is_partner(surface) || is_sharp(surface);
    if (exact && surface.gap > kFlush) return 0;
    return min(surface.gap, 0.0) - (exact ? kFlush : kSlop);
  }
  bool is_sharp(const Surface& surface) {
    const double radius = surface.form == Form::kBall ? min(own().radius, surface.radius) : own().radius;
    return is_impact(own().path.way - surface.path.way, surface.normal, radius,
                     surface.gap < -kTouch ? 0 : bounce_on(surface), pull_);
  }

  // Resolves one impact with a ball or a box, if one is due.
  bool strike() {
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
      ball.path.turn(now_, ways[0]);
      other.path.turn(now_, ways[1]);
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

  void plan() {
    if (now_ == 1) return;
    double next = until_ < 1 ? until_ : kNever;
    for (Surface& surface : step_.around.all) {
      const bool overruns = surface.member != kNone && surface.member + 1 == own().overrun_by;
      if (overruns || (!surface.blocks && surface.gap <= kFlush) || step_.around.is_buried(surface)) continue;
      if (has(own(), kJammed) && is_partner(surface)) continue;
      Surface ahead = surface;
      next = min(next, ahead.time_of_impact(own().path, own().radius, now_, min(next, until_), least_gap(surface)));
    }
    if (next <= 1) schedule(world_, index_, max(next, min(now_ + 1 / kTicks, 1.0)));
  }

  World& world_;
  BallStep& step_;
  uint32_t index_;
  double now_;
  Vec2 pull_;
  double until_ = 1;
  Rect area_{};
  Seeking sought_ = Seeking::kNoBalls;
};

}  // namespace

bool is_impact(Vec2 relative, Vec2 normal, double radius, double bounce, Vec2 pull) {
  return 4 * dot(relative, relative) > radius * radius || rebound_of(-dot(relative, normal), bounce, pull) > 0;
}

void schedule(World& world, uint32_t ball, double time) {
  Member& member = world.balls.members[ball];
  const int32_t due = nearest(time * kTicks);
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
    }
  }
  step.now = 0;
}

}  // namespace carom::world::balls
