#include <utility>

#include "core/sort.h"
#include "world/stages.h"

// From the near pairs to the solver's members and links.
namespace carom::world {
namespace {

using Member = CrowdSolver::Member;
using Link = CrowdSolver::Link;

constexpr uint32_t kLongestInsertion = 64;

void sort_out_pairs(World& world, Axis axis) {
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
      tallies[left++->slot[0]] |= kNearHitbox;
      continue;
    }
    const int32_t forward = edges[4 * b] - edges[4 * a + 2];
    const int32_t backward = edges[4 * a] - edges[4 * b + 2];
    const int32_t swapped = forward >> 31;
    tallies[first] = (firsts | kNearHitbox) + swapped + 1;
    tallies[second] = (seconds | kNearHitbox) - swapped;
    const uint32_t swap = (first ^ second) & swapped;
    *gap++ = {{first ^ swap, second ^ swap}, max(forward, backward)};
  }
  scratch.crowd_gaps.resize_for_overwrite(gap - scratch.crowd_gaps.data());
  scratch.facing.resize_for_overwrite(left - scratch.facing.data());
}

// Leaves in each `tree_link` where the member's links are to begin, and 0 in `place` to count them.
void enter_members(World& world, Axis axis) {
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
    const int32_t goal = (body.remainder[axis] + (member->velocity = body.velocity[axis])) / kSpeedPerLength;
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
    tallies[member.entity] = (tally & (kMember | kNearTiles)) | index++;
    member.tree_link = links;
    member.place = 0;
    links += tally & kTallyNumber;
  }
}

// Returns false if some link is out of order, twice there or out of reach.
bool link_members(Scratch& scratch) {
  const uint32_t* const tallies = scratch.tallies.data();
  Member* const members = scratch.crowd.members.data();
  int32_t faults = 0;
  for (const CrowdGap& gap : scratch.crowd_gaps) {
    Member* const behind = &members[tallies[gap.entity[0]] & kTallyNumber];
    Member* const ahead = &members[tallies[gap.entity[1]] & kTallyNumber];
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

void mend_links(Array<Link>& links) {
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

}  // namespace

void find_crowd_gaps(World& world, Axis axis) {
  Scratch& scratch = world.scratch;
  // Across the axis they must overlap, which is a margin of -1.
  const I32x4 across = axis == kX ? I32x4{0, -1, 0, -1} : I32x4{-1, 0, -1, 0};
  scratch.facing.clear();
  keep_near(scratch.near, world.index.boxes.data(), sizeof(Rect), scratch.near_margin.lanes() | across, scratch.facing);
  scratch.crowd_gaps.resize_for_overwrite(scratch.facing.size());
  if (!scratch.facing.empty()) sort_out_pairs(world, axis);
}

void link_crowd(World& world, Axis axis) {
  Scratch& scratch = world.scratch;
  scratch.crowd.members.resize_for_overwrite(scratch.rescans.size());
  scratch.crowd.links.resize_for_overwrite(scratch.crowd_gaps.size());
  enter_members(world, axis);
  if (!link_members(scratch)) mend_links(scratch.crowd.links);
}

}  // namespace carom::world
