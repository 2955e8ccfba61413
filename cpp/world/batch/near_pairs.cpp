#include "world/broadphase/row_sweep.h"
#include "world/stages.h"

// The pairs of hitboxes that the flat loops of a step look at.
namespace carom::world {
namespace {

// Scanning all pairs beats a search for each entity if no more than so many hitboxes stand by for each that moves.
constexpr uint32_t kHitboxesPerMover = 3;
constexpr uint32_t kFewestMovers = 24;
// Searching around one entity costs about as much as admitting so many and scanning their pairs.
constexpr uint32_t kMembersPerSearch = 16;

inline const Array<uint32_t>& search_within_margin(World& world, uint32_t hitbox) {
  const Rect area = grown(world.box_of(hitbox), world.scratch.near_margin.lanes());
  world.index.search_beside(hitbox, area, blockers_of(world, hitbox) & world.index.groups_in_use, world.scratch.found);
  return world.scratch.found;
}

void search_for_each(World& world, uint32_t status) {
  Scratch& scratch = world.scratch;
  for (const uint32_t entity : scratch.active) {
    if ((scratch.tallies[entity] & status) == 0) continue;
    const uint32_t hitbox = world.state.bodies[entity].first_hitbox;
    for (const uint32_t other : search_within_margin(world, hitbox)) {
      if (other > hitbox || (scratch.tallies[world.index.owners[other]] & status) == 0)
        scratch.near.push({{hitbox, other}});
    }
  }
}

bool are_too_many_passed(const Scratch& scratch) {
  return scratch.passed.size() * (scratch.near_has_all ? kMembersPerSearch : 1) > scratch.crowd_size;
}

}  // namespace

bool has_reporters(const World& world) {
  uint32_t reported = 0;
  for (uint32_t left = world.index.groups_in_use; left != 0; left &= left - 1)
    reported |= world.derived.reports[__builtin_ctz(left)];
  return (reported & world.index.groups_in_use) != 0;
}

bool is_busy(const World& world, uint32_t movers) {
  return movers >= kFewestMovers && movers * kHitboxesPerMover >= world.index.entries.size();
}

bool filter_all_pairs(World& world, uint32_t movers) {
  BroadPhase& index = world.index;
  world.scratch.near.clear();
  if (!is_busy(world, movers)) return false;
  if (!index.pair_list.is_whole()) {
    uint32_t* const words = world.scratch.crowd.members.lend_words(RowSweep::words_for(index.entries.size()));
    index.pair_list.gather(index, index.partners, index.groups_in_use, {words, world.scratch.found});
  }
  if (!index.pair_list.is_whole()) return false;
  keep_near(index.pair_list.pairs(), index.boxes.data(), sizeof(Rect), world.scratch.near_margin.lanes(),
            world.scratch.near);
  return true;
}

void find_near_pairs(World& world, uint32_t status, uint32_t movers) {
  world.scratch.passed.clear();
  world.scratch.near_has_all = filter_all_pairs(world, movers);
  if (!world.scratch.near_has_all) {
    if (movers != 0) search_for_each(world, status);
  } else if (world.index.pair_list.has_leavers() || has_reporters(world)) {
    keep_partners(world.index, world.derived.blocks, 0, world.scratch.near);
  }
}

void note_passed(World& world, uint32_t entity) {
  Scratch& scratch = world.scratch;
  scratch.movers[entity].status |= kPassed;
  scratch.any_passed = true;
  if (!are_too_many_passed(scratch)) scratch.passed.push(entity);
}

bool mend_near_pairs(World& world) {
  Scratch& scratch = world.scratch;
  if (are_too_many_passed(scratch)) return false;
  for (const uint32_t entity : scratch.passed) {
    for (const uint32_t hitbox : HitboxesOf(world, entity)) {
      for (const uint32_t other : search_within_margin(world, hitbox)) scratch.near.push({{hitbox, other}});
    }
  }
  scratch.passed.clear();
  return true;
}

}  // namespace carom::world
