#pragma once

#include <cstdint>

#include "world/state/profile.h"
#include "world/tiles/tile_cast.h"

// The rules of climbing, apart from how the way ahead is found.
namespace carom::world {

// How far an entity must be raised for a move along x. look(lift) gives what it meets when it is raised so far.
template <class Look>
int32_t plan_lift(const Profile& profile, int32_t step_height, int32_t reach, Look look) {
  constexpr uint32_t kMostClimbs = 64;
  const int32_t highest = (profile.habits & kUnbounded) != 0 ? kFar / 128 : climb_limit(profile, reach);
  int32_t lift = 0;
  int32_t foot_of_wall = 0;
  int32_t reached = -1;
  for (uint32_t climbs = 0; climbs < kMostClimbs; ++climbs) {
    const Obstacle obstacle = look(lift);
    if (obstacle.distance > reach) break;
    if (obstacle.distance > reached) foot_of_wall = lift;
    reached = obstacle.distance;
    const int32_t rise = min(obstacle.rise, kFar / 64);
    if (!obstacle.walkable && (rise <= 0 || lift + rise - foot_of_wall > step_height)) return foot_of_wall;
    if (lift + rise > highest) return obstacle.walkable ? highest : foot_of_wall;
    lift += rise;
  }
  return lift;
}

// How far down it follows a slope on a move this long.
inline int32_t descent_along(double max_slope, int32_t shift) {
  constexpr double kSteepestDescent = 64;
  return static_cast<int32_t>(abs(shift) * min(max_slope, kSteepestDescent)) + 2;
}

}  // namespace carom::world
