#include "core/sort.h"
#include "world/motion/escape.h"
#include "world/motion/pass.h"

// The first stage: each spin is added to its angle. A wall turns in slices, too thin for a box to get through it, and
// after each moves the boxes that it has entered the shortest way out. Balls meet it later, by their own rules.
namespace carom::world {
namespace {

constexpr double kWidestSlice = 2 * kPixel;
constexpr double kMostSlices = 1024;
// A box is squeezed along a wall at up to so many times the wall's own speed, and otherwise crushed.
constexpr double kSteepestWedge = 4;
// In hitboxes met by one push.
constexpr int64_t kPushWork = 4096;

void add_spin(Turn& turn) {
  turn.angle += turn.spin;
  if (abs(turn.angle) > kMaxAngle) turn.angle = wrap_angle(turn.angle);
}

// One that has no room is crushed, and the wall passes over it.
void push_out(World& world, uint32_t wall, uint32_t hitbox, int32_t most) {
  const uint32_t entity = world.broadphase.owners[hitbox];
  int32_t depths[4];
  for (Side side = 0; side < 4; ++side) {
    depths[side] = stops(world, hitbox, wall, opposite(side))
                       ? depth_between(world, hitbox, world.box_of(hitbox), wall, side)
                       : kFar;
  }
  uint32_t tried = 0;
  for (Side side = take_shortest(depths, tried); side != kNoSide && depths[side] <= most;
       side = take_shortest(depths, tried)) {
    world.motion.work = 0;
    world.motion.work_limit = kPushWork;
    if (plan_shove(world, entity, side, depths[side], world.broadphase.owners[wall], false) < depths[side]) continue;
    apply_shove(world, side, depths[side]);
    return;
  }
  // What is deep in a one-way wall is passing through it.
  if (world.open_side(wall) != kNoSide || world.open_side(hitbox) != kNoSide) return;
  tried = 0;
  crush(world.state.bodies[entity], false, axis_of(take_shortest(depths, tried)));
}

// Lists the finite boxes that its hitboxes may reach, and returns the thinnest slice that one of them needs.
double find_pushed(World& world, uint32_t root) {
  MotionScratch& scratch = world.motion;
  double slice = kWidestSlice;
  for (const uint32_t wall : HitboxesOf(world, root)) {
    const Swing swing = swing_of(world, wall);
    if (swing.travel == 0) continue;
    const Rect area = grown(world.box_of(wall), swing.margin);
    for (const uint32_t other : sorted_blockers_in(world, wall, area, scratch.neighbours)) {
      const Body& body = world.state.bodies[world.broadphase.owners[other]];
      if (has(body, kInfinite | kStuck) || ignores(world, world.state.bodies[root], body)) continue;
      scratch.turned_into.push({{wall, other}});
      slice = min(slice, min(world.box_of(other).size(kX), world.box_of(other).size(kY)) / 4.0);
    }
  }
  return slice;
}

// `spinners` are the entities of its family that spin.
void turn_family(World& world, uint32_t root, const Pair* first_spinner, const Pair* last_spinner) {
  MotionScratch& scratch = world.motion;
  double travel = 0;
  bool solid = false;
  bool has_room = true;
  for (const uint32_t hitbox : HitboxesOf(world, root)) {
    const Swing swing = swing_of(world, hitbox);
    has_room &= contains(grown(kWorld, -swing.margin), world.box_of(hitbox));
    travel = max(travel, swing.travel);
    solid |= swing.travel > 0 && blockers_of(world, hitbox) != 0;
  }
  for (const Pair* spinner = first_spinner; spinner != last_spinner; ++spinner) {
    Turn& turn = world.state.turns[spinner->slot[1]];
    if (!has_room) turn.spin = 0;
    add_spin(turn);
  }
  if (!has_room) mark_placed(world, root);
  if (travel == 0 || !has_room) return;
  revise(world);
  scratch.turned_into.clear();
  const bool pushes = solid && has(world.state.bodies[root], kInfinite);
  const double slice = pushes ? find_pushed(world, root) : 0;
  const double slices = scratch.turned_into.empty() ? 1 : min(__builtin_ceil(travel / slice), kMostSlices);
  if (solid) mark_dirty(world, root);
  for (double done = 1; done <= slices; ++done) {
    for (const uint32_t hitbox : HitboxesOf(world, root)) pose_hitbox(world, hitbox, 1 - done / slices);
    place_boxes(world, root);
    for (const Pair& pair : scratch.turned_into) {
      const auto [wall, hitbox] = pair.slot;
      if (!penetrates(world, hitbox, world.box_of(hitbox), wall)) continue;
      const auto most = static_cast<int32_t>(min<double>(kSteepestWedge * (travel / slices + 2), kFar / 64.0));
      push_out(world, wall, hitbox, most);
    }
  }
  derive_flags(world, root);
  world.state.bodies[root].flags |= kDirty;
  if (solid) mark_dirty(world, root);
  // A finite mass cannot force its load through anything, and is itself moved out.
  if (solid && !pushes) mark_placed(world, root);
}

}  // namespace

void turn_all(World& world) {
  Array<Pair>& spinners = world.motion.spinners;
  spinners.clear();
  for (uint32_t entity = 0; entity < world.state.turns.size(); ++entity) {
    if (world.state.turns[entity].spin == 0) continue;
    const Body& body = world.state.bodies[entity];
    const bool is_bare_ball = has(body, kBall) && world.state.hitboxes[body.first_hitbox].next == kNone;
    if (has(body, kInFamily) || (has(body, kShaped) && !is_bare_ball)) {
      spinners.push({{root_of(world, entity), entity}});
    } else {
      add_spin(world.state.turns[entity]);
    }
  }
  sort(spinners.begin(), spinners.end(), [](const Pair& a, const Pair& b) { return a.slot[0] < b.slot[0]; });
  for (const Pair *first = spinners.begin(), *last = first; first != spinners.end(); first = last) {
    while (last != spinners.end() && last->slot[0] == first->slot[0]) ++last;
    turn_family(world, first->slot[0], first, last);
  }
}

}  // namespace carom::world
