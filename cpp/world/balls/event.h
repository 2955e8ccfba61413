#pragma once

#include <cstdint>

#include "world/balls/parts.h"

namespace carom::world::balls {

// How much deeper a gentle meeting may get before the sweep takes it from the solver.
constexpr double kSlop = kPixel / 2.0;
// Past either, a ball stays where it is for the rest of the step.
constexpr uint32_t kMostImpacts = 24;
constexpr uint32_t kMostEvents = 400;

// What an impact gives back of a closing speed. A bounce that gravity would undo at once is none.
double rebound_of(double closing, double bounce, Vec2 pull);

// One ball of the sweep at one time. It looks around, answers what it touches, and queues the next time to look.
class Event {
 public:
  Event(World& world, uint32_t ball, double now)
      : world_(world),
        step_(world.balls),
        index_(ball),
        own_(&step_.members[ball]),
        now_(now),
        pull_(pull_of(world, own().entity)) {}

  // At the start: whether the solver may have left it anything to do.
  bool is_needed();
  void run();

 private:
  enum class Keeping : uint8_t { kPlace, kWay, kVelocity };

  Member& own() { return *own_; }
  static bool is_backed(const Member& ball, Vec2 push) {
    return push.x * ball.backing[kX] + push.y * ball.backing[kY] < -0.99;
  }
  [[nodiscard]] Vec2 velocity_of(const Surface& surface) const {
    return surface.member == kNone ? Vec2{} : step_.members[surface.member].velocity + surface.turning;
  }
  Seeking seeking() { return has(own(), kLively) && !has(own(), kJammed) ? Seeking::kBalls : Seeking::kNoBalls; }
  bool is_overrun_by(const Surface& surface) {
    return surface.member != kNone && surface.member + 1 == own().overrun_by;
  }

  // sweep.cpp
  Rect area_ahead(double margin);
  bool has_looked_ahead();
  void look();
  // How small a gap may get before the sweep must act.
  double least_gap(const Surface& surface);
  void plan();

  // deflect.cpp: walls
  // What gives way where a ball has no room: what closes on it before what stands, and a tile last of all.
  Surface* culprit();
  // Keeps a move out of the walls, or a way or a velocity from closing on those that it touches.
  bool project(Vec2& x, Keeping keeping, double slack);
  void overrun(Surface& by);
  // Moves it out of walls, and onto one that it is about to press on. False if it has yet further to go.
  bool keep_out();
  // This ball, and those that it is pressed against in a row.
  void crush_row(Axis axis);
  // Stops a box or wall that leaves it no room. False if it could not be stopped, and now passes over the ball.
  bool halt(Surface& surface);
  // Turns it along the walls that it touches. False if it must look again first.
  bool deflect();
  // Takes from its way and its velocity what runs into walls, and then what their friction takes.
  bool slide();

  // strike.cpp: balls and boxes, and what any impact needs
  // Whether it would give way to this ball. If not, it is as good as a wall.
  [[nodiscard]] bool is_partner(const Surface& surface) const;
  double bounce_on(const Surface& surface);
  bool is_sharp(const Surface& surface);
  void kick(Member& member, Vec2 velocity, Vec2 way) const;
  // Friction, as far as a change of this much in their closing speed allows. `other` is null for a wall.
  void rub(const Surface& surface, double push, Member* other, double share);
  void tell(const Surface& surface, bool bounces);
  // Resolves one impact with a ball or a box, if one is due.
  bool strike();

  World& world_;
  BallStep& step_;
  uint32_t index_;
  Member* own_;  // A search may move it, by enlisting others.
  double now_;
  Vec2 pull_;
  // How far it has looked ahead, and for what.
  double until_ = 1;
  Rect area_{};
  Seeking sought_ = Seeking::kNoBalls;
};

}  // namespace carom::world::balls
