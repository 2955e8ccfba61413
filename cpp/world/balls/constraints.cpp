#include "world/balls/parts.h"

// Hands the solver what rests on what, and takes back where each goes.
namespace carom::world::balls {
namespace {

// A press that has wedged a row of balls tries half as far, so many times, and last of all stays where it is.
constexpr uint32_t kPressAttempts = 5;
constexpr uint32_t kLargestShelter = 8;

void add_constraint(World& world, uint32_t member, Vec2 normal, double gap, const Prop& prop, bool soft) {
  BallStep& step = world.balls;
  Member& own = step.members[member];
  Constraint constraint{member,
                        prop.member,
                        {static_cast<float>(-normal.x), static_cast<float>(-normal.y)},
                        static_cast<float>(soft ? gap : max(gap, 0.0)),
                        1,
                        0,
                        0};
  own.flags |= kSolved;
  if (soft) {
    Member& box = step.members[prop.member];
    box.flags |= kSolved;
    constraint.share = static_cast<float>(own.inverse_mass / (own.inverse_mass + box.inverse_mass));
  }
  (soft ? step.solver.constraints : step.rigid).push(constraint);
  Prop& added = append(step.props[soft ? 0 : 1], prop);
  // By its direction, so that a ball keeps its impulse as it rolls from tile to tile.
  const Point sector = rounded(normal * 3) + Point{3, 3};
  added.key = (soft ? prop.contact.other_id << 6 : 0) + 7 * sector.y + sector.x;
}

void constrain_ball(World& world, uint32_t index) {
  BallStep& step = world.balls;
  const Reach& reach = step.reaches[index];
  const Vec2 centre = to_vec2(load<Point>(&reach));
  const double speed = length_of(step.members[index].velocity);
  // A fast ball is the sweep's, but for what it touches now.
  const bool fast = speed > step.members[index].radius;
  const Rect area = fast ? area_along(step.members[index].path.start, step.members[index].path.start,
                                      step.members[index].radius + kTouch)
                         : area_along(centre, centre, reach.radius * kLeeway);
  look_around(world, step.members[index].hitbox, area, Seeking::kNoBalls, 0, 1);
  Member& ball = step.members[index];
  if (step.around.all.empty()) {
    if (!fast && !has(ball, kStray)) ball.flags &= ~kNearSurface;
    return;
  }
  double fastest = 0;
  bool any_box = false;
  bool sheltered = !fast && step.around.all.size() <= kLargestShelter && !has(ball, kBuried | kWasJammed) &&
                   !has(world.state.bodies[ball.entity], kDropping);
  for (const Surface& surface : step.around.all) {
    if (surface.yields) step.bonds.push({index, surface.member});
    if (!surface.yields && (surface.spin != 0 || dot(surface.path.way, surface.path.way) > 0)) ball.flags |= kRestless;
    fastest = max(fastest, length_of(surface.path.way));
    any_box |= surface.yields;
    sheltered &= surface.spin == 0;
  }
  step.around.face(ball.path.start, ball.radius, 0, (fast ? 0 : speed + fastest) + ball.radius / 4.0 + kTouch);
  if (sheltered) {
    ball.flags |= kSheltered;
    ball.shelter = step.shelters.size();
    ball.shelter_size = step.around.all.size();
  }
  for (const Surface& surface : step.around.all) {
    if (sheltered) append(step.shelters, surface);
    if (surface.member != kNone && surface.blocks && surface.gap <= kTouch + 1)
      step.members[surface.member].touched[0] |= bit(opposite(side_against(surface.normal)));
  }
  // Alone among walls, it needs only the sweep.
  if (ball.inverse_mass == 0 || (!any_box && !has(ball, kSolved) && !step.tags[index].solved)) return;
  const Vec2 pull = pull_of(world, ball.entity);
  for (const Surface* const surface : step.around.facing) {
    const Member* const other = surface->member == kNone ? nullptr : &step.members[surface->member];
    const bool soft =
        surface->yields && !is_unpushable(world.state.bodies[surface->entity], axis_of(side_against(surface->normal)));
    const Vec2 own = vector_of(step.solver.motions[index].velocity);
    const Vec2 relative = own - (soft || surface->spin != 0 ? surface->path.way + surface->turning : own * 0);
    const bool resting =
        has(ball, kWasJammed) || surface->gap < -kTouch || (has(ball, kWasPressed) && surface->gap <= kFlush);
    const double bounce = max(ball.bounce, other == nullptr ? 0 : other->bounce);
    const bool bounces = is_impact(own - surface->path.way, surface->normal, __builtin_inf(), bounce, pull);
    if (!resting && (bounces || (surface->gap > kFlush && is_impact(relative, surface->normal, ball.radius, 0, pull))))
      continue;
    Prop prop{contact_with(*surface), surface->member, 0, surface->turning};
    const Vec2 tangent = tangent_of(surface->normal);
    if (other == nullptr) prop.turning = tangent * dot(from_speed(prop.contact.velocity), tangent);
    add_constraint(world, index, surface->normal, surface->gap, prop, soft);
  }
}

// A box that is pushed toward its ground, a wall or a tile stays where it is, until its own rules move it.
void hold_box(World& world, uint32_t index) {
  BallStep& step = world.balls;
  const uint32_t entity = step.members[index].entity;
  const Side down = ground_side(world, entity);
  const Vec2 ride = ride_of(world, entity);
  for (Side side = 0; side < 4; ++side) {
    const Body& body = world.state.bodies[entity];
    if ((body.touching & bit(side)) == 0 && !has(step.members[index], kFresh)) continue;
    for (const Touch& touch : gather_touches(world, entity, side)) {
      const Body* const other = touch.other == kNone ? nullptr : &world.state.bodies[touch.other];
      if (other != nullptr && side != down && !is_immovable(*other) && !is_unpushable(*other, axis_of(side))) continue;
      const uint32_t wall = other != nullptr && has(*other, kInfinite) ? enlist(world, touch.other) : kNone;
      Member& box = step.members[index];
      box.held |= bit(side);
      if (side == down) {
        box.carry = ride;
        box.velocity = box.velocity + ride;
        box.path.way = box.path.way + ride;
      }
      const Vec2 moving = side == down && wall == kNone ? ride : Vec2{};
      add_constraint(world, index, -way_toward(side), 0, {touch.contact, wall, 0, moving}, false);
      break;
    }
  }
}

void recall_impulses(World& world) {
  BallStep& step = world.balls;
  Array<Impulse>& impulses = world.state.balls.against_surfaces;
  Impulse* first = impulses.end();
  uint32_t id = UINT32_MAX;
  for (uint32_t i = step.ball_constraints; i < step.solver.constraints.size(); ++i) {
    Constraint& constraint = step.solver.constraints[i];
    const uint32_t before = std::exchange(id, step.members[constraint.a].id);
    // Those of balls come in order.
    if (id < before || constraint.a >= step.ball_count) first = first_of(impulses, id);
    while (first != impulses.end() && first->id < id) ++first;
    for (Impulse* old = first; old != impulses.end() && old->id == id; ++old) {
      if (old->other != prop_of(step, i).key) continue;
      constraint.impulse = std::exchange(old->normal, 0);
      constraint.friction = std::exchange(old->friction, 0);
      break;
    }
  }
}

void run_solver(World& world) {
  BallStep& step = world.balls;
  Solver& solver = step.solver;
  solver.rims.clear();
  for (uint32_t i = 0; step.any_grip && i < step.members.size(); ++i) {
    const Member& member = step.members[i];
    solver.rims.push({static_cast<float>(member.rim), 0, has(member, kRound) ? 2.0F : 0, member.grip});
  }
  for (uint32_t i = step.soft_constraints; i < solver.constraints.size(); ++i) {
    const Prop& prop = prop_of(step, i);
    const Member* const wall = prop.member == kNone ? nullptr : &step.members[prop.member];
    solver.constraints[i].b = add_kinematic(solver, wall == nullptr ? prop.turning : wall->path.way + prop.turning,
                                            wall == nullptr ? 0 : wall->grip);
  }
  add_links(world);
  solver.solve(step.soft_constraints, kSubsteps[clamp(step.effort, solver.links.empty() ? 0U : 1U, kMostEffort)]);
}

void report_hits(World& world) {
  BallStep& step = world.balls;
  for (uint32_t i = 0; i < step.solver.constraints.size(); ++i) {
    const Constraint& constraint = step.solver.constraints[i];
    if (constraint.gap <= kFlush || final_gap(step.solver, constraint) > kFlush) continue;
    Surface surface{};
    Vec2 turning{};
    if (i < step.ball_constraints) {
      const Member& ball = step.members[surface.member = constraint.b];
      surface.normal = -vector_of(constraint.normal);
      surface.contact = contact_with(surface);
      surface.contact.other_id = ball.id;
      surface.contact.other_hitbox_id = world.state.hitboxes[ball.hitbox].id;
      store(surface.contact.velocity, load<uint64_t>(world.state.bodies[ball.entity].velocity));
    } else {
      surface.contact = prop_of(step, i).contact;
      surface.member = prop_of(step, i).member;
      turning = prop_of(step, i).turning;
    }
    const Vec2 theirs = surface.member == kNone ? Vec2{} : step.members[surface.member].path.way;
    report_hit(world, constraint.a, surface.member, surface.contact, step.members[constraint.a].path.way,
               theirs + turning);
  }
}

void keep_impulses(World& world) {
  BallStep& step = world.balls;
  BallState& state = world.state.balls;
  const Array<Constraint>& constraints = step.solver.constraints;
  Member* const members = step.members.data();
  keep_pair_impulses(world);
  Array<Impulse>& fresh = step.new_impulses;
  fresh.clear();
  uint32_t ordered = 0;
  for (uint32_t i = step.ball_constraints; i < constraints.size(); ++i) {
    const Constraint& constraint = constraints[i];
    Member& own = members[constraint.a];
    if (constraint.impulse <= 0 || has(world.state.bodies[own.entity], kCrushed | kAsleep)) continue;
    if (ordered == fresh.size() && (ordered == 0 || fresh.back().id <= own.id)) ++ordered;
    fresh.push({own.id, prop_of(step, i).key, constraint.impulse, constraint.friction});
    if (i >= step.soft_constraints) continue;
    own.flags |= kPressed;
    members[constraint.b].flags |= kPressed;
  }
  renew(world, state.against_surfaces, fresh, ordered);
  keep_links(world);
}

}  // namespace

const Prop& prop_of(const BallStep& step, uint32_t constraint) {
  const bool soft = constraint < step.soft_constraints;
  return step.props[soft ? 0 : 1][constraint - (soft ? step.ball_constraints : step.soft_constraints)];
}

double final_gap(const Solver& solver, const Constraint& constraint) {
  const Vec2 moved = vector_of(solver.motions[constraint.b].shift) - vector_of(solver.motions[constraint.a].shift);
  return constraint.gap + dot(moved, vector_of(constraint.normal));
}

uint32_t add_kinematic(Solver& solver, Vec2 velocity, float grip) {
  solver.motions.push(moving_at(velocity));
  solver.loads.push({});
  if (!solver.rims.empty()) solver.rims.push({0, 0, 0, grip});
  return solver.motions.size() - 1;
}

void solve_contacts(World& world) {
  BallStep& step = world.balls;
  Solver& solver = step.solver;
  step.rigid.clear();
  step.shelters.clear();
  for (Array<Prop>& props : step.props) props.clear();
  add_bodies(world, 0);
  constrain_pairs(world);
  for (const uint32_t ball : step.near_surfaces) constrain_ball(world, ball);
  step.skips_balls = true;
  for (uint32_t i = step.ball_count; i < step.members.size(); ++i) {
    if (step.members[i].inverse_mass > 0 && !has(step.members[i], kRound)) hold_box(world, i);
  }
  step.skips_balls = false;
  step.soft_constraints = solver.constraints.size();
  for (const Constraint& constraint : step.rigid) solver.constraints.push(constraint);
  recall_impulses(world);

  const bool any_press = step.any_wall_moves;
  if (any_press) step.rigid.assign(solver.constraints);
  add_bodies(world, step.ball_count);
  run_solver(world);
  for (uint32_t attempt = 1; any_press && attempt <= kPressAttempts && slow_presses(world, attempt == kPressAttempts);
       ++attempt) {
    solver.constraints.assign(step.rigid);
    add_bodies(world, 0);
    run_solver(world);
  }
  if ((step.heard & bit(kHitEvent)) != 0) report_hits(world);
  keep_impulses(world);

  take_solution(world);
  for (uint32_t i = step.ball_count; i < step.members.size(); ++i) {
    if (has(step.members[i], kStray) && !has(step.members[i], kRound)) alert_balls_near(world, i, 0);
  }
}

}  // namespace carom::world::balls
