#pragma once

#include <cstdint>

#include "core/sort.h"
#include "world/balls/ball_step.h"
#include "world/balls/balls.h"
#include "world/contacts/contacts.h"
#include "world/motion/motion.h"

// What the files of this folder offer each other, in the order in which a step uses them.
namespace carom::world::balls {

using world::has;
inline bool has(const Member& member, uint32_t flags) { return (member.flags & flags) != 0; }
inline Vec2 from_speed(const int32_t* speed) { return to_vec2(load<Point>(speed)) * (1.0 / kSpeedPerLength); }
inline Point rounded(Vec2 point) {
  const I32x4 lanes = nearest_integers(lanes_of(point), lanes_of(point));
  return lanes_as<Point>(lanes_as<I64x2>(lanes)[0]);
}
inline Point speeds_of(Vec2 way) {
  const Vec2 most{kMaxSpeed, kMaxSpeed};
  return rounded(lower(higher(way * kSpeedPerLength, -most), most));
}
inline int32_t speed_of(double way) { return speeds_of(Vec2{way, 0}).x; }
inline double along(Vec2 vector, Axis axis) { return axis == kX ? vector.x : vector.y; }
inline Vec2 replaced(Vec2 vector, Axis axis, double value) {
  return axis == kX ? Vec2{value, vector.y} : Vec2{vector.x, value};
}
inline Point position_in(const Body& body) { return load<Point>(body.position); }
inline Vec2 low_corner(const Rect& box) { return to_vec2(load<Point>(box.edge + kLeft)); }
inline Vec2 high_corner(const Rect& box) { return to_vec2(load<Point>(box.edge + kRight)); }
inline Vec2 centre_of(const Rect& box) { return (low_corner(box) + high_corner(box)) * 0.5; }
inline Vec2 vector_of(const float* pair) { return {pair[kX], pair[kY]}; }
inline Motion moving_at(Vec2 velocity) { return lanes_as<Motion>(to_floats(lanes_of(velocity), F64x2{})); }

// Within the top speed, in the same direction.
inline Vec2 capped(Vec2 way) {
  constexpr double kMost = 1.0 * kMaxSpeed / kSpeedPerLength;
  const F64x2 sizes = lane_abs(lanes_of(way));
  return lane_bits(sizes > kMost) != 0 ? way * (kMost / max(sizes[kX], sizes[kY])) : way;
}
// How far a ball's reach goes beyond its path.
inline double margin_of(double radius) { return radius / 16 + 2 * kTouch; }
// Searches take a ball's reach as so many times as large, and it is a stray once it leaves that.
constexpr float kLeeway = 1.25F;
// The same for a finite box, on each side.
constexpr int32_t kBoxLeeway = kPixel;

inline Point position_at_start(const World& world, uint32_t entity) {
  const Mover& mover = world.activity.movers[entity];
  return has(mover, kActive) ? Point{mover.start[kX], mover.start[kY]} : position_in(world.state.bodies[entity]);
}
constexpr uint32_t kTouchEvents = bit(kSeparateEvent) - bit(kLossUpEvent);

// The first of an entity's records, or the place for them, in a list that is in order of id.
template <class Record>
Record* first_of(Array<Record>& records, uint32_t id) {
  uint32_t low = 0;
  for (uint32_t high = records.size(); low < high;) {
    const uint32_t middle = (low + high) / 2;
    (records[middle].id < id ? low : high) = middle + (records[middle].id < id ? 1 : 0);
  }
  return records.begin() + low;
}

// Replaces the records of all that is awake by the new ones, which it uses up. Those of sleepers stay as they are.
// So many of the new ones are in order, and boxes' may follow.
template <class Record>
void renew(const World& world, Array<Record>& records, Array<Record>& fresh, uint32_t ordered) {
  const Body* body = world.state.bodies.begin();
  uint32_t kept = 0;
  for (uint32_t i = 0; world.balls.any_sleeper && i < records.size(); ++i) {
    while (body + 1 != world.state.bodies.end() && body->id < records[i].id) ++body;
    if (body->id == records[i].id && has(*body, kAsleep)) records[kept++] = records[i];
  }
  Record* const tail = fresh.begin() + ordered;
  if (kept == 0 && tail == fresh.end()) return records.swap(fresh);
  sort(tail, fresh.end(), [](const Record& a, const Record& b) { return a.id < b.id; });
  records.resize_for_overwrite(kept + fresh.size());
  for (const Record *first = fresh.begin(), *last = tail; first != fresh.end(); first = last, last = fresh.end()) {
    const Record* old = records.begin() + kept;
    Record* place = records.begin() + (kept += last - first);
    for (const Record* next = last; next != first;)
      *--place = old != records.begin() && old[-1].id > next[-1].id ? *--old : *--next;
  }
}

inline double inverse_mass_of(const Body& body) { return 1 / clamp(body.mass, 1e-15, 1e15); }

// The hitbox of a ball.
inline uint32_t circle_of(const World& world, uint32_t entity) {
  for (const uint32_t slot : HitboxesOf(world, entity)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    if (hitbox.enabled != 0 && (world.state.groups.physical & bit(hitbox.group)) != 0) return slot;
  }
  return kNone;
}

// Its place among the members, or kNone.
inline uint32_t find_member(const World& world, uint32_t entity) {
  const BallStep& step = world.balls;
  const uint32_t member = step.member_of[entity];
  return member < step.members.size() && step.members[member].entity == entity ? member : kNone;
}

inline bool is_within_reach(const BallStep& step, uint32_t ball, Vec2 centre) {
  const Reach& reach = step.reaches[ball];
  const double room = reach.radius * kLeeway - step.discs[ball].radius - 2 * kTouch;
  const Vec2 off = centre - to_vec2(load<Point>(&reach));
  return dot(off, off) <= room * room;
}
// Where the world has a ball's centre, which it does not change until the step ends.
inline Vec2 start_of(const World& world, const Member& ball) { return centre_of(world.box_of(ball.hitbox)); }

// each_ball.cpp: the loops over all that take part, which are compiled for speed.
Member& append_member(World& world, uint32_t entity);
void list_balls(World& world);
void mark_balls_near_tiles(World& world, bool all);
// Gives the solver the members from `first` on, and takes back where they go.
// The first and the third list the balls that are near surfaces as they pass.
void add_bodies(World& world, uint32_t first);
void take_solution(World& world);
void place_balls(World& world);
// Stores what each touches, and its Trace. Returns whether any may sleep.
bool leave_traces(World& world);

// members.cpp
// As far as its velocity takes a box or wall, if nothing stops it.
Vec2 free_way(const Body& body);
// All that a hitbox covers as it turns, and moves between these two offsets.
Rect swept(const World& world, uint32_t hitbox, Vec2 from, Vec2 to);
bool spins(const World& world, uint32_t entity);
// Whether a ball may lie in the way that an entity has just come. `back` leads to where it came from.
bool is_near_balls(World& world, uint32_t entity, Vec2 back, const MarkedPlaces& balls);
Vec2 pull_of(const World& world, uint32_t entity);
uint32_t enlist(World& world, uint32_t entity);
// All that a hitbox of a member covers from this time on.
Rect bounds_ahead(const World& world, const Member& member, uint32_t hitbox, double time);
// Notes a member whose path has changed, if searches would now miss it.
void follow(World& world, uint32_t member, double time);

// survey.cpp
// Lists the awake balls and what they may meet, and wakes what they reach. False if there is nothing to do.
bool survey(World& world);

// search.cpp
// The hitboxes of these groups that may be in the area at some time of the step, in order of id.
const Array<uint32_t>& hitboxes_near(World& world, const Rect& area, uint32_t groups, Seeking seeking);
// Fills `around` with what a ball may meet in the area, between those times if a step is under way.
void look_around(World& world, uint32_t hitbox, const Rect& area, Seeking seeking, double from = 0, double to = 0);
// What a member's ball is within `reach` of at that time.
const Surroundings& look_at_touches(World& world, uint32_t ball, double time, Seeking seeking, double reach = kTouch);
// What is leaving a one-way shape does not touch it.
bool is_leaving(const World& world, uint32_t ball, const Surface& surface);
Contact contact_with(const Surface& surface);
// The same contact, as the other entity has it.
Contact seen_from_other(const World& world, Contact contact, uint32_t hitbox);

// carry.cpp: adds to each velocity what its ground carries it by, and at the end takes that out again.
void board_carriers(World& world);
void leave_carriers(World& world);
// What a finite box is carried by.
Vec2 ride_of(World& world, uint32_t box);

// joints.cpp
// Wakes what is joined to something awake. Returns whether there was any.
bool wake_joined(World& world);
void pull_springs(World& world);
void enlist_joined(World& world);
void add_links(World& world);
void keep_links(World& world);

// constraints.cpp: what rests on what.
void solve_contacts(World& world);
// A body of the solver that moves at this velocity, whatever pushes it.
uint32_t add_kinematic(Solver& solver, Vec2 velocity, float grip);
// Of one that is not between two balls.
const Prop& prop_of(const BallStep& step, uint32_t constraint);
double final_gap(const Solver& solver, const Constraint& constraint);
// presses.cpp. Returns whether the solver must run again.
bool slow_presses(World& world, bool last_time);
// pairs.cpp
void find_ball_pairs(World& world);
void constrain_pairs(World& world);
void keep_pair_impulses(World& world);
// Returns the deepest overlap.
float touch_pairs(World& world);

// sweep.cpp
// Whether a meeting at this relative velocity is an impact, which the sweep resolves, and not the solver.
bool is_impact(Vec2 relative, Vec2 normal, double radius, double bounce, Vec2 pull);
void schedule(World& world, uint32_t ball, double time);
// Gives an event to each ball near the path of a box or wall.
void alert_balls_near(World& world, uint32_t member, double time);
// For the members whose solution may lead them into something.
void start_sweep(World& world, const Array<uint32_t>& members);
void sweep(World& world);

// results.cpp
// Tells the sensors that its path bends here.
void log_turn(World& world, const Member& ball, double time);
// As much of a move as keeps all its hitboxes within the world.
int32_t move_within_world(const World& world, uint32_t entity, Axis axis, int32_t distance);
// Gives `hit` to each of the two that moves toward the other.
void report_hit(World& world, uint32_t ball, uint32_t other, const Contact& contact, Vec2 way, Vec2 other_way);
void steer_boxes(World& world);
void review_boxes(World& world);
// rest.cpp
// For a box or wall, and for a ball that may be crushed.
void finish_rare(World& world, Member& member);
void rest(World& world);

}  // namespace carom::world::balls
