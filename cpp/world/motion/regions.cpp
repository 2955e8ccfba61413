#include "world/motion/pass.h"

// Before the last micro-step, each solid that is awake gets a safe region around each of its physical hitboxes. One
// whose regions meet no other's, nor a sleeper's hitbox, is alone.
namespace carom::world {
namespace {

inline void set_region(World& world, uint32_t hitbox, uint32_t group, const Body& body, I32x4 margins, bool moves) {
  BroadPhase& broadphase = world.broadphase;
  const Rect region = broadphase.regions[hitbox] = grown(world.box_of(hitbox), margins);
  broadphase.cover(hitbox, region, body.velocity);
  if (moves && (world.derived.blocks[group] & broadphase.groups_in_use) != 0) broadphase.track(hitbox);
}

void set_regions(World& world) {
  const GroupSet indexed = world.broadphase.indexed();
  for (const uint32_t entity : world.activity.solids) {
    const Profile& profile = world.profiles[entity];
    if (profile.hitbox != kNone && (indexed & set_of(profile.group)) == 0) continue;
    const Body& body = world.state.bodies[entity];
    const bool moves = !is_wall(body);
    const I32x4 margins = moves ? safe_margins(profile, body.velocity) : I32x4{};
    if (profile.hitbox != kNone) [[likely]] {
      set_region(world, profile.hitbox, profile.group, body, margins, moves);
      continue;
    }
    for (const uint32_t hitbox : HitboxesOf(world, entity)) {
      if (blockers_of(world, hitbox) != 0)
        set_region(world, hitbox, world.state.hitboxes[hitbox].group, body, margins, moves);
    }
  }
}

// Of a sleeper, what the broad phase holds may be left from an earlier step.
const Rect& region_of(const World& world, uint32_t hitbox) {
  const bool active = has(world.activity.movers[world.broadphase.owners[hitbox]], kActive);
  return active ? world.broadphase.regions[hitbox] : world.box_of(hitbox);
}

void mark_accompanied(World& world) {
  Mover* const movers = world.activity.movers.data();
  const uint32_t* const owners = world.broadphase.owners.data();
  Array<Pair>& near = world.activity.near;
  Pair* kept = near.data();
  for (const Pair pair : near) {
    Mover& a = movers[owners[pair.slot[0]]];
    Mover& b = movers[owners[pair.slot[1]]];
    if ((a.status & b.status & kActive) == 0) [[unlikely]] {
      if (((a.status | b.status) & kActive) == 0 ||
          !meets(region_of(world, pair.slot[0]), region_of(world, pair.slot[1])))
        continue;
    }
    a.status &= ~kAlone;
    b.status &= ~kAlone;
    *kept++ = pair;
  }
  near.resize_for_overwrite(kept - near.data());
}

// For those in so thick a crowd that the broad phase keeps no pairs for them.
void mark_untracked(World& world) {
  Array<uint32_t>& neighbours = world.motion.neighbours;
  for (const uint32_t entity : world.activity.solids) {
    Mover& mover = world.activity.movers[entity];
    for (const uint32_t hitbox : HitboxesOf(world, entity)) {
      const uint32_t groups = blockers_of(world, hitbox) & world.broadphase.groups_in_use;
      if (groups == 0 || !has(mover, kAlone) || world.broadphase.is_tracked(hitbox)) continue;
      const Rect& region = world.broadphase.regions[hitbox];
      world.broadphase.search(region, groups, neighbours);
      for (const uint32_t other : neighbours) {
        if (world.broadphase.owners[other] != entity && meets(region, region_of(world, other))) mover.status &= ~kAlone;
      }
    }
  }
}

}  // namespace

void classify(World& world) {
  Activity& activity = world.activity;
  MotionScratch& scratch = world.motion;
  BroadPhase& broadphase = world.broadphase;
  activity.near.clear();
  if (broadphase.indexed() != 0 && !activity.solids.empty()) {
    set_regions(world);
    const bool all_tracked = broadphase.update_pairs();
    keep_near(broadphase.pairs(), broadphase.regions.data(), I32x4{}, activity.near);
    mark_accompanied(world);
    if (!all_tracked) mark_untracked(world);
  }
  scratch.alone.reserve(activity.solids.size() + 1);
  scratch.accompanied.reserve(activity.solids.size() + 1);
  const Mover* const movers = activity.movers.data();
  uint32_t* alone = scratch.alone.data();
  uint32_t* accompanied = scratch.accompanied.data();
  for (const uint32_t entity : activity.solids) {
    *alone = *accompanied = entity;
    const uint32_t is_alone = has(movers[entity], kAlone) ? 1 : 0;
    alone += is_alone;
    accompanied += 1 - is_alone;
  }
  scratch.alone.resize_for_overwrite(alone - scratch.alone.data());
  scratch.accompanied.resize_for_overwrite(accompanied - scratch.accompanied.data());
  activity.has_regions = true;
}

}  // namespace carom::world
