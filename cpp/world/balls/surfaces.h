#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/shapes/shapes.h"
#include "world/state/events.h"

// What a ball may meet, whatever it belongs to. Lengths count 1/256 px, and time is a share of the step.
namespace carom::world::balls {

// A gap up to the first is closed as far as motion goes, and one up to the second counts as a touch.
constexpr double kFlush = 2;
constexpr double kTouch = 8;
// A ball that is deeper in a wall than this is crushed, and one that is deeper in a one-way shape is passing through.
constexpr double kDeepest = 14;
constexpr double kNever = 2;

inline F64x2 lanes_of(Vec2 vector) { return __builtin_bit_cast(F64x2, vector); }
inline Vec2 vec2_of(F64x2 lanes) { return __builtin_bit_cast(Vec2, lanes); }
inline Vec2 lower(Vec2 a, Vec2 b) { return vec2_of(lane_min(lanes_of(a), lanes_of(b))); }
inline Vec2 higher(Vec2 a, Vec2 b) { return vec2_of(lane_max(lanes_of(a), lanes_of(b))); }
constexpr Vec2 tangent_of(Vec2 normal) { return {-normal.y, normal.x}; }
constexpr Vec2 way_toward(Side side) {
  const double sign = sign_of(side);
  return axis_of(side) == kX ? Vec2{sign, 0} : Vec2{0, sign};
}
// The side of a ball that touches a surface with this normal: by the nearer axis, and y in a tie.
constexpr Side side_against(Vec2 normal) {
  return abs(normal.x) > abs(normal.y) ? (normal.x < 0 ? kRight : kLeft) : (normal.y < 0 ? kDown : kUp);
}

// Assigning a large record would call out of WebAssembly, which costs several times as much as the copy.
void copy_rows(void* to, const void* from, uint32_t bytes);
template <class Record>
Record& copy(Record& to, const Record& from) {
  static_assert(sizeof(Record) >= sizeof(I32x4));
  copy_rows(&to, &from, sizeof(Record));
  return to;
}
// `from` lies outside the list.
template <class Record>
Record& append(Array<Record>& list, const Record& from) {
  list.resize_for_overwrite(list.size() + 1);
  return copy(list.back(), from);
}

// A straight move through the step.
struct Path {
  Vec2 start;
  Vec2 way;

  [[nodiscard]] Vec2 at(double time) const { return start + way * time; }
  void turn(double time, Vec2 new_way) { *this = {at(time) - new_way * time, new_way}; }
};

enum class Form : uint8_t { kRect, kEdge, kOneSided, kBall };

// An upright box between two corners, or an edge that is grown by a radius.
struct Surface {
  Point from;
  Point to;
  int32_t radius;
  Form form;
  uint8_t open;     // Of a one-way shape, or kNoSide.
  bool yields;      // It is a ball's or a finite box's.
  uint32_t entity;  // kNone for a tile or the edge of the world,
  uint32_t member;  // and also outside a step.
  int32_t friction;
  Contact contact;  // All but the side and the normal.
  Path path;        // How far it lies from `from` and `to`.
  Vec2 pivot;
  double spin;  // It has turned to `from` and `to` by the end of the step.

  // As measure() left them.
  double gap;
  Vec2 normal;   // Toward the ball.
  Vec2 turning;  // What its spin adds to its velocity there.
  bool blocks;   // Not if the ball is behind it, or passing through it.
  bool firm;     // For the sweep: it turns the ball aside, here and now.
  bool at_end;   // A corner or an end is nearest.

  void measure(Vec2 centre, double ball_radius, double time);
  // When the gap will first be as small as `least`, or kNever. It must be measured for `now`, and no longer is after.
  double time_of_impact(const Path& ball, double ball_radius, double now, double until, double least);
};

// A surface's tangent, beyond which a velocity or a move must lie: dot(normal, x) >= least.
struct Limit {
  Vec2 normal;
  double least;
};

// The surfaces around one ball.
class Surroundings {
 public:
  static constexpr uint32_t kMostFacing = 12;

  // Measures all, and lists in `facing` those that block and are within `reach`, nearest first. It leaves out each
  // that a nearer one hides, as a floor hides the corner of its next tile: so a ball meets no seam.
  void face(Vec2 centre, double radius, double time, double reach) {
    face(all.begin(), all.end(), centre, radius, time, reach);
  }
  // The same for surfaces that are kept elsewhere.
  void face(Surface* first, Surface* last, Vec2 centre, double radius, double time, double reach);
  // Whether all of it lies behind a still surface that the ball touches.
  [[nodiscard]] bool is_buried(const Surface& surface) const;

  Array<Surface> all;
  Array<Surface*> facing;

 private:
  // How far a point of another surface lies in front of one that faces the ball.
  [[nodiscard]] double height_over(const Surface& plane, Vec2 point) const {
    return dot(point - centre_, plane.normal) + radius_ + plane.gap;
  }

  Vec2 centre_{};
  double radius_ = 0;
};

// Moves `x` as little as it can to within the limits. False if they leave no room, or only far down a narrow wedge.
bool keep_within(const Limit* limits, uint32_t count, Vec2& x);

}  // namespace carom::world::balls
