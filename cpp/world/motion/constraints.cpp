#include "core/sort.h"
#include "world/stages.h"

// The first half of a pass: finds how far each entity might go or be pushed, and every gap that might close.
// An entity that has looked ahead has its boxes stretched by that much, so a gap may close just if two boxes meet.
namespace carom::world {
namespace {

// An entity with more than so many others in a row within reach goes less far, which bounds the gaps of a pass.
// They would have to be under a quarter of a px thick.
constexpr int64_t kDeepestQueue = 128;

// What a velocity covers between two instants. The parts of a step add up to the whole.
inline int32_t travel_between(int32_t velocity, int32_t from, int32_t to) {
  if (to - from == kInstants) return velocity;
  return static_cast<int32_t>(int64_t{velocity} * to / kInstants - int64_t{velocity} * from / kInstants);
}

inline void aim(Node& node) {
  node.wanted[0] = node.goal < 0 || node.velocity < 0 ? max(-node.goal, 0) : -1;
  node.wanted[1] = node.goal > 0 || node.velocity > 0 ? max(node.goal, 0) : -1;
}

inline Node& add_node(World& world, uint32_t entity, Axis axis) {
  Scratch& scratch = world.scratch;
  const Body& body = world.state.bodies[entity];
  Mover& mover = scratch.movers[entity];
  if ((scratch.tallies[entity] & kMemberOnX << axis) != 0) mover.done[axis] = kInstants;
  const int32_t velocity = body.velocity[axis];
  const int32_t travel =
      body.remainder[axis] + travel_between(velocity, min<int32_t>(mover.done[axis], scratch.now), scratch.now);
  mover.node = scratch.nodes.size();
  Node& node = scratch.nodes.push({entity,
                                   travel / kSpeedPerLength,
                                   velocity,
                                   0,
                                   0,
                                   {},
                                   {-1, -1},
                                   {kFar, kFar},
                                   mover.node,
                                   kNone,
                                   static_cast<int16_t>(travel % kSpeedPerLength),
                                   0});
  aim(node);
  return node;
}

// A carrier and its riders always move in the same pass.
void enlist_riders(World& world, uint32_t root, Axis axis) {
  Scratch& scratch = world.scratch;
  for (uint32_t i = root; i != kNone; i = scratch.rides[i].next) {
    Ride& ride = scratch.rides[i];
    Node& node = add_node(world, ride.entity, axis);
    if (ride.carrier != kNone) {
      ride.given_shift = scratch.rides[ride.carrier].handed_shift;
      ride.given_velocity = scratch.rides[ride.carrier].handed_velocity;
    } else {
      // Counted from the world's clock, so that a belt keeps its speed with no remainder to store.
      const int64_t clock = int64_t{world.state.tick % kSpeedPerLength} * kInstants;
      const auto covered = [&](int32_t time) { return ride.belt * (clock + time) / (kInstants * kSpeedPerLength); };
      const int32_t from = min<int32_t>(scratch.movers[ride.entity].done[axis], scratch.now);
      ride.given_shift = axis == kX ? static_cast<int32_t>(covered(scratch.now) - covered(from)) : 0;
      ride.given_velocity = axis == kX ? ride.belt : 0;
    }
    constexpr int32_t kMaxShift = kMaxSpeed / kSpeedPerLength;
    node.goal = clamp(node.goal + ride.given_shift, -kMaxShift, kMaxShift);
    node.velocity = clamp(node.velocity + ride.given_velocity, -kMaxSpeed, kMaxSpeed);
    aim(node);
    const bool own_too = hands_on_own_motion(world.state.bodies[ride.entity], ride, axis);
    ride.handed_shift = own_too ? node.goal : ride.given_shift;
    ride.handed_velocity = own_too ? node.velocity : ride.given_velocity;
  }
}

void adopt(World& world, uint32_t entity, Axis axis) {
  wake(world, entity);
  const uint32_t ride = world.scratch.movers[entity].ride;
  if (ride == kNone) {
    add_node(world, entity, axis);
  } else {
    enlist_riders(world, world.scratch.rides[ride].root, axis);
  }
}

void sort_spacings(Array<Spacing>& spacings) {
  sort(spacings.begin(), spacings.end(), [](const Spacing& a, const Spacing& b) {
    return a.entity != b.entity ? a.entity < b.entity : a.distance < b.distance;
  });
}

class Scanner {
 public:
  Scanner(World& world, Axis axis, bool may_climb)
      : world_(world), scratch_(world.scratch), axis_(axis), may_climb_(may_climb) {}

  // First in, first out is cheapest, but could rescan a long chain again and again. So a push is passed on that way
  // only once; after that the longest goes first, and each node is scanned once more at most.
  bool scan_all() {
    scratch_.rescans.clear();
    scratch_.late_rescans.clear();
    for (uint32_t fresh = 0, again = 0;;) {
      uint32_t item = 0;
      if (fresh < 2 * scratch_.nodes.size()) {
        next_fresh_ = fresh / 2 + 1;
        const Node& node = scratch_.nodes[fresh / 2];
        // Most nodes look one way only.
        item = node.wanted[0] > node.scanned[0] ? fresh : fresh + 1;
        const bool both = item == fresh && node.wanted[1] > node.scanned[1];
        fresh += 2;
        if (both) scratch_.rescans.push(item + 1);
        late_ = false;
      } else if (again < scratch_.rescans.size()) {
        item = scratch_.rescans[again++];
        late_ = true;
      } else if (!scratch_.late_rescans.empty()) {
        item = scratch_.late_rescans.pop().item;
      } else {
        return met_climbable_;
      }
      scan(item / 2, item % 2);
    }
  }

 private:
  void push_on(uint32_t index, Way way, int32_t distance) {
    Node& node = scratch_.nodes[index];
    const uint16_t pushed = kPushedLow << way;
    const bool probes = has(world_.state.bodies[node.entity], kProbes) && !has(node, pushed);
    node.flags |= pushed;
    if (distance <= node.wanted[way] && !probes) return;
    node.wanted[way] = max(node.wanted[way], distance);
    node.flags |= kStaleLow << way;
    if (late_) {
      scratch_.late_rescans.push(-distance, 2 * index + way);
    } else if (index < next_fresh_) {
      scratch_.rescans.push(2 * index + way);
    }
  }

  int32_t distance_to_tiles(Node& node, uint32_t hitbox, const Rect& box, Side side, int32_t reach) {
    const Body& body = world_.state.bodies[node.entity];
    if (is_unstoppable(body)) return kFar;
    const bool probes = has(body, kProbes) && !has(node, kPushedLow << (side >> 1));
    if (!world_.tiles.has_shapes) {
      return probes ? kFar : distance_to_block(world_.tiles, blockers_of(world_, hitbox), box, side, reach);
    }
    TileCast sweep = tile_cast(world_, hitbox, box);
    sweep.probes = probes;
    const Obstacle obstacle = sweep.nearest_obstacle(side, reach);
    if (!obstacle.walkable || !may_climb_ || has(body, kInfinite)) return obstacle.distance;
    node.flags |= kClimbs;
    met_climbable_ = true;
    return kFar;
  }

  // Lists what the node might meet, and returns the distance to the nearest wall.
  int32_t look(Node& node, Way way) {
    const Body& body = world_.state.bodies[node.entity];
    const Side side = axis_ + 2 * way;
    const int32_t reach = node.wanted[way];
    BroadPhase& index = world_.index;
    int32_t room = room_in_world(body.position[axis_], side);
    scratch_.ahead.clear();
    for (const uint32_t hitbox : HitboxesOf(world_, node.entity)) {
      const Hitbox& own = world_.state.hitboxes[hitbox];
      const Rect box = placed_box(own.offset, body.position, body.flags);
      room = min(room, room_in_world(box[side], side));
      const uint32_t blockers = blockers_of(world_, hitbox);
      if ((blockers & world_.tiles.groups_in_use) != 0)
        room = min(room, distance_to_tiles(node, hitbox, box, side, reach));
      if ((blockers & world_.index.groups_in_use) == 0) continue;
      const Rect area = stretched(box, side, min(reach, room));
      if (!contains(index.entries[hitbox].loose, area)) loosen(world_, hitbox, hull(area, index.boxes[hitbox]));
      index.search_beside(hitbox, area, blockers, scratch_.found);
      int64_t depth = 0;
      for (const uint32_t other : scratch_.found) {
        const Hitbox& theirs = world_.state.hitboxes[other];
        const Body& ahead = world_.state.bodies[theirs.owner];
        const Rect their_box = placed_box(theirs.offset, ahead.position, ahead.flags);
        const int32_t distance = gap(box, their_box, side);
        if (distance < 0 || shared(box, their_box, 1 - axis_) <= 0) continue;
        const bool plain = own.one_way == kNoSide && theirs.one_way == kNoSide && !has(body, kIgnoring | kInfinite);
        if (!plain && (pass_through(body, ahead) || !stops(world_, hitbox, other, side))) continue;
        if (is_wall(ahead)) {
          room = min(room, distance);
        } else {
          scratch_.ahead.push({theirs.owner, distance});
          depth += shared(box, their_box, 1 - axis_);
        }
      }
      if (depth < (kDeepestQueue + 1) * box.size(1 - axis_)) continue;
      room = min(room, static_cast<int32_t>(min(reach, room) * kDeepestQueue / (depth / box.size(1 - axis_))));
    }
    return room <= reach ? room : kFar;
  }

  // Whether the last look found something that is no wall, but cannot be pushed either.
  [[nodiscard]] bool meets_firm_entity() const {
    bool found = false;
    for (const Spacing& ahead : scratch_.ahead)
      found |= has(world_.state.bodies[ahead.entity], kInfinite | kUnpushableX);
    return found;
  }

  void scan(uint32_t index, Way way) {
    Node* node = &scratch_.nodes[index];
    const uint16_t stale = kStaleLow << way;
    const int32_t before = node->scanned[way];
    if (node->wanted[way] < 0 || (before >= 0 && !has(*node, stale))) return;
    node->flags &= ~stale;
    const uint32_t entity = node->entity;
    node->room[way] = look(*node, way);
    if (may_climb_ && world_.traits_of(entity).step_height > 0 && (node->room[way] != kFar || meets_firm_entity())) {
      node->flags |= kClimbs;
      node->room[way] = kFar;
      met_climbable_ = true;
    }
    const int32_t reach = max(min(node->wanted[way], node->room[way]), before);
    node->scanned[way] = reach;
    for (const uint32_t hitbox : HitboxesOf(world_, entity)) {
      Rect& box = world_.index.boxes[hitbox];
      box = stretched(box, axis_ + 2 * way, reach - max(before, 0));
    }
    scratch_.met.clear();
    for (const Spacing& ahead : scratch_.ahead) {
      const uint32_t other = scratch_.movers[ahead.entity].node;
      if (ahead.distance <= reach + (other == kNone ? 0 : max(scratch_.nodes[other].scanned[1 - way], 0)))
        scratch_.met.push(ahead);
    }
    if (scratch_.met.size() > 1) sort_spacings(scratch_.met);
    for (const Spacing& ahead : scratch_.met) {
      const Mover& mover = scratch_.movers[ahead.entity];
      const int32_t coming = mover.node == kNone ? -1 : scratch_.nodes[mover.node].scanned[1 - way];
      if (mover.node == kNone) adopt(world_, ahead.entity, axis_);
      const bool known = (before >= 0 || coming >= 0) && ahead.distance <= max(before, 0) + max(coming, 0);
      if (!known)
        scratch_.gaps.push({{way == 1 ? index : mover.node, way == 1 ? mover.node : index}, ahead.distance, kNone});
      if (ahead.distance <= reach && !has(world_.state.bodies[ahead.entity], kInfinite)) {
        push_on(mover.node, way, reach - ahead.distance);
      }
    }
  }

  World& world_;
  Scratch& scratch_;
  const Axis axis_;
  const bool may_climb_;
  uint32_t next_fresh_ = 0;
  bool late_ = false;
  bool met_climbable_ = false;
};

}  // namespace

void enlist_due(World& world, const Array<uint32_t>& entities, Axis axis) {
  Scratch& scratch = world.scratch;
  scratch.nodes.clear();
  scratch.gaps.clear();
  for (const uint32_t entity : entities) {
    const Body& body = world.state.bodies[entity];
    const Mover& mover = scratch.movers[entity];
    if (mover.node != kNone || (body.flags & (kPhysical | kStuck)) != kPhysical) continue;
    if (mover.ride != kNone) {
      enlist_riders(world, scratch.rides[mover.ride].root, axis);
    } else if (body.velocity[axis] != 0) {
      add_node(world, entity, axis);
    }
  }
}

bool scan_nodes(World& world, Axis axis, bool may_climb) { return Scanner(world, axis, may_climb).scan_all(); }

}  // namespace carom::world
