#include "world/queries/queries.h"

#include "core/sort.h"

namespace carom::world {
namespace {

constexpr uint32_t kMostRanked = 32;

bool covers_outline(const World& world, uint32_t hitbox, const Outline& outline) {
  return is_box(world, hitbox) ? overlaps(world.box_of(hitbox), outline)
                               : overlaps(outline, outline_of(world, hitbox, nullptr));
}

// A short list is sorted by counting the lower ids for each, which has no branch to mispredict.
void sort_by_id(const Hitbox* hitboxes, Array<uint32_t>& slots) {
  const uint32_t count = slots.size();
  if (count > kMostRanked) {
    sort(slots.begin(), slots.end(), [hitboxes](uint32_t a, uint32_t b) { return hitboxes[a].id < hitboxes[b].id; });
    return;
  }
  uint32_t unsorted[kMostRanked];
  int32_t ids[kMostRanked + 8];
  for (uint32_t i = 0; i < count; ++i) ids[i] = static_cast<int32_t>(hitboxes[unsorted[i] = slots[i]].id);
  store(ids + count, splat(INT32_MAX));
  store(ids + count + 4, splat(INT32_MAX));
  for (uint32_t i = 0; i < count; ++i) {
    uint32_t lower = 0;
    for (uint32_t k = 0; k < count; k += 8) {
      lower += __builtin_popcount(lane_bits(load<I32x4>(ids + k) - ids[i]) << 4 |
                                  lane_bits(load<I32x4>(ids + k + 4) - ids[i]));
    }
    slots[lower] = unsorted[i];
  }
}

}  // namespace

const Array<uint32_t>& query(World& world, const Rect& area, const Outline* outline, QueryFilter filter) {
  // Bounds that meet the inside of the area overlap it.
  Array<uint32_t>& found =
      world.query_grid.find(world.broadphase, grown(area, outline == nullptr ? -1 : 0), filter.groups);
  const Hitbox* const hitboxes = world.state.hitboxes.data();
  if (outline != nullptr || filter.ignored != kNone || !world.state.turns.empty()) {
    uint32_t kept = 0;
    for (const uint32_t slot : found) {
      if (filter.skips(world, hitboxes[slot])) continue;
      if (outline == nullptr ? covers(world, slot, area) : covers_outline(world, slot, *outline)) found[kept++] = slot;
    }
    found.resize_for_overwrite(kept);
  }
  sort_by_id(hitboxes, found);
  return found;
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
    for (const uint32_t slot : world.query_grid.find(world.broadphase, area, filter.groups)) {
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
