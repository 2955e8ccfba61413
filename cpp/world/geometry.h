#pragma once

#include <cstdint>

#include "core/lanes.h"

namespace carom::world {

// Lengths count 1/256 px, and speeds 1/65,536 px a step.
constexpr int32_t kPixel = 256;
constexpr int32_t kSpeedUnit = 65536;
constexpr int32_t kSpeedPerLength = kSpeedUnit / kPixel;
// The difference of any two coordinates fits an int32, with room for many steps' movement.
constexpr int32_t kWorldEdge = 4'000'000 * kPixel;
constexpr int32_t kMaxSpeed = 4096 * kSpeedUnit;
constexpr uint32_t kNone = UINT32_MAX;

// An axis is 0 for x and 1 for y. A side is also a direction, and the index of that edge in a Rect.
using Axis = uint32_t;
using Side = uint32_t;
constexpr Axis kX = 0;
constexpr Axis kY = 1;
constexpr Side kLeft = 0;
constexpr Side kUp = 1;
constexpr Side kRight = 2;
constexpr Side kDown = 3;
constexpr Side kNoSide = 4;

// Along one axis, a way is 0 toward lower coordinates and 1 toward higher.
using Way = uint32_t;
constexpr int32_t sign_of_way(Way way) { return 2 * static_cast<int32_t>(way) - 1; }
// More than any distance in a micro-step, and any speed.
constexpr int32_t kFar = 1 << 29;

constexpr Axis axis_of(Side side) { return side & 1; }
constexpr Side opposite(Side side) { return side ^ 2; }
constexpr int32_t sign_of(Side side) { return static_cast<int32_t>(side & 2) - 1; }
constexpr Side side_toward(Axis axis, int64_t amount) { return amount > 0 ? axis + 2 : axis; }
constexpr uint32_t bit(uint32_t index) { return 1U << index; }

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}
template <class T>
constexpr T abs(T value) {
  return value < 0 ? -value : value;
}
// Halves go away from zero, so that left and right round alike.
constexpr int32_t nearest(double value) { return static_cast<int32_t>(value < 0 ? value - 0.5 : value + 0.5); }

// Covers edge[kLeft] <= x < edge[kRight] and edge[kUp] <= y < edge[kDown].
struct Rect {
  int32_t edge[4];

  int32_t& operator[](Side side) { return edge[side]; }
  int32_t operator[](Side side) const { return edge[side]; }
  [[nodiscard]] int32_t size(Axis axis) const { return edge[axis + 2] - edge[axis]; }
  [[nodiscard]] I32x4 lanes() const { return load<I32x4>(edge); }
};

inline Rect to_rect(I32x4 lanes) { return lanes_as<Rect>(lanes); }
inline Rect shifted(const Rect& box, int32_t dx, int32_t dy) { return to_rect(box.lanes() + I32x4{dx, dy, dx, dy}); }
inline Rect moved(const Rect& box, Side side, int32_t distance) {
  const int32_t step = sign_of(side) * distance;
  return axis_of(side) == kX ? shifted(box, step, 0) : shifted(box, 0, step);
}
inline Rect grown(const Rect& box, int32_t margin) {
  return to_rect(box.lanes() + I32x4{-margin, -margin, margin, margin});
}
// The margin holds x, y, x and y.
inline Rect grown(const Rect& box, I32x4 margin) {
  return to_rect(__builtin_shufflevector(box.lanes() - margin, box.lanes() + margin, 0, 1, 6, 7));
}
// All that the box covers on its way.
inline Rect stretched(const Rect& box, Side side, int32_t distance) {
  const I32x4 chosen = I32x4{0, 1, 2, 3} == splat(static_cast<int32_t>(side));
  return to_rect(box.lanes() + (chosen & splat(sign_of(side) * distance)));
}
inline Rect hull(const Rect& a, const Rect& b) {
  return to_rect(__builtin_shufflevector(lane_min(a.lanes(), b.lanes()), lane_max(a.lanes(), b.lanes()), 0, 1, 6, 7));
}

// For each side of `a`, the distance to the facing edge of `b`; negative unless `b` lies wholly that way.
inline I32x4 gaps(const Rect& a, const Rect& b) {
  return __builtin_shufflevector(a.lanes(), b.lanes(), 0, 1, 4, 5) -
         __builtin_shufflevector(b.lanes(), a.lanes(), 2, 3, 6, 7);
}
inline int32_t gap(const Rect& a, const Rect& b, Side side) { return sign_of(side) * (b[opposite(side)] - a[side]); }
// These three compare, since a grown box may lie farther from another than a gap can count.
inline bool overlaps(const Rect& a, const Rect& b) {
  return lane_bits(I32x4(__builtin_shufflevector(a.lanes(), b.lanes(), 0, 1, 4, 5) <
                         __builtin_shufflevector(b.lanes(), a.lanes(), 2, 3, 6, 7))) == 15;
}
// Overlapping or flush, be it only at a corner.
inline bool meets(const Rect& a, const Rect& b) {
  return !any_lane(__builtin_shufflevector(a.lanes(), b.lanes(), 0, 1, 4, 5) >
                   __builtin_shufflevector(b.lanes(), a.lanes(), 2, 3, 6, 7));
}
inline bool contains(const Rect& outer, const Rect& inner) {
  return !any_lane(__builtin_shufflevector(outer.lanes(), inner.lanes(), 0, 1, 6, 7) >
                   __builtin_shufflevector(inner.lanes(), outer.lanes(), 0, 1, 6, 7));
}
// The length that the two have in common along an axis; not above 0 if they have none.
inline int32_t shared(const Rect& a, const Rect& b, Axis axis) {
  return min(a[axis + 2], b[axis + 2]) - max(a[axis], b[axis]);
}
// The side of `a` with which `b` shares an edge of some length, or kNoSide.
inline Side flush_side(const Rect& a, const Rect& b) {
  const I32x4 apart = gaps(a, b);
  const uint32_t flush = lane_bits(I32x4(apart == 0));
  const bool one_edge = (flush | lane_bits(apart)) == 15 && __builtin_popcount(flush) == 1;
  return one_edge ? __builtin_ctz(flush) : kNoSide;
}

constexpr Rect kWorld{{-kWorldEdge, -kWorldEdge, kWorldEdge, kWorldEdge}};
constexpr Rect kEverywhere{{INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}};

}  // namespace carom::world
