#pragma once

#include <cstdint>

#include "world/geometry.h"

namespace carom::world {

// Profile::habits.
constexpr uint8_t kDragged = bit(0);    // It has damping or friction, or its speed is capped by probe mode.
constexpr uint8_t kHasExtras = bit(1);  // It has hitboxes besides `Profile::hitbox`.
constexpr uint8_t kBounces = bit(2);
constexpr uint8_t kSteps = bit(3);
constexpr uint8_t kSlips = bit(4);
constexpr uint8_t kSnaps = bit(5);
constexpr uint8_t kUnbounded = bit(6);  // Its options can take it too far in a micro-step for a safe region to hold.

// What a step needs of an entity's options and hitboxes, in its own units. It follows from the state.
struct Profile {
  int32_t pull[2];  // What gravity adds to its velocity.
  int32_t top_speed[2];
  uint32_t hitbox;  // Its one enabled physical hitbox, if that is a box that is not one-way; otherwise kNone.
  // What safe_margins() is made of.
  uint16_t least_margin;
  uint16_t slope;  // The steepest that it climbs, in 256ths.
  uint16_t step_height;
  uint16_t sink;  // How far it may go down, or up, whatever its speed; 0 without gravity,
  uint16_t slip;  // and aside.
  uint8_t group;  // Of `hitbox`.
  uint8_t habits;
};

// Each ledge of a stair has at least this long a tread, or it takes a micro-step of its own.
constexpr int32_t kShortestTread = 2 * kPixel;

// The most that slopes and ledges raise or lower it on a move this long.
inline int32_t climb_limit(const Profile& profile, int32_t run) {
  return (run * profile.slope >> 8) + profile.step_height * (1 + run / kShortestTread) + profile.sink;
}

// How far its safe region reaches beyond its hitboxes, as x, y, x and y. Left to itself, it stays within that for a
// micro-step.
inline I32x4 safe_margins(const Profile& profile, const int32_t* velocity) {
  const auto both = load<int64_t>(velocity);
  const I32x4 moves = (lane_min(lane_abs(lanes_as<I32x4>(I64x2{both, both})), splat(16 * kSpeedUnit)) >> 8) + 2;
  I32x4 margins = lane_max(lane_max(moves, __builtin_shufflevector(moves, moves, 1, 0, 3, 2)),
                           splat(int32_t{profile.least_margin}));
  if (profile.sink != 0) {
    const int32_t vertical = moves[kY] + climb_limit(profile, moves[kX]);
    margins = lane_max(margins, I32x4{0, vertical, 0, vertical});
  }
  return margins + int32_t{profile.slip};
}

}  // namespace carom::world
