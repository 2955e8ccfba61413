#include <initializer_list>

#include "world/contacts/sensors.h"

// Which hitboxes that report each other have met on their way. Those of one group search, each with the box that it
// has swept, and the proxies of the other are made to cover theirs.
namespace carom::world {
namespace {

// A swept box that reaches farther than this beyond its hitbox must not be left in a fat AABB.
constexpr int32_t kLongPath = 32 * kPixel;
constexpr uint32_t kProxyGroups = 2 * kBallGroups;

GroupSet reported_groups(const World& world, uint32_t group) {
  return with_balls(world.derived.reports[group % kBallGroups]) & world.broadphase.groups_in_use;
}

Rect swept_box(World& world, uint32_t hitbox) {
  const uint32_t entity = world.broadphase.owners[hitbox];
  const Mover& mover = world.activity.movers[entity];
  if (!has(mover, kActive)) return world.box_of(hitbox);
  const Rect box = turned_box(world, hitbox);
  const int32_t* const end = world.state.bodies[entity].position;
  if (mover.last_waypoint == kNone)
    return hull(box, shifted(box, mover.start[kX] - end[kX], mover.start[kY] - end[kY]));
  Array<Waypoint>& path = world.contact_scratch.paths[0];
  trace_path(world, entity, path);
  return swept_area(box, path.begin(), path.end());
}

// Fills in when they met, and whether they overlap at the start and at the end. False if they never did.
bool test_shaped_pair(World& world, SensorPair& pair) {
  const auto [first, second] = pair.slot;
  Array<Waypoint>* const paths = world.contact_scratch.paths;
  trace_path(world, world.broadphase.owners[first], paths[0]);
  trace_path(world, world.broadphase.owners[second], paths[1]);
  const ShapedPair shaped(world, first, second);
  const auto start_of = [paths](uint32_t i) {
    return to_vec2({paths[i].back().position[kX], paths[i].back().position[kY]});
  };
  pair.at_start = shaped.overlaps_at(start_of(0) - start_of(1), 0);
  pair.at_end = shaped.overlaps_at({}, 1);
  if (pair.at_start) return true;
  double time = 0;
  const bool met = paths_meet(turned_box(world, first), turned_box(world, second), paths, time, &shaped);
  pair.time = static_cast<uint32_t>((met ? time : kInstants) * (UINT32_MAX / kInstants));
  return met || pair.at_end;
}

// The narrow phase. `first` has the lower id.
void test_pair(World& world, uint32_t first, uint32_t second) {
  ContactScratch& scratch = world.contact_scratch;
  const Hitbox& a = world.state.hitboxes[first];
  const Hitbox& b = world.state.hitboxes[second];
  if (ignores(world, world.state.bodies[a.owner], world.state.bodies[b.owner])) return;
  if ((a.shape | b.shape) != 0) {
    SensorPair pair{{a.id, b.id, 0, 0, 0}, {first, second}, 0, false, false};
    if (test_shaped_pair(world, pair)) scratch.found.push(pair);
    return;
  }
  const bool at_start = overlaps(box_at_start(world, first), box_at_start(world, second));
  double time = 0;
  if (!at_start) {
    trace_path(world, a.owner, scratch.paths[0]);
    trace_path(world, b.owner, scratch.paths[1]);
    if (!paths_meet(world.box_of(first), world.box_of(second), scratch.paths, time)) return;
  }
  scratch.found.push({{a.id, b.id, 0, 0, 0},
                      {first, second},
                      static_cast<uint32_t>(time * (UINT32_MAX / kInstants)),
                      at_start,
                      overlaps(world.box_of(first), world.box_of(second))});
}

// Fills in which groups the swept boxes of each group search. Of two groups, one need not search if all of the other
// has moved; and if all of both have, the larger searches, which spares keeping its proxies up.
void choose_searches(const World& world, GroupSet* searches) {
  const uint32_t* const moved = world.contact_scratch.swept_counts;
  GroupSet groups = world.contact_scratch.swept_groups;
  const uint32_t* const sizes = world.broadphase.group_sizes;
  for (; groups != 0; groups &= groups - 1) {
    const uint32_t own = __builtin_ctzll(groups);
    searches[own] = reported_groups(world, own);
    for (GroupSet left = searches[own] & ~set_of(own); left != 0; left &= left - 1) {
      const uint32_t other = __builtin_ctzll(left);
      const bool larger =
          moved[own] == sizes[own] && (sizes[own] != sizes[other] ? sizes[own] > sizes[other] : own > other);
      if (moved[other] == sizes[other] && !larger) searches[own] &= ~set_of(other);
    }
  }
}

// Brings an entity's hitboxes to their places, since batch/ moves only the physical one, and lists those that report.
void sweep_entity(World& world, uint32_t entity, GroupSet reporting) {
  const Body& body = world.state.bodies[entity];
  for (const uint32_t slot : HitboxesOf(world, entity)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    const uint32_t group = world.broadphase.proxies[slot].group;
    world.broadphase.cover(slot, world.broadphase.boxes[slot] = placed_box(hitbox.offset, body.position, body.flags),
                           body.velocity);
    if ((reporting & set_of(group)) == 0 || hitbox.enabled == 0) continue;
    world.contact_scratch.swept.push_reserved({swept_box(world, slot), slot, group});
    ++world.contact_scratch.swept_counts[group];
  }
}

// The same for a run of entities that went straight, with boxes that are still in their fat AABBs. Returns the first
// that did not. It calls nothing, so that its values stay in registers.
const uint32_t* sweep_straight(World& world, const uint32_t* entity, const uint32_t* last, GroupSet reporting) {
  const Body* const bodies = world.state.bodies.data();
  const Mover* const movers = world.activity.movers.data();
  const Hitbox* const hitboxes = world.state.hitboxes.data();
  const ProxyGrid::Proxy* const proxies = world.broadphase.proxies.data();
  Rect* const boxes = world.broadphase.boxes.data();
  uint32_t* const counts = world.contact_scratch.swept_counts;
  Array<SweptBox>& all = world.contact_scratch.swept;
  SweptBox* swept = all.end();
  const auto indexed = static_cast<uint32_t>(world.broadphase.indexed());
  const auto reports = static_cast<uint32_t>(reporting);
  for (; entity != last; ++entity) {
    const Body& body = bodies[*entity];
    const Mover& mover = movers[*entity];
    if (mover.last_waypoint != kNone || has(body, kShaped | kInFamily)) break;
    const auto start = load<int64_t>(mover.start);
    const auto end = load<int64_t>(body.position);
    const I32x4 back = lanes_as<I32x4>(I64x2{start, start}) - lanes_as<I32x4>(I64x2{end, end});
    const SweptBox* const first = swept;
    uint32_t slot = body.first_hitbox;
    for (; slot != kNone; slot = hitboxes[slot].next) {
      const Hitbox& hitbox = hitboxes[slot];
      const Rect box = boxes[slot] = placed_box(hitbox.offset, body.position, body.flags);
      if ((indexed & bit(hitbox.group)) != 0 && !contains(proxies[slot].fat, box)) break;
      if ((reports >> hitbox.group & hitbox.enabled) == 0) continue;
      *swept++ = {hull(box, to_rect(box.lanes() + back)), slot, hitbox.group};
      ++counts[hitbox.group];
    }
    if (slot == kNone) continue;
    while (swept != first) --counts[(--swept)->group];
    break;
  }
  all.resize_for_overwrite(swept - all.data());
  return entity;
}

}  // namespace

void sweep_hitboxes(World& world) {
  const Activity& activity = world.activity;
  BroadPhase& broadphase = world.broadphase;
  Array<SweptBox>& swept = world.contact_scratch.swept;
  swept.clear();
  ContactScratch& scratch = world.contact_scratch;
  scratch.swept_groups = scratch.tile_reporters = 0;
  GroupSet reporting = 0;
  const uint32_t open_tiles = world.tiles.has_open_cells ? world.tiles.groups_in_use : 0;
  for (GroupSet left = broadphase.groups_in_use; left != 0; left &= left - 1) {
    const uint32_t group = __builtin_ctzll(left) % kBallGroups;
    const uint32_t tiles =
        (world.derived.reports[group] & world.tiles.groups_in_use) | (world.derived.blocks[group] & open_tiles);
    if (tiles != 0) scratch.tile_reporters |= left & -left;
    if ((reported_groups(world, group) | tiles) != 0) reporting |= left & -left;
    scratch.swept_counts[__builtin_ctzll(left)] = 0;
  }
  if (reporting == 0 && (activity.habits & kHasExtras) == 0) return;
  swept.reserve(world.state.hitboxes.size());
  for (const Array<uint32_t>* list : {&activity.solids, &activity.drifters, &activity.awake_balls}) {
    const uint32_t* const last = list->end();
    for (const uint32_t* next = list->begin(); next != last; ++next) {
      if (!has(world.state.bodies[*next], kShaped) && (next = sweep_straight(world, next, last, reporting)) == last)
        break;
      sweep_entity(world, *next, reporting);
    }
  }
  for (GroupSet left = reporting; left != 0; left &= left - 1)
    scratch.swept_groups |= scratch.swept_counts[__builtin_ctzll(left)] != 0 ? left & -left : 0;
}

void find_sensor_pairs(World& world) {
  ContactScratch& scratch = world.contact_scratch;
  BroadPhase& broadphase = world.broadphase;
  scratch.found.clear();
  if (scratch.swept.empty()) return;
  GroupSet searches[kProxyGroups] = {};
  choose_searches(world, searches);
  GroupSet searched = 0;
  for (GroupSet left = scratch.swept_groups; left != 0; left &= left - 1) searched |= searches[__builtin_ctzll(left)];
  if (searched == 0) return;
  broadphase.index(searched);
  bool any_long = false;
  for (uint32_t i = 0; (searched & scratch.swept_groups) != 0 && i < scratch.swept.size(); ++i) {
    const auto& [area, hitbox, group] = scratch.swept[i];
    if ((searched & set_of(group)) == 0) continue;
    broadphase.cover(hitbox, area, world.state.bodies[broadphase.owners[hitbox]].velocity);
    any_long |= !contains(grown(world.box_of(hitbox), kLongPath), area);
  }
  for (const TargetGrid::Search search : scratch.targets.plan(broadphase, world.activity.movers, scratch.swept,
                                                              searches, searched, scratch.swept_groups)) {
    const auto& [area, hitbox, group] = scratch.swept[search.swept];
    if (scratch.found.size() >= kMaxOverlaps) break;
    scratch.targets.find(broadphase, search, area, searches[group], scratch.neighbours);
    for (const uint32_t other : scratch.neighbours) {
      const uint32_t owner = broadphase.owners[other];
      const bool older = world.state.hitboxes[hitbox].id < world.state.hitboxes[other].id;
      const bool searches_back = has(world.activity.movers[owner], kActive) &&
                                 (searches[broadphase.proxies[other].group] & set_of(group)) != 0;
      if (owner == broadphase.owners[hitbox] || (searches_back && !older) || !meets(area, swept_box(world, other)))
        continue;
      test_pair(world, older ? hitbox : other, older ? other : hitbox);
    }
  }
  for (uint32_t i = 0; any_long && i < scratch.swept.size(); ++i) {
    const auto& [area, hitbox, group] = scratch.swept[i];
    if ((searched & set_of(group)) != 0 && !contains(grown(world.box_of(hitbox), kLongPath), area))
      broadphase.move_proxy(hitbox, world.box_of(hitbox), kNoOffset);
  }
}

}  // namespace carom::world
