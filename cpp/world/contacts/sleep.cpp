#include "world/stages.h"

// The end of a step: touches, and who falls asleep. An entity that a step has left exactly as it was would be left so
// by the next, until something moves it or what it leans on. So it is skipped until then.
namespace carom::world {
namespace {

constexpr uint32_t kTouchEvents = bit(kSeparateEvent) - bit(kLossUpEvent);

// Sleepers that it touched at the start may have lost a touch.
void recheck_left_behind(World& world, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  const Mover& mover = world.scratch.movers[entity];
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect before = placed_box(world.state.hitboxes[hitbox].offset, mover.start, body.flags);
    world.index.search_around(hitbox, before, blockers_of(world, hitbox) & world.index.groups_in_use,
                              world.scratch.found);
    for (const uint32_t other : world.scratch.found) {
      const uint32_t owner = world.state.hitboxes[other].owner;
      const Side side = flush_side(before, world.box_of(other));
      if (side == kNoSide || !has(world.state.bodies[owner], kAsleep)) continue;
      const bool still =
          flush_side(world.box_of(hitbox), world.box_of(other)) == side && touches(world, hitbox, other, side);
      if (!still) recheck(world, owner);
    }
  }
}

bool is_under_unstoppable(World& world, uint32_t entity) {
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    for (const uint32_t other : sorted_around(world, hitbox, world.box_of(hitbox), blockers_of(world, hitbox))) {
      const Hitbox& theirs = world.state.hitboxes[other];
      const bool over = theirs.one_way == kNoSide && overlaps(world.box_of(hitbox), world.box_of(other));
      if (over && is_unstoppable(world.state.bodies[theirs.owner])) return true;
    }
  }
  return false;
}

void end_exceptions(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  const Mover& mover = world.scratch.movers[entity];
  if (has(body, kOverrun) && is_under_unstoppable(world, entity)) {
    crush(body, false, has(body, kCrushedOnY) ? kY : kX);
  } else {
    body.flags &= ~kOverrun;
  }
  if (body.position[kY] != mover.start[kY] || has(mover, kLanded)) body.flags &= ~kDropping;
  if (!has(body, kCrushed)) return;
  if (listens(world, entity, bit(kCrushedEvent))) {
    queue_event(world, entity, kCrushedEvent).detail =
        (has(body, kCrushedByTeleport) ? kDetailTeleported : 0) | (has(body, kCrushedOnY) ? kDetailOnY : 0);
  }
  body.flags &= ~(kCrushed | kCrushedByTeleport);
}

// An entity is clear of what it drops through once they no longer meet, unless it is still above and coming down.
void end_drops(World& world) {
  Array<Exemption>& exemptions = world.state.exemptions;
  uint32_t kept = 0;
  for (const Exemption& exemption : exemptions) {
    bool keep = exemption.dropping == 0;
    const uint32_t entity = keep ? kNone : world.find_entity(exemption.entity_id);
    const uint32_t platform = keep ? kNone : world.find_entity(exemption.other_id);
    if (entity != kNone && platform != kNone) {
      const Side down = ground_side(world, entity) == kNoSide ? kDown : ground_side(world, entity);
      const bool falling = sign_of(down) * world.state.bodies[entity].velocity[axis_of(down)] > 0;
      for (const uint32_t own : HitboxesOf(world, entity)) {
        const Rect reach = stretched(world.box_of(own), down, falling ? kMaxSpeed / kSpeedPerLength : 0);
        for (const uint32_t theirs : HitboxesOf(world, platform)) keep |= overlaps(reach, world.box_of(theirs));
      }
    }
    if (keep) exemptions[kept++] = exemption;
  }
  exemptions.resize_for_overwrite(kept);
}

// Returns how many are not plain.
uint32_t put_to_sleep(World& world, const Array<uint32_t>& entities) {
  uint32_t odd = 0;
  for (const uint32_t entity : entities) {
    if (is_calm(world.scratch, entity)) continue;
    const Mover& mover = world.scratch.movers[entity];
    Body& body = world.state.bodies[entity];
    if (has(body, kCrushed | kOverrun | kDropping | kStuck)) {
      end_exceptions(world, entity);
    } else if (!has(mover, kStirred) && !is_moving(body) && !has(body, kCarries) &&
               body.position[kX] == mover.start[kX] && body.position[kY] == mover.start[kY]) {
      body.flags |= kAsleep;
    }
    odd += start_touches(world, entity) ? 0 : 1;
  }
  return odd;
}

// Also shows where the crowd has come to. Lists in scratch.rescans those that need a closer look or may get events.
void store_plain_touches(World& world) {
  Scratch& scratch = world.scratch;
  Body* const bodies = world.state.bodies.data();
  const uint32_t* const tallies = scratch.tallies.data();
  double* const positions = world.positions.data();
  const bool heard = (scratch.heard & kTouchEvents) != 0;
  for (const uint32_t entity : scratch.active) {
    Body& body = bodies[entity];
    const uint32_t touching = tallies[entity];
    store(positions + 2 * entity, to_doubles(load<I32x4>(body.position)) * (1.0 / kPixel));
    if ((touching & kNeedsCloserLook) == 0) [[likely]] {
      body.flags = (body.flags & ~kBesideSleeper) | (touching & kTouchesSleeper) * (kBesideSleeper / kTouchesSleeper);
      if (!heard || !listens(world, entity, kTouchEvents)) [[likely]] {
        body.touching = touching & 15;
        continue;
      }
    }
    scratch.rescans.push_reserved(entity);
  }
}

inline void set_touching(World& world, uint32_t entity, uint32_t touching) {
  Body& body = world.state.bodies[entity];
  if (listens(world, entity, kTouchEvents)) notify_touches(world, entity, body.touching, touching);
  body.touching = touching;
}

}  // namespace

void recheck(World& world, uint32_t sleeper) {
  Mover& mover = world.scratch.movers[sleeper];
  if (has(mover, kMarked)) return;
  mover.status |= kMarked;
  world.scratch.recheck.push(sleeper);
}

void tend_sleeper(World& world, uint32_t entity, uint32_t sleeper, Side sleepers_side) {
  world.state.bodies[entity].flags |= kBesideSleeper;
  if ((world.state.bodies[sleeper].touching & bit(sleepers_side)) == 0) recheck(world, sleeper);
  if (leans(world, sleeper, sleepers_side)) world.scratch.leaning.push(sleeper);
}

void update_touches(World& world) {
  Scratch& scratch = world.scratch;
  Body* const bodies = world.state.bodies.data();
  scratch.leaning.clear();
  if (!world.state.exemptions.empty()) end_drops(world);
  const uint32_t odd = put_to_sleep(world, scratch.any_passed ? scratch.active : scratch.due);
  find_plain_touches(world, scratch.active.size() - odd);
  scratch.rescans.clear();
  scratch.rescans.reserve(scratch.active.size());
  store_plain_touches(world);
  for (const uint32_t entity : scratch.rescans) {
    Body& body = bodies[entity];
    uint32_t touching = scratch.tallies[entity] & (kNeedsCloserLook | 15);
    if (touching >= kNeedsCloserLook) {
      const bool awake = !has(body, kAsleep);
      if (awake && has(body, kBesideSleeper)) recheck_left_behind(world, entity);
      body.flags &= ~kBesideSleeper;
      touching = find_touching(world, entity, awake);
      // It may have been held up by something that has passed on.
      for (Side side = 0; side < 4 && !awake; ++side) {
        if ((touching & bit(side)) == 0 && leans(world, entity, side)) scratch.leaning.push(entity);
      }
    }
    set_touching(world, entity, touching);
  }
  for (const uint32_t sleeper : scratch.recheck) {
    scratch.movers[sleeper].status &= ~kMarked;
    if (!has(scratch.movers[sleeper], kActive)) set_touching(world, sleeper, find_touching(world, sleeper, false));
  }
  // No sleeper may lean on what is awake.
  while (!scratch.leaning.empty()) {
    const uint32_t entity = scratch.leaning.pop();
    if (!has(bodies[entity], kAsleep)) continue;
    bodies[entity].flags &= ~kAsleep;
    find_touching(world, entity, true);
  }
  for (const uint32_t sleeper : scratch.recheck) scratch.movers[sleeper].status &= ~kMarked;
}

}  // namespace carom::world
