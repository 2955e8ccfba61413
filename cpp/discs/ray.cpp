#include "discs/ray.h"

#include "core/attributes.h"
#include "discs/approach.h"

namespace carom {
namespace {

CAROM_NOINLINE void offer(Ray& ray, double fraction, uint32_t id, Vec2 normal) {
  const bool is_first = fraction < ray.fraction || (fraction == ray.fraction && id < ray.hit);
  if (!is_first || !(fraction >= 0 && fraction <= 1) || id == ray.ignored) return;
  ray.fraction = fraction;
  ray.hit = id;
  const double size = length(normal);
  ray.normal = size > 0 ? normal / size : Vec2{};
}

}  // namespace

CAROM_COLD void cast_ray(const DiscState& state, const WallIndex& walls, Array<uint32_t>& found, Ray& ray) {
  ray.fraction = kClear;
  found.reserve(walls.shapes().size() + 1);
  const Vec2 to = ray.from + ray.move;
  const uint32_t* const last = walls.find({lane_min(ray.from, to), lane_max(ray.from, to)}, found.data());
  for (const uint32_t* index = found.data(); index != last; ++index) {
    const WallShape& wall = walls.shapes()[*index];
    if (!can_collide(ray.filter, wall.filter) || wall.form == WallForm::kVertex) continue;
    if (wall.form == WallForm::kPlane) {
      const double height = dot(wall.normal, ray.from) - wall.offset;
      offer(ray, height < 0 ? 0 : height / -dot(wall.normal, ray.move), wall.id, wall.normal);
      continue;
    }
    const double fraction = approach_wall(wall, ray.from, ray.move, 0);
    const Vec2 normal = wall.form == WallForm::kStraight ? wall.normal : ray.from + ray.move * fraction - wall.center;
    offer(ray, fraction, wall.id, dot(normal, ray.move) > 0 ? -normal : normal);
  }
  const Vec2 half = 0.5 * ray.move;
  // With far more than any rounding.
  const Vec2 extent = lane_abs(half) + (manhattan_length(half) + 1e-9) * 1e-3;
  for (uint32_t i = 0; i < state.discs.size(); ++i) {
    const Disc& disc = state.discs[i];
    const Vec2 apart = ray.from - state.positions[i];
    const bool is_far = lane_bits(I64x2(lane_abs(apart + half) > extent + std::fabs(disc.radius) * 1.001)) != 0;
    if (is_far || !can_collide(ray.filter, disc.filter)) continue;
    const bool inside = dot(apart, apart) < disc.radius * disc.radius;
    const double fraction = inside ? 0 : circle_crossing(apart, ray.move, disc.radius, -1);
    if (fraction <= 1) offer(ray, fraction, disc.id, apart + ray.move * fraction);
  }
}

}  // namespace carom
