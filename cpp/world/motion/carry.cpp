#include "core/sort.h"
#include "world/motion/pass.h"

// Carrying. A rider aims at its own move plus its carrier's, and is put right afterwards if the carrier went otherwise.
namespace carom::world {
namespace {

// Riders side by side make room for each other over so many rounds.
constexpr uint32_t kFollowRounds = 16;

int32_t belt_under(World& world, uint32_t entity, Side down) {
  if (down == kNoSide || axis_of(down) != kY || is_immovable(world.state.bodies[entity]) ||
      !is_on_surface(world, entity))
    return 0;
  const Touch* const under = widest_touch(gather_touches(world, entity, down));
  return under != nullptr && under->other == kNone ? under->contact.velocity[kX] : 0;
}

void add_ride(World& world, uint32_t entity, uint32_t carrier, int32_t belt) {
  Array<Ride>& rides = world.motion.rides;
  const uint32_t index = rides.size();
  const uint32_t root = carrier == kNone ? index : rides[carrier].root;
  rides.push({entity, carrier, root, kNone, index, ground_side(world, entity), belt, 0, 0, 0, 0, 0});
  if (carrier != kNone) rides[rides[root].last].next = index;
  rides[root].last = index;
  world.activity.movers[entity].ride = index;
  Mover& mover = world.activity.movers[entity];
  mover.status = (mover.status & ~kAlone) | kStirred;
}

// Of the carriers and carried things that it stands on, the one under the most of it.
uint32_t choose_carrier(World& world, uint32_t entity, Side down) {
  const Touch* best = nullptr;
  for (const Touch& touch : gather_touches(world, entity, down)) {
    if (touch.other == kNone || (best != nullptr && touch.length <= best->length)) continue;
    if (carries(world.state.bodies[touch.other]) || world.activity.movers[touch.other].ride != kNone) best = &touch;
  }
  return best == nullptr ? kNone : world.activity.movers[best->other].ride;
}

// Returns whether anything stands on it.
bool queue_riders(World& world, uint32_t entity) {
  bool found = false;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    for (const uint32_t other : blockers_in(world, hitbox, world.box_of(hitbox), world.motion.neighbours)) {
      const uint32_t rider = world.broadphase.owners[other];
      const Side down = ground_side(world, rider);
      if (is_immovable(world.state.bodies[rider]) ||
          (sides_flush(world, other, world.box_of(other), hitbox) & bit(down)) == 0)
        continue;
      world.motion.lowest_first.push(-foot_level(world, rider, down), rider);
      found = true;
    }
  }
  return found;
}

// Takes the lowest first, so that what an entity stands on is settled before it.
void grow_rides(World& world) {
  MotionScratch& scratch = world.motion;
  while (!scratch.lowest_first.empty()) {
    const uint32_t entity = scratch.lowest_first.pop().item;
    if (world.activity.movers[entity].ride != kNone) continue;
    const Body& body = world.state.bodies[entity];
    const Side down = has(body, kInfinite) ? kNoSide : ground_side(world, entity);
    const uint32_t carrier = down == kNoSide ? kNone : choose_carrier(world, entity, down);
    const int32_t belt = carrier == kNone ? belt_under(world, entity, down) : 0;
    if (carrier == kNone && belt == 0 && !carries(body)) continue;
    const bool has_riders = queue_riders(world, entity);
    if (carrier == kNone && belt == 0 && !has_riders) continue;
    wake(world, entity);
    add_ride(world, entity, carrier, belt);
  }
}

void forget_rides(World& world) {
  for (const Ride& ride : world.motion.rides) world.activity.movers[ride.entity].ride = kNone;
  world.motion.rides.clear();
}

// Slides each rider of a tree by what it is owed.
void pay_riders(World& world, uint32_t root, Axis axis) {
  Array<Ride>& rides = world.motion.rides;
  bool moved = true;
  for (uint32_t round = 0; round < kFollowRounds && moved; ++round) {
    moved = false;
    for (uint32_t i = root; i != kNone; i = rides[i].next) {
      Ride& ride = rides[i];
      if (ride.owed == 0) continue;
      const Side side = side_toward(axis, ride.owed);
      const int32_t distance = slide(world, ride.entity, side, abs(ride.owed));
      ride.owed -= sign_of(side) * distance;
      moved |= distance != 0;
    }
  }
}

}  // namespace

void find_rides(World& world) {
  MotionScratch& scratch = world.motion;
  scratch.rides.clear();
  if (!has_gravity(world) || ((world.activity.flags & (kInfinite | kCarries)) == 0 && !world.tiles.has_surfaces))
    return;
  for (const uint32_t entity : world.activity.solids) {
    const Body& body = world.state.bodies[entity];
    const bool may_be_on_belt =
        world.activity.now == 0 ? has(world.activity.movers[entity], kOnSurface) : world.tiles.has_surfaces;
    if (!has(body, kInfinite | kCarries) && !may_be_on_belt) continue;
    if (is_wall(body)) continue;
    const Side down = has(body, kInfinite) ? kNoSide : ground_side(world, entity);
    if (!carries(body) && belt_under(world, entity, down) == 0) continue;
    scratch.lowest_first.push(down == kNoSide ? INT32_MIN : -foot_level(world, entity, down), entity);
  }
  if (!scratch.lowest_first.empty()) grow_rides(world);
}

void follow_carriers(World& world, Axis axis) {
  MotionScratch& scratch = world.motion;
  scratch.carriers.clear();
  for (const Node& node : scratch.nodes) {
    const uint32_t ride = world.activity.movers[node.entity].ride;
    if (ride != kNone && scratch.rides[ride].root == ride) scratch.carriers.push(ride);
  }
  sort(scratch.carriers.begin(), scratch.carriers.end());
  for (const uint32_t root : scratch.carriers) {
    for (uint32_t i = root; i != kNone; i = scratch.rides[i].next) {
      Ride& ride = scratch.rides[i];
      const Node& node = scratch.nodes[world.activity.movers[ride.entity].node];
      const int32_t own = node.goal - ride.given_shift;
      const int32_t given = ride.carrier == kNone ? ride.given_shift : scratch.rides[ride.carrier].handed_shift;
      const int32_t change = given - ride.given_shift;
      ride.owed = clamp(own + given - node.shift, min(change, 0), max(change, 0));
      const int32_t shift = node.shift + ride.owed;
      const bool own_too = hands_on_own_motion(world.state.bodies[ride.entity], ride, axis);
      // Along its weight, what a rider fails to do of its own move is no loss of what it was given.
      const int32_t carried = axis == axis_of(ride.down) ? shift : shift - own;
      ride.handed_shift = own_too ? shift : clamp(carried, min(given, 0), max(given, 0));
    }
    pay_riders(world, root, axis);
  }
}

void lower_riders(World& world, uint32_t carrier, Side down, int32_t distance) {
  Array<Ride>& rides = world.motion.rides;
  const uint32_t first = world.activity.movers[carrier].ride;
  if (first == kNone) return;
  for (uint32_t i = rides[first].root; i != kNone; i = rides[i].next) {
    Ride& ride = rides[i];
    ride.owed = i == first ? distance : 0;
    if (ride.carrier == kNone || rides[ride.carrier].owed == 0) continue;
    ride.owed = slide(world, ride.entity, down, rides[ride.carrier].owed);
    world.activity.movers[ride.entity].status |= kClimbed;
    if (!has(world.activity.movers[ride.entity], kLifted)) continue;
    // It has yet to come down from being lifted over a peak, and now has further to come.
    for (auto& [entity, start] : world.motion.lifted) start += entity == ride.entity ? sign_of(down) * ride.owed : 0;
  }
}

// What has landed on a lift has taken its speed, and gives that up now that the lift will carry it.
void end_rides(World& world) {
  MotionScratch& scratch = world.motion;
  forget_rides(world);
  if (!scratch.any_landed) return;
  scratch.any_landed = false;
  find_rides(world);
  for (const Ride& ride : scratch.rides) {
    if (ride.carrier == kNone || !has(world.activity.movers[ride.entity], kLanded)) continue;
    const Body& carrier = world.state.bodies[scratch.rides[ride.carrier].entity];
    const Axis axis = axis_of(ride.down);
    if (has(carrier, kInfinite) || carrier.velocity[axis] == 0) world.state.bodies[ride.entity].velocity[axis] = 0;
  }
  forget_rides(world);
}

}  // namespace carom::world
