#include "world/motion/pass.h"

// Bringing entities into a pass.
namespace carom::world {
namespace {

inline Node& add_node(World& world, uint32_t entity, Axis axis) {
  Array<Node>& nodes = world.motion.nodes;
  const uint32_t index = nodes.size();
  const int32_t travel = travel_due(world, entity, axis);
  nodes.resize_for_overwrite(index + 1);
  world.activity.movers[entity].node = index;
  return nodes[index] = {entity,
                         travel / kSpeedPerLength,
                         world.state.bodies[entity].velocity[axis],
                         0,
                         0,
                         {-1, -1},
                         {-1, -1},
                         {kFar, kFar},
                         {0, 0},
                         index,
                         kNone,
                         kNone,
                         entity,
                         static_cast<int16_t>(travel % kSpeedPerLength),
                         0};
}

void queue_look(MotionScratch& scratch, Node& node, Way way) {
  node.flags |= kQueuedLow << way;
  scratch.first_looks.push(2 * node.parent + way);
}

void aim(World& world, Node& node) {
  if (world.activity.now < kInstants) world.activity.movers[node.entity].status &= ~kAlone;
  for (Way way = 0; way < 2; ++way) {
    const int32_t sign = sign_of_way(way);
    if (sign * node.goal <= 0 && sign * node.velocity <= 0) continue;
    node.wanted[way] = max(sign * node.goal, 0);
    queue_look(world.motion, node, way);
  }
}

inline void take_prescan(MotionScratch& scratch, Node& node) {
  const Prescan& prescan = scratch.prescans[node.entity];
  for (Way way = 0; way < 2; ++way) {
    const int32_t wanted = node.wanted[way] = prescan.wanted[way];
    node.reach[way] = min(wanted, prescan.limit[way]);
    node.room[way] = prescan.room[way] <= node.reach[way] ? prescan.room[way] : kFar;
    if (wanted > prescan.limit[way] && node.room[way] == kFar) [[unlikely]]
      queue_look(scratch, node, way);
  }
}

void enlist_riders(World& world, uint32_t root, Axis axis) {
  Array<Ride>& rides = world.motion.rides;
  const int32_t now = world.activity.now;
  for (uint32_t i = root; i != kNone; i = rides[i].next) {
    Ride& ride = rides[i];
    Node& node = add_node(world, ride.entity, axis);
    if (ride.carrier != kNone) {
      ride.given_shift = rides[ride.carrier].handed_shift;
      ride.given_velocity = rides[ride.carrier].handed_velocity;
    } else {
      // Counted from the world's clock, so that a belt keeps its speed with no remainder to store.
      const int64_t clock = int64_t{world.state.tick % kSpeedPerLength} * kInstants;
      const auto covered = [&](int32_t time) { return ride.belt * (clock + time) / (kInstants * kSpeedPerLength); };
      const int32_t from = min<int32_t>(world.activity.movers[ride.entity].done[axis], now);
      ride.given_shift = axis == kX ? static_cast<int32_t>(covered(now) - covered(from)) : 0;
      ride.given_velocity = axis == kX ? ride.belt : 0;
    }
    constexpr int32_t kMaxShift = kMaxSpeed / kSpeedPerLength;
    node.goal = clamp(node.goal + ride.given_shift, -kMaxShift, kMaxShift);
    node.velocity = clamp(node.velocity + ride.given_velocity, -kMaxSpeed, kMaxSpeed);
    aim(world, node);
    const bool own_too = hands_on_own_motion(world.state.bodies[ride.entity], ride, axis);
    ride.handed_shift = own_too ? node.goal : ride.given_shift;
    ride.handed_velocity = own_too ? node.velocity : ride.given_velocity;
  }
}

}  // namespace

uint32_t enlist(World& world, uint32_t entity, Axis axis) {
  const Mover& mover = world.activity.movers[entity];
  if (mover.node != kNone) return mover.node;
  if (has(mover, kPrescanned)) {
    take_prescan(world.motion, add_node(world, entity, axis));
  } else if (mover.ride != kNone) {
    enlist_riders(world, world.motion.rides[mover.ride].root, axis);
  } else {
    wake(world, entity);
    aim(world, add_node(world, entity, axis));
  }
  return mover.node;
}

void enlist_due(World& world, const Array<uint32_t>& entities, Axis axis) {
  for (const uint32_t entity : entities) {
    const Body& body = world.state.bodies[entity];
    const Mover& mover = world.activity.movers[entity];
    if (has(body, kStuck) || has(mover, kPrescanned)) continue;
    if (mover.ride != kNone || body.velocity[axis] != 0) enlist(world, entity, axis);
  }
}

}  // namespace carom::world
