#include "world/contacts/sightings.h"
#include "world/stages.h"

// Which hitboxes that report each other may have met on their way. For the search, each box is stretched to all that
// its hitbox passed over, so that two paths can only cross where two boxes meet.
namespace carom::world {
namespace {

// A path that leaves its hitbox's last place by more than this is long. It must not be left in a loose box.
constexpr int32_t kLongPath = 32 * kPixel;
// In a busy world so many of those are searched along one by one, which spares the list of pairs.
constexpr uint32_t kMostLongPaths = 64;

inline uint32_t groups_reported(const World& world, uint32_t hitbox) {
  return reported_by(world, hitbox) & world.index.groups_in_use;
}

Rect area_passed(World& world, uint32_t hitbox) {
  const uint32_t entity = world.index.owners[hitbox];
  const Mover& mover = world.scratch.movers[entity];
  const Rect& box = world.box_of(hitbox);
  if (!has(mover, kActive)) return box;
  if (mover.last_waypoint == kNone) return hull(box, box_at_start(world, hitbox));
  Array<Waypoint>& path = world.scratch.paths[0];
  trace_path(world, entity, path);
  return swept_area(box, path.begin(), path.end());
}

// Lists them in scratch.reporters. In a busy world it leaves out the first long paths, and whatever only the crowd has
// moved, which is no farther than scratch.near_margin allows for.
void stretch_to_paths(World& world, bool busy) {
  Scratch& scratch = world.scratch;
  scratch.reporters.clear();
  scratch.long_paths.clear();
  const auto groups_of = [&world](uint32_t hitbox) { return groups_reported(world, hitbox); };
  for_each_reporter(world, /*skips_calm=*/busy, groups_of, [&](uint32_t, uint32_t hitbox, uint32_t) {
    const Rect area = area_passed(world, hitbox);
    if (busy && scratch.long_paths.size() < kMostLongPaths && !contains(grown(world.box_of(hitbox), kLongPath), area)) {
      scratch.long_paths.push(hitbox);
      return;
    }
    if (!contains(world.index.entries[hitbox].loose, area)) loosen(world, hitbox, area);
    world.index.boxes[hitbox] = area;
    scratch.reporters.push(hitbox);
  });
}

void shrink_to_boxes(World& world) {
  for (const uint32_t hitbox : world.scratch.reporters) {
    const Hitbox& own = world.state.hitboxes[hitbox];
    const Body& body = world.state.bodies[own.owner];
    const Rect box = placed_box(own.offset, body.position, body.flags);
    const bool long_path = !contains(grown(box, kLongPath), world.box_of(hitbox));
    world.index.boxes[hitbox] = box;
    if (long_path) loosen(world, hitbox, box);
  }
}

// False if there is no such list, or so many pairs that some must go unreported: which must not depend on its order.
bool pick_from_all_pairs(World& world, uint32_t movers) {
  Scratch& scratch = world.scratch;
  if (!filter_all_pairs(world, movers)) return false;
  keep_partners(world.index, world.derived.reports, 0, scratch.near);
  for (uint32_t i = 0; i < scratch.long_paths.size() && scratch.near.size() < kMaxOverlaps; ++i) {
    const uint32_t hitbox = scratch.long_paths[i];
    const uint32_t groups = groups_reported(world, hitbox);
    world.index.search(area_passed(world, hitbox), groups, scratch.found);
    for (const uint32_t other : scratch.found) scratch.near.push({{hitbox, other}});
    for (uint32_t k = 0; k < i; ++k) {
      const uint32_t other = scratch.long_paths[k];
      if ((groups & bit(world.index.entries[other].group)) != 0) scratch.near.push({{hitbox, other}});
    }
  }
  return scratch.near.size() < kMaxOverlaps;
}

void search_around_reporters(World& world) {
  Scratch& scratch = world.scratch;
  scratch.near.clear();
  for (const uint32_t hitbox : scratch.reporters) {
    if (scratch.near.size() >= kMaxOverlaps) break;
    world.index.search_beside(hitbox, world.box_of(hitbox), groups_reported(world, hitbox), scratch.found);
    for (const uint32_t other : scratch.found) {
      const bool older = world.state.hitboxes[other].id < world.state.hitboxes[hitbox].id;
      if (!older || !has(scratch.movers[world.index.owners[other]], kActive)) scratch.near.push({{hitbox, other}});
    }
  }
}

// Whether a hitbox that flew straight has passed by an area, with room for the rounding of its path.
inline bool flies_past(const World& world, uint32_t hitbox, const Rect& area) {
  const uint32_t entity = world.index.owners[hitbox];
  const Mover& mover = world.scratch.movers[entity];
  if (!has(mover, kFast) || mover.last_waypoint != kNone) return false;
  const int32_t* const end = world.state.bodies[entity].position;
  const int32_t start[2] = {mover.start[kX] - end[kX], mover.start[kY] - end[kY]};
  double enter = 0;
  double leave = 0;
  return !crossing(world.box_of(hitbox), start, kNoOffset, grown(area, 2), enter, leave);
}

void drop_far_pairs(World& world) {
  Scratch& scratch = world.scratch;
  uint32_t kept = 0;
  for (const Pair& pair : scratch.near) {
    const auto [a, b] = pair.slot;
    const uint32_t first = world.index.owners[a];
    const uint32_t second = world.index.owners[b];
    if (first == second || ((scratch.movers[first].status | scratch.movers[second].status) & kActive) == 0) continue;
    const Rect areas[2] = {area_passed(world, a), area_passed(world, b)};
    if (overlaps(areas[0], areas[1]) && !flies_past(world, a, areas[1]) && !flies_past(world, b, areas[0]))
      scratch.near[kept++] = pair;
  }
  scratch.near.resize_for_overwrite(kept);
}

}  // namespace

void find_crossed_paths(World& world) {
  Scratch& scratch = world.scratch;
  scratch.near.clear();
  if (!has_reporters(world)) return;
  const uint32_t movers = scratch.active.size() + scratch.strays.size();
  bool found = is_busy(world, movers);
  if (found) {
    stretch_to_paths(world, true);
    found = pick_from_all_pairs(world, movers);
    shrink_to_boxes(world);
  }
  if (!found) {
    stretch_to_paths(world, false);
    search_around_reporters(world);
    shrink_to_boxes(world);
  }
  drop_far_pairs(world);
}

}  // namespace carom::world
