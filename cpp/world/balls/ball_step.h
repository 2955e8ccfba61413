#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/min_heap.h"
#include "world/balls/ball_state.h"
#include "world/balls/reach_grid.h"
#include "world/balls/solver.h"
#include "world/balls/surfaces.h"

namespace carom::world {
class World;
}

// The balls' part of a step. The solver takes what rests on what; then a sweep follows each ball that may strike
// something along its path, an impact at a time, and there walls have the last word.
namespace carom::world::balls {

// Member::flags. Trace::flags keeps the first three.
constexpr uint32_t kPressed = bit(0);  // By another member, or by a joint.
constexpr uint32_t kJammed = bit(1);   // It had more impacts than a step follows.
constexpr uint32_t kBuried = bit(2);   // A wall may be passing over it.
constexpr uint32_t kWasPressed = bit(3);
constexpr uint32_t kWasJammed = bit(4);
constexpr uint32_t kRound = bit(5);        // A ball.
constexpr uint32_t kNearSurface = bit(6);  // Something other than a ball that is awake may be within its reach.
constexpr uint32_t kLively = bit(7);       // It may strike a ball.
constexpr uint32_t kStray = bit(8);        // Its path has left what the grids know of it.
constexpr uint32_t kSolved = bit(9);       // The solver moves it.
constexpr uint32_t kPushed = bit(10);      // A box or wall whose move or velocity has changed.
constexpr uint32_t kHalted = bit(11);      // By a ball that has no room.
constexpr uint32_t kRestless = bit(12);    // It may not fall asleep.
constexpr uint32_t kRiding = bit(13);      // It is carried by what it stands on,
constexpr uint32_t kStacked = bit(14);     // or along with a ball that it stands on.
constexpr uint32_t kPicky = bit(15);       // It ignores something, or is one-way.
constexpr uint32_t kRode = bit(16);        // It began the step riding.
constexpr uint32_t kJoined = bit(17);
constexpr uint32_t kFresh = bit(18);      // It has no Trace.
constexpr uint32_t kCompound = bit(19);   // A ball with hitboxes besides its circle.
constexpr uint32_t kSheltered = bit(20);  // BallStep::shelters has all that is near it, as it still is.

// By Trace::effort. A pile gets more while the fewest would leave it deep in itself, as under far heavier balls.
constexpr uint32_t kSubsteps[] = {6, 8, 12, 16, 24};
constexpr uint32_t kMostEffort = 4;
// An island sleeps once all in it have been calm for so long.
constexpr uint16_t kCalmSteps = 32;

// An entity that takes part: each ball that is awake, and each box or wall that one may meet or a joint holds.
struct alignas(16) Member {
  Path path;      // Of a ball's centre. For any other, how far it lies from where the world has it.
  Vec2 velocity;  // With `carry`. It leaves the step with this, which a push may make differ from its way.
  Vec2 carry;
  Vec2 earlier;  // The velocity that the last step left it with.
  double rim;    // The speed of a ball's rim.
  double inverse_mass;
  uint32_t entity;
  uint32_t id;
  uint32_t hitbox;  // A ball's.
  uint32_t flags;
  uint32_t overrun_by;  // One more than the member that is passing over it, or 0.
  int32_t radius;
  int32_t due;       // The instant of its next event, or -1.
  int32_t pace;      // The most that it tried to move, or moved, in speed units.
  float backing[2];  // The normal of what a ball has run up against, for as long as it stays there.
  uint32_t backer;   // That surface's member.
  uint32_t shelter;  // Its first surface in that list.
  float bounce;
  float grip;
  uint16_t events;
  uint16_t calm;
  uint8_t impacts;
  uint8_t shelter_size;
  uint8_t held;        // bit(side) of the ways that a box cannot be pushed.
  uint8_t steered;     // bit(axis) of the velocities that a box was given.
  uint8_t touched[2];  // bit(side), by balls that are awake: at the start of the step, and at its end.
  Point listed;        // The move of a box or wall that the grid knows of.
  Point foreseen;      // Where a box or wall is to end.
  Point given;         // The velocity that it got for that.
};

// What the pairs of balls are worked out from.
struct Disc {
  int32_t x;
  int32_t y;
  float radius;
  float inverse_mass;
};

// What the loops over pairs read and write of a ball, where a Member would not stay in the cache.
struct Tag {
  uint32_t id;
  bool solved;
  bool pressed;
  uint8_t sides;  // That it touches.
  uint8_t group;
};

// A hitbox that is not an awake ball's, and all that it may cover in this step.
struct Obstacle {
  Rect bounds;
  uint32_t hitbox;
};

// What a constraint with a surface is with.
struct Prop {
  Contact contact;
  uint32_t member;
  uint32_t key = 0;
  Vec2 turning{};  // What a spin or a belt adds to its velocity there.
};

// What a ball looks for, beside tiles, boxes and walls.
enum class Seeking : uint8_t { kNoBalls, kSleepers, kBalls };

// Lists that a step reuses. No result depends on what was left here before.
struct BallStep {
  Array<Member> members;      // The first `ball_count` are the balls that began the step awake, in order of id.
  Array<uint32_t> member_of;  // For each entity; true only where that member names it back.
  uint32_t ball_count = 0;
  Array<Disc> discs;  // Beside those balls, like the next two.
  Array<Reach> reaches;
  Array<Tag> tags;
  ReachGrid ball_grid;
  Array<Pair> pairs;
  Array<uint32_t> near_surfaces;  // Or lively, once the balls are placed.
  Array<uint32_t> strays;
  Array<uint32_t> stray_boxes;

  Array<Obstacle> obstacles;  // All that move and, unless they are many, all the rest.
  Array<Reach> obstacle_reaches;
  Array<Obstacle> giants;  // Too large for the grid, or too few.
  ReachGrid obstacle_grid;
  bool lists_all = false;

  uint32_t groups = 0;  // Of all balls.
  uint32_t sleeping_balls = 0;
  uint32_t stray_balls = 0;
  uint32_t heard = 0;
  uint32_t effort = 0;
  bool any_sleeper = false;  // A ball or a finite box may be one.
  bool any_bounce = false;
  bool any_grip = false;
  bool any_picky = false;
  bool any_carrier = false;
  bool any_far_out = false;  // A ball may be near the edge of the world.
  bool any_wall_moves = false;
  bool under_way = false;  // From move_balls() to the end of settle_balls().
  bool settling = false;
  bool settled = false;      // From then until the step ends, `touched` is true.
  bool skips_balls = false;  // While it is asked what else a box touches.
  double now = 0;

  Solver solver;
  uint32_t ball_constraints = 0;  // Then come those with finite boxes,
  uint32_t soft_constraints = 0;  // and then the rigid ones.
  Array<Constraint> rigid;
  Array<Prop> props[2];  // Beside those with boxes, and the rigid ones.
  Array<Surface> shelters;
  Array<Pair> bonds;  // Members that sleep together, other than `pairs`.
  Array<Pair> joint_ends;
  uint32_t joint_revision = 0;

  Array<Impulse> new_impulses;
  Array<Trace> new_traces;

  MinHeap queue;
  Surroundings around;
  Array<uint32_t> found;
  Array<uint32_t> nearby;
  Array<uint32_t> marks;
  // For what is asked of balls while the two above are in use.
  Surroundings spare_around;
  Array<uint32_t> spare_found;
  Array<uint32_t> touched;
};

}  // namespace carom::world::balls
