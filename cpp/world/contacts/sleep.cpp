#include "world/contacts/contacts.h"

// The end of a step: touches, and who sleeps. An entity that a step has left exactly as it was would be left so by the
// next, until something moves it or what it leans on. So it is skipped until then.
namespace carom::world {
namespace {

// Returns the sides that it touches, and leaves what they touch for the next three.
uint32_t list_touched(World& world, uint32_t entity) {
  world.contact_scratch.flush.clear();
  return find_touching(world, entity, 0, &world.contact_scratch.flush);
}

// Calls visit(neighbour, side) for each.
template <class Visit>
void for_each_touched(World& world, Visit visit) {
  for (const Flush& flush : world.contact_scratch.flush) {
    for (uint32_t sides = flush.sides; sides != 0; sides &= sides - 1)
      visit(world.broadphase.owners[flush.other], __builtin_ctz(sides));
  }
}

void note_touched_sleepers(World& world) {
  for_each_touched(world, [&world](uint32_t other, Side side) {
    if (has(world.state.bodies[other], kAsleep)) note_sleeper(world, other, opposite(side));
  });
}

// Sleepers that it touched at the start, on these sides, may have lost a touch.
void recheck_left_behind(World& world, uint32_t entity, uint32_t sides) {
  ContactScratch& scratch = world.contact_scratch;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect before = box_at_start(world, hitbox);
    for (const uint32_t other : blockers_in(world, hitbox, before, scratch.neighbours)) {
      const uint32_t owner = world.broadphase.owners[other];
      if (!has(world.state.bodies[owner], kAsleep)) continue;
      uint32_t lost = sides;
      for (const Flush& flush : scratch.flush) lost &= flush.own == hitbox && flush.other == other ? ~flush.sides : 15;
      if (lost != 0 && (sides_flush(world, hitbox, before, other) & lost) != 0) recheck(world, owner);
    }
  }
}

bool is_under_unstoppable(World& world, uint32_t entity) {
  Array<uint32_t>& neighbours = world.contact_scratch.neighbours;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    for (const uint32_t other : blockers_in(world, hitbox, world.box_of(hitbox), neighbours)) {
      const Hitbox& theirs = world.state.hitboxes[other];
      const bool over = theirs.one_way == kNoSide && penetrates(world, hitbox, world.box_of(hitbox), other);
      if (over && is_unstoppable(world.state.bodies[theirs.owner])) return true;
    }
  }
  return false;
}

bool is_in_one_way_slope(const World& world, uint32_t entity) {
  bool found = false;
  for (const uint32_t hitbox : HitboxesOf(world, entity))
    found |= tile_cast(world, hitbox, world.box_of(hitbox)).depth_of_one_way_slope() >= 0;
  return found;
}

void end_exceptions(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  const Mover& mover = world.activity.movers[entity];
  if (has(body, kOverrun) && is_under_unstoppable(world, entity)) {
    crush(body, false, has(body, kCrushedOnY) ? kY : kX);
  } else {
    body.flags &= ~kOverrun;
  }
  const bool dropped = has(body, kDropping) && body.position[kY] != mover.start[kY];
  if (dropped && !is_in_one_way_slope(world, entity)) body.flags &= ~kDropping;
  report_crush(world, entity);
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
        for (const uint32_t theirs : HitboxesOf(world, platform)) keep |= covers(world, theirs, reach);
      }
    }
    if (keep) exemptions[kept++] = exemption;
  }
  exemptions.resize_for_overwrite(kept);
}

void set_touching(World& world, uint32_t entity, uint32_t touching) {
  Body& body = world.state.bodies[entity];
  notify_touches(world, entity, body.touching, touching);
  body.touching = touching;
}

// It stays awake if it was held up by something that has passed on, or leans on something awake. So does one that
// floats up against a finite mass, which would not know what it leans on in turn.
void finish_new_sleeper(World& world, uint32_t entity) {
  const uint32_t weight = sides_of_weight(world, entity);
  bool restless = (weight & ~world.state.bodies[entity].touching) != 0;
  for_each_touched(world, [&](uint32_t other, Side side) {
    const Body& support = world.state.bodies[other];
    restless |= !has(support, kAsleep) && leans(world, entity, side);
    restless |= !has(support, kInfinite) && (weight & ~sides_of_gravity(world) & bit(side)) != 0;
  });
  if (restless) world.contact_scratch.leaning.push(entity);
}

}  // namespace

void report_crush(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  if (!has(body, kCrushed)) return;
  if (listens(world, entity, bit(kCrushedEvent))) {
    queue_event(world, entity, kCrushedEvent).detail =
        (has(body, kCrushedByTeleport) ? kDetailTeleported : 0) | (has(body, kCrushedOnY) ? kDetailOnY : 0);
  }
  body.flags &= ~(kCrushed | kCrushedByTeleport);
}

void recheck(World& world, uint32_t sleeper) {
  Mover& mover = world.activity.movers[sleeper];
  if (has(mover, kVisited | kActive)) return;
  world.contact_scratch.recheck.push(sleeper);
  mover.status |= kVisited;
}

void note_sleeper(World& world, uint32_t sleeper, Side sleepers_side) {
  if ((world.state.bodies[sleeper].touching & bit(sleepers_side)) == 0) recheck(world, sleeper);
  if (leans(world, sleeper, sleepers_side)) world.contact_scratch.leaning.push(sleeper);
}

void put_to_sleep(World& world) {
  if (!world.state.exemptions.empty()) end_drops(world);
  for (const uint32_t entity : world.activity.still) {
    const Mover& mover = world.activity.movers[entity];
    Body& body = world.state.bodies[entity];
    if (has(mover, kStirred) || is_moving(body) || has(body, kExceptions | kCarries | kBall)) continue;
    if (body.position[kX] != mover.start[kX] || body.position[kY] != mover.start[kY]) continue;
    body.flags |= kAsleep;
    unbatch(world, entity);
  }
}

void finish_entity(World& world, uint32_t entity) {
  Body& body = world.state.bodies[entity];
  if (has(body, kExceptions)) end_exceptions(world, entity);
  const uint32_t before = body.touching | world.activity.movers[entity].start_touching;
  set_touching(world, entity, list_touched(world, entity));
  if (before != 0) recheck_left_behind(world, entity, before);
  if (has(body, kAsleep)) {
    finish_new_sleeper(world, entity);
    for (const uint32_t hitbox : HitboxesOf(world, entity)) world.broadphase.release(hitbox);
  } else {
    note_touched_sleepers(world);
  }
}

void finish_sleepers(World& world) {
  ContactScratch& scratch = world.contact_scratch;
  // No sleeper may lean on what is awake.
  while (!scratch.leaning.empty()) {
    const uint32_t entity = scratch.leaning.pop();
    if (!has(world.state.bodies[entity], kAsleep)) continue;
    world.state.bodies[entity].flags &= ~kAsleep;
    list_touched(world, entity);
    note_touched_sleepers(world);
  }
  for (const uint32_t sleeper : scratch.recheck) {
    world.activity.movers[sleeper].status &= ~kVisited;
    set_touching(world, sleeper, find_touching(world, sleeper));
  }
  scratch.recheck.clear();
}

}  // namespace carom::world
