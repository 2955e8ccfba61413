#include "world/motion/pass.h"

// What follows from being stopped: `hit`, a bounce, or going on along a slanted surface.
namespace carom::world {
namespace {

// How far an entity has come along an axis in this step.
int32_t travelled(const World& world, uint32_t entity, Axis axis) {
  const Mover& mover = world.activity.movers[entity];
  return has(mover, kActive) ? world.state.bodies[entity].position[axis] - mover.start[axis] : 0;
}

// Sliding over a seam onto the next tile or box is no hit.
bool is_new_contact(const World& world, uint32_t entity, Side side, int32_t their_travel) {
  return (world.activity.movers[entity].start_touching & bit(side)) == 0 ||
         travelled(world, entity, axis_of(side)) != their_travel;
}

void report_hits(World& world, uint32_t entity, Side side, int32_t velocity) {
  if (sign_of(side) * velocity <= 0 || !listens(world, entity, bit(kHitEvent))) return;
  const Axis axis = axis_of(side);
  const Mover& mover = world.activity.movers[entity];
  if ((mover.start_touching & bit(side)) != 0 && has(mover, kClimbed) && side == foot_side(world, entity)) return;
  const Touch* tile = nullptr;
  const auto report = [&](const Touch& touch, int32_t speed) {
    Event& event = queue_event(world, entity, kHitEvent, side, touch.contact.other_id);
    event.detail = speed;
    event.contact = touch.contact;
  };
  for (const Touch& touch : gather_touches(world, entity, side)) {
    const bool is_tile = touch.other == kNone;
    if (!is_new_contact(world, entity, side, is_tile ? 0 : travelled(world, touch.other, axis))) continue;
    if (is_tile) {
      if (tile == nullptr || touch.length > tile->length) tile = &touch;
      continue;
    }
    const Mover& other = world.activity.movers[touch.other];
    // One that is held where it is has only the speed that gravity has just given it, and a sleeper not even that.
    const bool held =
        other.node == kNone || (world.motion.nodes[other.node].shift == 0 && (other.start_touching & bit(side)) != 0);
    const int32_t theirs = held ? touch.contact.velocity[axis] : world.motion.nodes[other.node].velocity;
    if (sign_of(side) * (velocity - theirs) > 0) report(touch, abs(velocity - theirs));
  }
  if (tile != nullptr) report(*tile, abs(velocity));
}

// A step gives an entity all of its gravity before it moves, but one that is stopped `shortfall` before the end of its
// move has not fallen that far. This is its speed at the moment of impact, by the energy that the steps conserve.
double impact_speed(double speed, double pull, double shortfall) {
  if (pull == 0) return speed;
  return __builtin_sqrt(max((speed + pull / 2) * (speed + pull / 2) - 2 * pull * clamp(shortfall, 0.0, speed), 0.0));
}

// The speed away from that side that it gets back, or 0. Between two that fall alike, gravity counts for nothing.
int32_t rebound_of(const World& world, uint32_t entity, Side side, double share, int32_t change, int32_t shortfall,
                   bool firm) {
  const int32_t pull = sign_of(side) * pull_on(world, entity, axis_of(side));
  const double felt = firm ? pull : 0;
  const int32_t rebound = to_speed((share * impact_speed(change, felt, shortfall) + felt / 2) / kSpeedUnit);
  return share == 0 || rebound < 2 * abs(pull) ? 0 : rebound;
}

void bounce(World& world, uint32_t entity, Axis axis, int32_t rebound) {
  Body& body = world.state.bodies[entity];
  Mover& mover = world.activity.movers[entity];
  body.velocity[axis] = clamp(body.velocity[axis] + rebound, -kMaxSpeed, kMaxSpeed);
  mover.status = (mover.status & ~(kLanded | kGrounded)) | kStirred;
  // A straight move ends where it struck, however many micro-steps it was cut into, and so does a fall.
  if (abs(body.velocity[1 - axis]) <= kWidestDetour || pull_on(world, entity, axis) != 0) mover.done[axis] = kInstants;
  schedule(world, entity);
}

// Notes on each node what it ends flush with.
void meet_neighbours(World& world, Axis axis) {
  Array<Node>& nodes = world.motion.nodes;
  for (const Separation& separation : world.motion.separations) {
    if (nodes[separation.node[0]].shift - nodes[separation.node[1]].shift != separation.gap) continue;
    for (Way way = 0; way < 2; ++way) {
      Node& node = nodes[separation.node[1 - way]];
      const uint32_t other = nodes[separation.node[way]].entity;
      if (is_new_contact(world, node.entity, axis + 2 * way, travelled(world, other, axis)))
        node.flags |= kStruckLow << way;
      if (sign_of_way(way) * (node.velocity - node.leaving) <= 0 || has(world.state.bodies[node.entity], kInfinite))
        continue;
      node.flags |= has(world.state.bodies[other], kInfinite) ? kMeetsInfiniteMass : 0;
      if (world.traits_of(other).bounce > world.traits_of(node.bouncer).bounce) node.bouncer = other;
    }
  }
}

void report_node_hits(World& world, const Node& node, Axis axis) {
  for (Way way = 0; way < 2; ++way) {
    const Side side = axis + 2 * way;
    if (!has(node, kStruckLow << way) && !(is_at_wall(node, way) && is_new_contact(world, node.entity, side, 0)))
      continue;
    // One that was pushed arrives as fast as the fastest that may have pushed it.
    const bool pushed = has(node, kConstrained) && sign_of(side) * node.shift > max(sign_of(side) * node.goal, 0);
    report_hits(world, node.entity, side, pushed ? node.fastest[way] : node.velocity);
  }
}

// For a node that was stopped that way, or pushed against a slanted wall.
void turn_back(World& world, const Node& node, Side side) {
  const Way way = side / 2;
  const bool finite = !has(world.state.bodies[node.entity], kInfinite);
  const bool slanted = finite && has(node, kSlantedLow << way) && is_at_wall(node, way);
  double share = world.traits_of(node.bouncer).bounce;
  const Obstacle surface = slanted ? look_ahead(world, node.entity, kNoOffset, side, 1) : Obstacle{};
  if (finite && is_at_wall(node, way) && has(node, kNearBouncyWall)) {
    for (const Touch& touch : gather_touches(world, node.entity, side)) {
      if (touch.other != kNone && is_wall(world.state.bodies[touch.other]))
        share = max(share, world.traits_of(touch.other).bounce);
    }
  }
  const int32_t change = max(sign_of(side) * (node.velocity - node.leaving), 0);
  const int32_t rest = max(node.wanted[way] - sign_of(side) * node.shift, 0);
  const auto shortfall = static_cast<int32_t>(
      min<int64_t>(int64_t{sign_of(side)} * ((node.goal - node.shift) * int64_t{kSpeedPerLength} + node.remainder) +
                       travel_between(change, world.activity.now, kInstants),
                   change));
  const int32_t rebound = rebound_of(world, node.entity, side, share, change, shortfall,
                                     node.leaving == 0 || has(node, kMeetsInfiniteMass));
  if (surface.slanted && (rebound != 0 || slides_on(world, node.entity, side, surface.normal))) {
    const int32_t pull = sign_of(side) * pull_on(world, node.entity, axis_of(side));
    world.motion.deflections.push({node.entity,
                                   side,
                                   rest,
                                   node.velocity,
                                   {1.0 * surface.normal[kX], 1.0 * surface.normal[kY]},
                                   rebound != 0 ? share : 0,
                                   impact_speed(change, pull, shortfall)});
  } else if (rebound != 0) {
    world.motion.rebounds.push({node.entity, -sign_of(side) * rebound});
  }
}

}  // namespace

void react(World& world, Axis axis) {
  MotionScratch& scratch = world.motion;
  const bool hits = (world.activity.heard & bit(kHitEvent)) != 0;
  const bool bounces = (world.activity.habits & kBounces) != 0;
  if (hits || bounces) meet_neighbours(world, axis);
  scratch.rebounds.clear();
  for (const Node& node : scratch.nodes) {
    if (hits) report_node_hits(world, node, axis);
    if (!bounces && !has(node, kNearBouncyWall | 3 * kSlantedLow)) continue;
    for (Way way = 0; way < 2; ++way) {
      const bool stopped = sign_of_way(way) * (node.velocity - node.leaving) > 0;
      if (stopped || (has(node, kSlantedLow << way) && is_at_wall(node, way))) turn_back(world, node, axis + 2 * way);
    }
  }
  // Only now, so that no node sees what another has made of its impact.
  for (const auto [entity, speed] : scratch.rebounds) bounce(world, entity, axis, speed);
}

void react_to_tile(World& world, uint32_t entity, Side side, int32_t shortfall) {
  Body& body = world.state.bodies[entity];
  const Axis axis = axis_of(side);
  const int32_t velocity = body.velocity[axis];
  body.remainder[axis] = 0;
  if (sign_of(side) * velocity <= 0) return;
  body.velocity[axis] = 0;
  report_hits(world, entity, side, velocity);
  const int32_t lost = static_cast<int32_t>(min<int64_t>(int64_t{shortfall} * kSpeedPerLength, abs(velocity)));
  const int32_t rebound = rebound_of(world, entity, side, world.traits_of(entity).bounce, abs(velocity), lost, true);
  if (rebound != 0) bounce(world, entity, axis, -sign_of(side) * rebound);
}

}  // namespace carom::world
