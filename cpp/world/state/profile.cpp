#include "world/state/profile.h"

#include "world/state/edits.h"

namespace carom::world {
namespace {

// A safe region leaves room to be pushed by a sixth of the entity's size, up to this.
constexpr int32_t kWidestLeastMargin = 4 * kPixel;
constexpr double kSteepestBoundedSlope = 8;
constexpr int32_t kLongestBoundedReach = 128 * kPixel;
// Each slope that it meets in a move may round up.
constexpr int32_t kClimbRounding = 16;
// With offsets no larger than this, an entity within kInnerWorld is well clear of the world's edge.
constexpr Rect kCompactOffsets{{-65'536 * kPixel, -65'536 * kPixel, 65'536 * kPixel, 65'536 * kPixel}};

// Returns the size of its largest physical hitbox.
int32_t describe_hitboxes(const World& world, uint32_t entity, Profile& profile) {
  int32_t largest = 0;
  int32_t smallest = kFar;
  uint32_t count = 0;
  uint32_t physical = 0;
  bool plain = !has(world.state.bodies[entity], kBall);
  for (const uint32_t slot : HitboxesOf(world, entity)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    ++count;
    plain &= contains(kCompactOffsets, hitbox.offset);
    if (hitbox.enabled == 0 || (world.state.groups.physical & bit(hitbox.group)) == 0) continue;
    ++physical;
    plain &= hitbox.one_way == kNoSide && hitbox.kind == ShapeKind::kBox;
    profile.hitbox = slot;
    profile.group = hitbox.group;
    largest = max(largest, max(hitbox.offset.size(kX), hitbox.offset.size(kY)));
    smallest = min(smallest, min(hitbox.offset.size(kX), hitbox.offset.size(kY)));
  }
  if (physical != 1 || !plain) profile.hitbox = kNone;
  profile.habits |= count > 1 ? kHasExtras : 0;
  profile.least_margin = min(smallest / 6, kWidestLeastMargin);
  return largest;
}

void bound_moves(const World& world, uint32_t entity, int32_t size, Profile& profile) {
  const Body& body = world.state.bodies[entity];
  const Traits& traits = world.traits_of(entity);
  const int32_t step_height = to_length(traits.step_height);
  const double slope = has_gravity(world) ? max(traits.max_slope, step_height > 0 ? 1.0 : 0.0) : 0;
  const double bounded_slope = min(slope, kSteepestBoundedSlope);
  const double sink = to_length(traits.snap_down) + (has(body, kFootCenter) ? size * bounded_slope : 0);
  const int64_t slip = int64_t{to_length(traits.corner_slip)} + (has(body, kProbes) ? size : 0);
  const auto bounded = [&profile](double length) {
    profile.habits |= length > kLongestBoundedReach ? kUnbounded : 0;
    return static_cast<uint16_t>(length > kLongestBoundedReach ? 0 : length);
  };
  profile.habits |= slope > kSteepestBoundedSlope ? kUnbounded : 0;
  profile.slope = static_cast<uint16_t>(__builtin_ceil(bounded_slope * 256));
  profile.step_height = bounded(step_height);
  profile.sink = has_gravity(world) ? bounded(sink + kClimbRounding) : 0;
  profile.slip = bounded(static_cast<double>(slip));
}

}  // namespace

Profile profile_of(const World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  const Traits& traits = world.traits_of(entity);
  Profile profile{};
  for (Axis axis = 0; axis < 2; ++axis) {
    profile.pull[axis] = to_speed(world.state.gravity[axis] * world.gravity_scale(entity));
    profile.top_speed[axis] = to_speed(traits.max_speed[axis]);
  }
  const bool snaps = to_length(traits.snap_down) > 0 && profile.pull[kY] != 0;
  profile.habits = (traits.damping != 1 || traits.friction != 0 || has(body, kProbes) ? kDragged : 0) |
                   (traits.bounce > 0 ? kBounces : 0) | (to_length(traits.step_height) > 0 ? kSteps : 0) |
                   (to_length(traits.corner_slip) > 0 ? kSlips : 0) | (snaps ? kSnaps : 0);
  bound_moves(world, entity, describe_hitboxes(world, entity, profile), profile);
  return profile;
}

}  // namespace carom::world
