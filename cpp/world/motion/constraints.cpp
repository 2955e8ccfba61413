#include <algorithm>

#include "core/sort.h"
#include "world/motion/pass.h"

// The first half of a pass. Each node looks ahead as far as it wants to go, and hands what is left of that on to those
// that it would push, until nothing changes. The outcome does not depend on the order.
namespace carom::world {
namespace {

// An entity with more than so many slivers in a row within reach goes less far, which bounds the separations of a pass.
constexpr int64_t kDeepestQueue = 128;

void sort_spacings(Array<Spacing>& spacings) {
  sort(spacings.begin(), spacings.end(), [](const Spacing& a, const Spacing& b) {
    return a.distance != b.distance ? a.distance < b.distance : a.entity < b.entity;
  });
}

class Scanner {
 public:
  Scanner(World& world, Axis axis, bool may_climb)
      : world_(world), scratch_(world.motion), axis_(axis), may_climb_(may_climb) {}

  // A node that has to look again waits its turn by how far, so that a long chain is not scanned again and again.
  bool scan_all() {
    if (!scratch_.rides.empty()) find_riding_climbers();
    if (!world_.state.turns.empty()) scan_shaped_walls();
    for (uint32_t next = 0; next < scratch_.first_looks.size() || !scratch_.second_looks.empty();) {
      const uint32_t item =
          next < scratch_.first_looks.size() ? scratch_.first_looks[next++] : scratch_.second_looks.pop().item;
      if (has(scratch_.nodes[item / 2], kQueuedLow << item % 2)) scan(item / 2, item % 2);
    }
    scratch_.first_looks.clear();
    return met_climbable_;
  }

 private:
  // These look first, so that every box knows how far a slope comes toward it when it decides whether to climb.
  void scan_shaped_walls() {
    for (uint32_t next = 0, count = scratch_.first_looks.size(); next < count; ++next) {
      const uint32_t item = scratch_.first_looks[next];
      const Node& node = scratch_.nodes[item / 2];
      const Body& body = world_.state.bodies[node.entity];
      if (has(body, kShaped) && has(body, kInfinite) && has(node, kQueuedLow << item % 2)) scan(item / 2, item % 2);
    }
  }

  // A slope that moves is climbed by the rider's own run, whichever way the two go together.
  void find_riding_climbers() {
    for (Node& node : scratch_.nodes) {
      if (!may_climb(node.entity) || run_on_carrier(world_, node) == 0) continue;
      node.flags |= kClimbs;
      met_climbable_ = true;
    }
  }

  void push_on(uint32_t index, Way way, int32_t distance) {
    Node& node = scratch_.nodes[index];
    if (distance <= node.wanted[way]) return;
    node.wanted[way] = distance;
    if (node.reach[way] >= 0) {
      scratch_.second_looks.push(-distance, 2 * index + way);
    } else if (!has(node, kQueuedLow << way)) {
      scratch_.first_looks.push(2 * index + way);
    }
    node.flags |= kQueuedLow << way;
  }

  // How far an entity is known to come that way, or -1.
  [[nodiscard]] int32_t reach_of(uint32_t entity, Way way) const {
    const Mover& mover = world_.activity.movers[entity];
    if (mover.node != kNone) return scratch_.nodes[mover.node].reach[way];
    return has(mover, kPrescanned) ? min(scratch_.prescans[entity].wanted[way], scratch_.prescans[entity].limit[way])
                                   : -1;
  }

  [[nodiscard]] bool may_climb(uint32_t entity) const {
    if (!may_climb_ || has(world_.state.bodies[entity], kInfinite) || has(world_.activity.movers[entity], kLifted))
      return false;
    // What bounces meets a slope from the air as it would a wall.
    return (world_.profiles[entity].habits & kBounces) == 0 || is_grounded(world_, entity);
  }

  void meet_wall(Node& node, const Obstacle& obstacle) {
    if (obstacle.walkable && may_climb(node.entity)) {
      node.flags |= kClimbs;
    } else {
      wall_.take_nearer(obstacle);
    }
  }

  // A slope can raise one of two boxes by just its neighbour's height. The push then goes on through their corners.
  bool meet_at_corners(uint32_t own, uint32_t other, Side side) {
    const Rect& box = world_.box_of(own);
    const Rect& theirs = world_.box_of(other);
    if (axis_ != kX || !has_gravity(world_) || shared(box, theirs, kY) > 0 || gap(box, theirs, side) < 0) return false;
    const uint32_t entities[2] = {world_.broadphase.owners[own], world_.broadphase.owners[other]};
    if (is_immovable(world_.state.bodies[entities[0]]) || is_immovable(world_.state.bodies[entities[1]])) return false;
    const Side down = foot_side(world_, entities[0]);
    if (down != foot_side(world_, entities[1]) || !stops(world_, own, other, side)) return false;
    const Obstacle ground = look_ahead(world_, entities[gap(box, theirs, down) >= 0 ? 0 : 1], kNoOffset, down, 0);
    return ground.distance == 0 && ground.slanted;
  }

  // Of the candidates, those of other entities that lie in the box's way, however far, or a unit beside it.
  void keep_in_line(const Rect& box, Side side, uint32_t entity) {
    Rect line = grown(box, 1);
    line[side] = sign_of(side) * INT32_MAX;
    line[opposite(side)] = box[opposite(side)] + sign_of(side);
    world_.broadphase.keep_meeting(line, entity, scratch_.candidates);
  }

  void look_at_hitboxes(Node& node, uint32_t hitbox, Way way) {
    const Body& body = world_.state.bodies[node.entity];
    const Side side = axis_ + 2 * way;
    const Rect& box = world_.box_of(hitbox);
    const int32_t reach = min(node.wanted[way], wall_.distance);
    const Rect area = stretched(box, side, reach);
    // Whoever looks this way later finds it by its fat AABB.
    const Rect claimed = stretched(area, opposite(side), max(node.reach[1 - way], 0));
    world_.broadphase.cover(hitbox,
                            world_.activity.has_regions ? hull(claimed, world_.broadphase.regions[hitbox]) : claimed,
                            body.velocity);
    world_.broadphase.search_around(hitbox, grown(area, 1), scratch_.candidates);
    keep_in_line(box, side, node.entity);
    scratch_.slivers.clear();
    for (const uint32_t other : scratch_.candidates) {
      const Rect& theirs = world_.box_of(other);
      const uint32_t owner = world_.broadphase.owners[other];
      const int32_t across = shared(box, theirs, 1 - axis_);
      const int32_t closing = reach + max(reach_of(owner, 1 - way), 0);
      const Body& ahead = world_.state.bodies[owner];
      if (gap(box, theirs, side) > closing || pass_through(body, ahead)) continue;
      // A sweep leaves out a slope that it only just reaches, but a separation must not.
      const int32_t beyond = !is_wall(ahead) && ((body.flags | ahead.flags) & kShaped) != 0 ? 1 : 0;
      Obstacle obstacle = obstacle_between(world_, hitbox, box, other, side, closing + beyond);
      if (across <= 0 && meet_at_corners(hitbox, other, side)) obstacle = {gap(box, theirs, side)};
      if (obstacle.distance > closing) continue;
      if (is_wall(ahead) || (obstacle.walkable && may_climb(node.entity))) {
        meet_wall(node, obstacle);
        node.flags |= (world_.profiles[owner].habits & kBounces) != 0 ? kNearBouncyWall : 0;
        continue;
      }
      scratch_.seen.push({owner, obstacle.distance});
      meets_firm_entity_ |= obstacle.distance <= reach && has(ahead, kInfinite | kUnpushableX);
      if (theirs.size(axis_) < kSliver)
        scratch_.slivers.push({static_cast<uint32_t>(max(across, 0)), obstacle.distance});
    }
    if (scratch_.slivers.size() > kDeepestQueue) stop_among_slivers(box.size(1 - axis_));
  }

  // Each sliver is listed with the length that it has in common with the box.
  void stop_among_slivers(int64_t length) {
    sort_spacings(scratch_.slivers);
    int64_t depth = 0;
    for (const auto [across, distance] : scratch_.slivers) {
      if ((depth += across) > kDeepestQueue * length) return wall_.take_nearer({distance});
    }
  }

  // Lists in `seen` what the node might meet, and leaves the nearest wall in `wall_`.
  void look(Node& node, Way way) {
    const Body& body = world_.state.bodies[node.entity];
    const Side side = axis_ + 2 * way;
    const bool alone = has(world_.activity.movers[node.entity], kAlone) && !world_.activity.alone_have_moved;
    wall_ = {room_in_world(body.position[axis_], side)};
    meets_firm_entity_ = false;
    scratch_.seen.clear();
    for (const uint32_t hitbox : HitboxesOf(world_, node.entity)) {
      const Rect box = placed_box(world_.state.hitboxes[hitbox].offset, body.position, body.flags);
      wall_.take_nearer({room_in_world(box[side], side)});
      const uint32_t blockers = blockers_of(world_, hitbox);
      if ((blockers & world_.tiles.groups_in_use) != 0 && !is_unstoppable(body)) {
        TileCast cast = tile_cast(world_, hitbox, box);
        cast.probes = alone && has(body, kProbes);
        meet_wall(node, cast.nearest_obstacle(side, node.wanted[way]));
      }
      if ((blockers & world_.broadphase.groups_in_use) != 0 && !alone) look_at_hitboxes(node, hitbox, way);
    }
    const uint32_t key = 2 * node.entity + way;
    const HeldPush* held = std::partition_point(scratch_.held.begin(), scratch_.held.end(),
                                                [key](const HeldPush& each) { return each.key < key; });
    for (; held != scratch_.held.end() && held->key == key; ++held) scratch_.seen.push(held->ahead);
  }

  void scan(uint32_t index, Way way) {
    Node& node = scratch_.nodes[index];
    const uint32_t entity = node.entity;
    const int32_t before = node.reach[way];
    look(node, way);
    const bool blocked = wall_.distance <= node.wanted[way];
    const bool steps = (world_.profiles[entity].habits & kSteps) != 0 && (blocked || meets_firm_entity_) &&
                       may_climb(entity) && is_grounded(world_, entity) &&
                       lift_needed(world_, entity, 2 * way, node.wanted[way], true) > 0;
    node.room[way] = blocked && !steps ? wall_.distance : kFar;
    node.flags &= ~((kQueuedLow | kSlantedLow) << way);
    node.flags |= (steps ? kClimbs : 0) | (node.room[way] != kFar && wall_.slanted ? kSlantedLow << way : 0);
    met_climbable_ |= has(node, kClimbs);
    const int32_t reach = node.reach[way] = max(min(node.wanted[way], node.room[way]), before);
    for (const auto [other, distance] : scratch_.seen) {
      const int32_t coming = reach_of(other, 1 - way);
      if (distance > reach + max(coming, 0)) continue;
      const uint32_t ahead = enlist(world_, other, axis_);
      // An earlier look has left out a slope that it only just reached.
      const bool sloped = ((world_.state.bodies[entity].flags | world_.state.bodies[other].flags) & kShaped) != 0;
      const bool known = (before >= 0 || coming >= 0) && distance + (sloped ? 1 : 0) <= max(before, 0) + max(coming, 0);
      if (!known) scratch_.separations.push({{way == 1 ? index : ahead, way == 1 ? ahead : index}, distance, kNone});
      if (distance <= reach && !has(world_.state.bodies[other], kInfinite)) push_on(ahead, way, reach - distance);
    }
  }

  World& world_;
  MotionScratch& scratch_;
  const Axis axis_;
  const bool may_climb_;
  bool met_climbable_ = false;
  Obstacle wall_;
  bool meets_firm_entity_ = false;
};

}  // namespace

bool find_separations(World& world, Axis axis, bool may_climb) { return Scanner(world, axis, may_climb).scan_all(); }

}  // namespace carom::world
