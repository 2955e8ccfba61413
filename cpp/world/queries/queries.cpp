#include "world/queries/queries.h"

#include "core/sort.h"

namespace carom::world {
namespace {

bool covers(const World& world, uint32_t hitbox, const Rect& area, const Outline* outline) {
  if (world.state.hitboxes[hitbox].kind == ShapeKind::kBox) {
    return outline == nullptr ? overlaps(area, world.box_of(hitbox)) : overlaps(world.box_of(hitbox), *outline);
  }
  const Outline own = outline_of(world, hitbox, nullptr);
  return outline == nullptr ? overlaps(area, own) : overlaps(*outline, own);
}

}  // namespace

void query(World& world, const Rect& area, const Outline* outline, QueryFilter filter, Array<FoundHitbox>& found) {
  found.clear();
  for (const uint32_t slot : world.hitboxes_meeting(area, with_balls(filter.groups))) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    if (!filter.skips(world, hitbox) && covers(world, slot, area, outline)) found.push({slot, hitbox.id});
  }
  sort(found.begin(), found.end(), [](FoundHitbox a, FoundHitbox b) { return a.id < b.id; });
}

double distance_to(const World& world, uint32_t hitbox, Point point, double reach) {
  const Rect apart = to_rect(gaps({{point.x, point.y, point.x, point.y}}, world.box_of(hitbox)));
  const double to_bounds =
      length_of(to_vec2({max(max(apart[kLeft], apart[kRight]), 0), max(max(apart[kUp], apart[kDown]), 0)}));
  if (world.state.hitboxes[hitbox].kind == ShapeKind::kBox || to_bounds > reach) return to_bounds;
  return max(proximity(outline_of(world, hitbox, nullptr), to_vec2(point), reach).distance, to_bounds);
}

uint32_t nearest_hitbox(World& world, Point point, double reach, QueryFilter filter) {
  // A search costs by its area, so the last of these costs more than all those before it.
  for (double radius = 32 * kPixel;;) {
    radius = min(radius, reach);
    const Rect area = area_along(to_vec2(point), to_vec2(point), radius);
    uint32_t best = kNone;
    for (const uint32_t slot : world.hitboxes_meeting(area, with_balls(filter.groups))) {
      const Hitbox& hitbox = world.state.hitboxes[slot];
      if (filter.skips(world, hitbox)) continue;
      const double distance = distance_to(world, slot, point, reach);
      if (distance > reach || (distance == reach && best != kNone && hitbox.id > world.state.hitboxes[best].id))
        continue;
      reach = distance;
      best = slot;
    }
    if (reach <= radius || contains(area, kWorld)) return best;
    radius *= 3;
  }
}

}  // namespace carom::world
