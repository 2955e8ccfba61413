#include "world/stages.h"

// The last micro-step of the crowd's members, in flat loops with few branches. Only those that are near something go to
// the solver. All others go through a pass afterwards, and may still push these.
namespace carom::world {
namespace {

using Member = CrowdSolver::Member;

// Lists the outsiders in scratch.due. In scratch.rescans, those for the solver come first, and the free ones from the
// end backward. Returns where those begin.
const uint32_t* split_members(World& world, Axis axis) {
  Scratch& scratch = world.scratch;
  const uint32_t* const tallies = scratch.tallies.data();
  const uint32_t member = kMemberOnX << axis;
  uint32_t* outsider = scratch.due.data();
  uint32_t* solved = scratch.rescans.data();
  uint32_t* free = solved + scratch.active.size();
  for (const uint32_t entity : scratch.active) {
    const uint32_t tally = tallies[entity];
    if ((tally & member) == 0) [[unlikely]] {
      *outsider++ = entity;
      continue;
    }
    const uint32_t is_solved = (tally / kNearHitbox | tally / kNearTiles) & 1;
    *solved = *free = entity;
    solved += is_solved;
    free += is_solved;
    --free;
  }
  scratch.due.resize_for_overwrite(outsider - scratch.due.data());
  scratch.rescans.resize_for_overwrite(solved - scratch.rescans.data());
  return free + 1;
}

// Hits are worked out from nodes, so the members stand in as such for a moment.
void report_crowd_hits(World& world, Axis axis) {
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

// World::positions follows at the end of the step, and Mover::done if a pass meets it.
template <Axis kAxis>
inline void advance(Body& body, Rect* boxes, int32_t shift, int32_t carry) {
  body.remainder[kAxis] = static_cast<int16_t>(carry);
  body.position[kAxis] += shift;
  Rect& box = boxes[body.first_hitbox];
  box[kAxis] += shift;
  box[kAxis + 2] += shift;
}

template <Axis kAxis>
void commit_free(World& world, const uint32_t* first, const uint32_t* last) {
  Body* const bodies = world.state.bodies.data();
  Rect* const boxes = world.index.boxes.data();
  while (last != first) {
    Body& body = bodies[*--last];
    const int32_t travel = body.remainder[kAxis] + body.velocity[kAxis];
    advance<kAxis>(body, boxes, travel / kSpeedPerLength, travel % kSpeedPerLength);
  }
}

template <Axis kAxis>
void commit_solved(World& world) {
  Body* const bodies = world.state.bodies.data();
  uint32_t* const tallies = world.scratch.tallies.data();
  Rect* const boxes = world.index.boxes.data();
  for (const Member& member : world.scratch.crowd.members) {
    Body& body = bodies[member.entity];
    tallies[member.entity] &= kMember | kNearTiles;
    if (member.failed != 0) continue;
    const int32_t shift = member.shift;
    const int32_t travel = body.remainder[kAxis] + member.velocity;
    const int32_t free = travel / kSpeedPerLength;
    const bool met = ((shift ^ free) | ((body.velocity[kAxis] = member.at) ^ member.velocity)) != 0;
    advance<kAxis>(body, boxes, shift, (travel - free * kSpeedPerLength) & (static_cast<int32_t>(met) - 1));
  }
}

}  // namespace

void move_crowd(World& world, Axis axis) {
  Scratch& scratch = world.scratch;
  CrowdSolver& crowd = scratch.crowd;
  const uint32_t count = scratch.active.size();
  find_crowd_gaps(world, axis);
  scratch.due.reserve(count);
  scratch.rescans.reserve(count + 1);
  const uint32_t* const free = split_members(world, axis);
  (axis == kX ? commit_free<kX> : commit_free<kY>)(world, free, scratch.rescans.data() + count + 1);
  if (scratch.rescans.empty()) return;

  crowd.any_failed = false;
  link_crowd(world, axis);
  limit_members(world, axis);
  crowd.solve();
  (axis == kX ? commit_solved<kX> : commit_solved<kY>)(world);
  for (uint32_t i = 0; crowd.any_failed && i < crowd.members.size(); ++i) {
    if (crowd.members[i].failed == 0) continue;
    scratch.due.push_reserved(crowd.members[i].entity);
    scratch.tallies[crowd.members[i].entity] &= ~(kMemberOnX << axis);
  }
  if ((scratch.heard & bit(kHitEvent)) != 0) report_crowd_hits(world, axis);
}

}  // namespace carom::world
