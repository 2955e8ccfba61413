#include <utility>

#include "boxes/block_grid.h"
#include "boxes/stages.h"
#include "core/sort.h"

// The last micro-step of the crowd's members, in flat loops with few branches. Only those that are near something go to
// the solver. All others go through a pass afterwards, and may still push these.
namespace carom::boxes {
namespace {

using Member = CrowdSolver::Member;
using Link = CrowdSolver::Link;

constexpr uint32_t kLongestInsertion = 64;

CAROM_INLINE void expel(BoxWorld& world, Member& member) {
  member.failed = 1;
  world.scratch.crowd.any_failed = true;
}

CAROM_NOINLINE void limit_by_tiles(BoxWorld& world, Member& member, Axis axis) {
  const uint32_t hitbox = world.state.bodies[member.entity].first_hitbox;
  const uint32_t groups = blockers_of(world, hitbox);
  const Rect& box = world.box_of(hitbox);
  const LayerGrid* grid = nullptr;
  const int32_t reach = member.radius + 1;
  if (!find_only_grid(world.tiles, groups, grown(box, 2 * reach + 2), grid)) expel(world, member);
  if (grid == nullptr || member.failed != 0) return;
  const BoxOnGrid on_grid(world.tiles, *grid, box);
  if (reach > grid->longest_move || (world.tiles.has_near_shapes && on_grid.touching() >= kNearShapeCell)) {
    expel(world, member);
    return;
  }
  int32_t blocked = 0;
  member.low = on_grid.clip(axis, false, -reach, blocked);
  member.high = on_grid.clip(axis, true, reach, blocked);
  member.at = clamp(member.goal, member.low, member.high);
}

// A wall limits the member, and anything else within its radius takes it out of the crowd.
CAROM_NOINLINE void meet_outsider(BoxWorld& world, Member& member, uint32_t other, Axis axis) {
  const Rect& box = world.box_of(world.state.bodies[member.entity].first_hitbox);
  const Hitbox& theirs = world.state.hitboxes[other];
  const Way way = box[axis] < world.box_of(other)[axis] ? 1 : 0;
  const int32_t distance = gap(box, world.box_of(other), axis + 2 * way);
  if (distance < 0 || distance > member.radius) return;
  const Body& outsider = world.state.bodies[theirs.owner];
  if (is_wall(outsider) && theirs.one_way == kNoSide && !has(outsider, kTricky)) {
    member.low = way == 0 ? max(member.low, -distance) : member.low;
    member.high = way == 1 ? min(member.high, distance) : member.high;
    member.at = clamp(member.goal, member.low, member.high);
  } else {
    expel(world, member);
  }
}

// Turns scratch.facing into scratch.crowd_gaps between members, and leaves in it each other pair as a member and a
// hitbox.
CAROM_NOINLINE void sort_out_pairs(BoxWorld& world, Axis axis) {
  Scratch& scratch = world.scratch;
  const uint32_t* const owners = world.index.owners.data();
  const int32_t* const edges = &world.index.boxes.data()->edge[axis];
  uint32_t* const tallies = scratch.tallies.data();
  const uint32_t member = kMemberOnX << axis;
  CrowdGap* gap = scratch.crowd_gaps.data();
  Pair* left = scratch.facing.data();
  for (const Pair& pair : scratch.facing) {
    const auto [a, b] = pair.slot;
    const uint32_t first = owners[a];
    const uint32_t second = owners[b];
    const uint32_t firsts = tallies[first];
    const uint32_t seconds = tallies[second];
    if ((firsts & seconds & member) == 0) [[unlikely]] {
      if (((firsts | seconds) & member) == 0) continue;
      *left = (firsts & member) != 0 ? Pair{{first, b}} : Pair{{second, a}};
      tallies[left++->slot[0]] |= kNearSomething;
      continue;
    }
    const int32_t forward = edges[4 * b] - edges[4 * a + 2];
    const int32_t backward = edges[4 * a] - edges[4 * b + 2];
    const int32_t swapped = forward >> 31;
    tallies[first] = (firsts | kNearSomething) + swapped + 1;
    tallies[second] = (seconds | kNearSomething) - swapped;
    const uint32_t swap = (first ^ second) & swapped;
    *gap++ = {{first ^ swap, second ^ swap}, max(forward, backward)};
  }
  scratch.crowd_gaps.resize_for_overwrite(gap - scratch.crowd_gaps.data());
  scratch.facing.resize_for_overwrite(left - scratch.facing.data());
}

// Lists the outsiders in scratch.due. In scratch.rescans, those for the solver come first, and the free ones from the
// end backward. Returns where those begin.
CAROM_NOINLINE const uint32_t* split_members(BoxWorld& world, Axis axis) {
  Scratch& scratch = world.scratch;
  const uint32_t* const tallies = scratch.tallies.data();
  const uint32_t member = kMemberOnX << axis;
  // Any of them may be near a tile.
  const uint32_t all = world.tiles.groups_in_use != 0 ? 1 : 0;
  uint32_t* outsider = scratch.due.data();
  uint32_t* solved = scratch.rescans.data();
  uint32_t* free = solved + scratch.active.size();
  for (const uint32_t entity : scratch.active) {
    const uint32_t tally = tallies[entity];
    if ((tally & member) == 0) [[unlikely]] {
      *outsider++ = entity;
      continue;
    }
    const uint32_t is_solved = (tally / kNearSomething | all) & 1;
    *solved = *free = entity;
    solved += is_solved;
    free += is_solved;
    --free;
  }
  scratch.due.resize_for_overwrite(outsider - scratch.due.data());
  scratch.rescans.resize_for_overwrite(solved - scratch.rescans.data());
  return free + 1;
}

// Leaves in each `tree_link` where the member's links are to begin, and 0 in `place` to count them.
CAROM_NOINLINE void enter_members(BoxWorld& world, Axis axis) {
  Scratch& scratch = world.scratch;
  const Body* const bodies = world.state.bodies.data();
  const int32_t* const edges = &world.index.boxes.data()->edge[axis];
  Member* member = scratch.crowd.members.data();
  for (const uint32_t entity : scratch.rescans) {
    const Body& body = bodies[entity];
    member->entity = entity;
    member->mass = finite_mass(body);
    member->block = member->next = member;
    member->size = 1;
    member->doubts = member->sides = member->failed = 0;
    const int32_t goal = (body.carry[axis] + (member->velocity = body.velocity[axis])) / kSpeedPerLength;
    member->at = member->goal = goal;
    const int32_t* const edge = edges + 4 * body.first_hitbox;
    const int32_t radius = member->radius = crowd_radius(goal, edge[2] - edge[0]);
    member->low = -radius - 1;
    member->high = radius + 1;
    ++member;
  }
  uint32_t* const tallies = scratch.tallies.data();
  Link* links = scratch.crowd.links.data();
  uint32_t index = 0;
  for (Member& member : scratch.crowd.members) {
    const uint32_t tally = tallies[member.entity];
    tallies[member.entity] = (tally & kMember) | index++;
    member.tree_link = links;
    member.place = 0;
    links += tally & (kNearSomething - 1);
  }
}

// Returns false if some link is out of order, twice there or out of reach.
CAROM_NOINLINE bool link_members(Scratch& scratch) {
  const uint32_t* const tallies = scratch.tallies.data();
  Member* const members = scratch.crowd.members.data();
  int32_t faults = 0;
  for (const CrowdGap& gap : scratch.crowd_gaps) {
    Member* const behind = &members[tallies[gap.entity[0]] & ~kMember];
    Member* const ahead = &members[tallies[gap.entity[1]] & ~kMember];
    Link* link = behind->tree_link + behind->place;
    if (behind->place++ > kLongestInsertion) {
      faults = -1;
    } else {
      for (; link != behind->tree_link && link[-1].member[1] >= ahead; --link) {
        faults |= link[-1].member[1] == ahead ? -1 : 0;
        *link = link[-1];
      }
    }
    *link = {{behind, ahead}, gap.size};
    faults |= gap.size | (behind->radius + ahead->radius - gap.size);
  }
  return faults >= 0;
}

CAROM_NOINLINE void mend_links(Array<Link>& links) {
  Link* kept = links.data();
  for (Link* link = links.begin(); link != links.end();) {
    const uint32_t count = link->member[0]->place;
    if (count > kLongestInsertion)
      sort(link, link + count, [](const Link& a, const Link& b) { return a.member[1] < b.member[1]; });
    const Member* last = nullptr;
    for (const Link* const end = link + count; link != end; ++link) {
      const auto reach = static_cast<uint32_t>(link->member[0]->radius + link->member[1]->radius);
      const bool fresh = std::exchange(last, link->member[1]) != link->member[1];
      *kept = *link;
      kept += static_cast<uint32_t>(fresh) & static_cast<uint32_t>(static_cast<uint32_t>(link->gap) <= reach);
    }
  }
  links.resize_for_overwrite(kept - links.data());
}

// Hits are worked out from nodes, so the members stand in as such for a moment.
CAROM_COLD void report_crowd_hits(BoxWorld& world, Axis axis) {
  Scratch& scratch = world.scratch;
  const Array<Member>& members = scratch.crowd.members;
  scratch.nodes.clear();
  for (const Member& member : members) {
    if (member.failed != 0) continue;
    const int32_t goal = member.shift == 0 ? 0 : member.velocity / kSpeedPerLength;
    Node node{member.entity, goal, member.velocity, member.shift, member.at, {0, 0}, {}, {}, 0, 0, 0, 0};
    for (const Member* mate = member.next; mate != &member; mate = mate->next) {
      node.flags = kLinked;
      node.wanted[0] = min(node.wanted[0], mate->velocity);
      node.wanted[1] = max(node.wanted[1], mate->velocity);
    }
    scratch.movers[member.entity].node = scratch.nodes.size();
    scratch.nodes.push(node);
  }
  for (const Node& node : scratch.nodes) {
    if ((node.leaving != node.velocity || has(node, kLinked)) && listens(world, node.entity, bit(kHitEvent)))
      react(world, node, axis);
  }
  dismiss_nodes(world);
}

// BoxWorld::positions follows at the end of the step, and Mover::done if a pass meets it.
template <Axis kAxis>
CAROM_INLINE void advance(Body& body, Rect* boxes, int32_t shift, int32_t carry) {
  body.carry[kAxis] = static_cast<int16_t>(carry);
  body.position[kAxis] += shift;
  Rect& box = boxes[body.first_hitbox];
  box[kAxis] += shift;
  box[kAxis + 2] += shift;
}

template <Axis kAxis>
CAROM_NOINLINE void commit_free(BoxWorld& world, const uint32_t* first, const uint32_t* last) {
  Body* const bodies = world.state.bodies.data();
  Rect* const boxes = world.index.boxes.data();
  while (last != first) {
    Body& body = bodies[*--last];
    const int32_t travel = body.carry[kAxis] + body.velocity[kAxis];
    advance<kAxis>(body, boxes, travel / kSpeedPerLength, travel % kSpeedPerLength);
  }
}

template <Axis kAxis>
CAROM_NOINLINE void commit_solved(BoxWorld& world) {
  Body* const bodies = world.state.bodies.data();
  uint32_t* const tallies = world.scratch.tallies.data();
  Rect* const boxes = world.index.boxes.data();
  for (const Member& member : world.scratch.crowd.members) {
    Body& body = bodies[member.entity];
    tallies[member.entity] &= kMember;
    if (member.failed != 0) continue;
    const int32_t shift = member.shift;
    const int32_t travel = body.carry[kAxis] + member.velocity;
    const int32_t free = travel / kSpeedPerLength;
    const bool met = ((shift ^ free) | ((body.velocity[kAxis] = member.at) ^ member.velocity)) != 0;
    advance<kAxis>(body, boxes, shift, (travel - free * kSpeedPerLength) & (static_cast<int32_t>(met) - 1));
  }
}

}  // namespace

void move_crowd(BoxWorld& world, Axis axis) {
  Scratch& scratch = world.scratch;
  CrowdSolver& crowd = scratch.crowd;
  const uint32_t count = scratch.active.size();
  const I32x4 along = axis == kX ? I32x4{-1, 0, -1, 0} : I32x4{0, -1, 0, -1};
  scratch.facing.clear();
  keep_near(scratch.near, world.index.boxes.data(), sizeof(Rect), scratch.near_margin.lanes() | ~along, scratch.facing);
  scratch.crowd_gaps.reserve(scratch.facing.size());
  sort_out_pairs(world, axis);

  scratch.due.reserve(count);
  scratch.rescans.reserve(count + 1);
  const uint32_t* const free = split_members(world, axis);
  (axis == kX ? commit_free<kX> : commit_free<kY>)(world, free, scratch.rescans.data() + count + 1);
  if (scratch.rescans.empty()) return;

  crowd.any_failed = false;
  crowd.members.resize_for_overwrite(scratch.rescans.size());
  crowd.links.resize_for_overwrite(scratch.crowd_gaps.size());
  enter_members(world, axis);
  if (!link_members(scratch)) mend_links(crowd.links);
  for (uint32_t i = 0; world.tiles.groups_in_use != 0 && i < crowd.members.size(); ++i)
    limit_by_tiles(world, crowd.members[i], axis);
  for (const Pair& pair : scratch.facing)
    meet_outsider(world, crowd.members[scratch.tallies[pair.slot[0]] & ~kMember], pair.slot[1], axis);
  crowd.solve();
  (axis == kX ? commit_solved<kX> : commit_solved<kY>)(world);
  for (uint32_t i = 0; crowd.any_failed && i < crowd.members.size(); ++i) {
    if (crowd.members[i].failed == 0) continue;
    scratch.due.push_reserved(crowd.members[i].entity);
    scratch.tallies[crowd.members[i].entity] &= ~(kMemberOnX << axis);
  }
  if ((scratch.heard & bit(kHitEvent)) != 0) report_crowd_hits(world, axis);
}

}  // namespace carom::boxes
