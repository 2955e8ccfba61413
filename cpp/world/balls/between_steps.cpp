#include "core/sort.h"
#include "world/balls/parts.h"

// Balls by the geometry as it is: what they touch, moving one at once, and freeing one that was put into something.
namespace carom::world::balls {
namespace {

constexpr double kFarthestRescue = 64 * kPixel;
constexpr uint32_t kMostSlides = 256;
// Of the balls and boxes that it was put into, it parts from so many. The solver sees to the rest.
constexpr uint32_t kMostPartings = 4;

// Inside a step, the balls' own lists are set aside for as long as this lives.
class AsItIs {
 public:
  explicit AsItIs(World& world) : step_(world.balls), was_(std::exchange(step_.under_way, false)) { trade(); }
  AsItIs(const AsItIs&) = delete;
  AsItIs& operator=(const AsItIs&) = delete;
  ~AsItIs() {
    trade();
    step_.under_way = was_;
  }

 private:
  void trade() {
    std::swap(step_.around, step_.spare_around);
    step_.found.swap(step_.spare_found);
  }

  BallStep& step_;
  bool was_;
};

double radius_of(const World& world, uint32_t hitbox) { return 0.5 * world.box_of(hitbox).size(kX); }

const Surroundings& look_from(World& world, uint32_t hitbox, Vec2 centre, Vec2 way, double reach) {
  const double radius = radius_of(world, hitbox);
  look_around(world, hitbox, area_along(centre, centre + way, radius + reach), Seeking::kBalls);
  world.balls.around.face(centre, radius, 0, reach);
  return world.balls.around;
}

Touch touch_of(const Contact& contact, uint32_t other, const Surface& surface) {
  // Of several, the ground is the one that is most nearly level.
  const auto length = static_cast<int32_t>(kPixel * max(abs(surface.normal.x), abs(surface.normal.y)));
  return {contact, other, length, surface.friction, surface.open != kNoSide};
}

// The circle of a ball. For any other entity, those of the balls that its bounds touch, in order of id.
const Array<uint32_t>& balls_at(World& world, uint32_t entity, Array<uint32_t>& balls) {
  balls.clear();
  Rect area{{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};
  uint32_t groups = 0;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    if (blockers_of(world, hitbox) != 0) area = hull(area, world.box_of(hitbox));
    groups |= blockers_of(world, hitbox);
  }
  if (has(world.state.bodies[entity], kBall)) {
    balls.push(circle_of(world, entity));
  } else if (groups != 0) {
    for (const uint32_t other :
         hitboxes_near(world, grown(area, static_cast<int32_t>(kTouch)), groups, Seeking::kBalls)) {
      if (has(world.state.bodies[world.state.hitboxes[other].owner], kBall)) balls.push(other);
    }
  }
  return balls;
}

// Returns bit(side) of all, and appends those of one side.
uint32_t find_touches(World& world, uint32_t entity, Side side, Array<Touch>* touches) {
  if (world.state.turns.empty()) return 0;
  const AsItIs scope(world);
  const bool round = has(world.state.bodies[entity], kBall);
  const Array<uint32_t>& balls = balls_at(world, entity, world.balls.touched);
  uint32_t sides = 0;
  for (uint32_t i = 0; i < balls.size(); ++i) {
    const uint32_t ball = world.state.hitboxes[balls[i]].owner;
    for (const Surface* const surface :
         look_from(world, balls[i], centre_of(world.box_of(balls[i])), {}, kTouch).facing) {
      if ((!round && surface->entity != entity) || is_leaving(world, ball, *surface)) continue;
      const Contact contact = round ? contact_with(*surface) : seen_from_other(world, contact_with(*surface), balls[i]);
      sides |= bit(contact.side);
      if (contact.side == side) touches->push(touch_of(contact, round ? surface->entity : ball, *surface));
    }
  }
  return sides;
}

void shift(World& world, uint32_t entity, Vec2 move) {
  const Point whole = rounded(move);
  if (whole == Point{}) return;
  Body& body = world.state.bodies[entity];
  mark_dirty(world, entity);
  for (Axis axis = 0; axis < 2; ++axis) {
    body.position[axis] += move_within_world(world, entity, axis, whole[axis]);
    body.remainder[axis] = 0;
  }
  place_boxes(world, entity);
  mark_dirty(world, entity);
}

// Slides along all that it meets, or only along walls. Returns how far it got.
Vec2 slide_ball(World& world, uint32_t hitbox, Vec2 way, bool only_walls, Array<Contact>* met) {
  const Vec2 start = centre_of(world.box_of(hitbox));
  const double radius = radius_of(world, hitbox);
  Vec2 centre = start;
  uint32_t reported = 0;
  for (uint32_t slides = 0; slides < kMostSlides && dot(way, way) > 1.0 / 16;) {
    const double share = min(max(64.0 * kPixel, radius) / length_of(way), 1.0);
    Limit limits[Surroundings::kMostFacing];
    uint32_t count = 0;
    for (const Surface* const surface : look_from(world, hitbox, centre, {}, kFlush).facing) {
      if (only_walls && surface->yields) continue;
      limits[count++] = {surface->normal, 0};
      const uint32_t side = bit(side_against(surface->normal));
      if (met == nullptr || dot(way, surface->normal) > -1.0 / 16 || (reported & side) != 0) continue;
      met->push(contact_with(*surface));
      reported |= side;
    }
    if (!keep_within(limits, count, way)) break;
    look_from(world, hitbox, centre, way * share, kFlush);
    double time = share;
    for (Surface& surface : world.balls.around.all) {
      if ((only_walls && surface.yields) || (!surface.blocks && surface.gap <= kFlush)) continue;
      time = min(time, surface.time_of_impact({centre, way}, radius, 0, time,
                                              surface.gap > kFlush ? 0 : min(surface.gap, 0.0) - kFlush));
    }
    slides += time < share ? 1 : 0;
    centre = centre + way * time;
    way = way * (1 - time);
  }
  return centre - start;
}

// The sweep itself moves a ball out of the way of what turns, or cannot be stopped.
bool is_fixed_wall(const World& world, const Body& ball, uint32_t entity) {
  const Body& body = world.state.bodies[entity];
  return has(body, kInfinite) && !has(body, kUnstoppable) && !spins(world, entity) && !ignores(world, ball, body);
}

bool is_enclosed(World& world, uint32_t hitbox, Vec2 centre) {
  const Body& ball = world.state.bodies[world.state.hitboxes[hitbox].owner];
  const Rect area = area_along(centre, centre, 1);
  bool inside = false;
  Point corners[5];
  world.tiles.for_each_shape(area, blockers_of(world, hitbox), kSolidCells, [&](const TileShape& shape) {
    inside |= shape.type->one_way == kNoSide && encloses(outline_of(shape, corners), centre);
  });
  for (const uint32_t other : hitboxes_near(world, area, blockers_of(world, hitbox), Seeking::kNoBalls)) {
    const Hitbox& theirs = world.state.hitboxes[other];
    inside |= theirs.one_way == kNoSide && is_fixed_wall(world, ball, theirs.owner) &&
              encloses(outline_of(world, other, corners), centre);
  }
  return inside;
}

// Nudges a centre out of the walls that its ball overlaps. False if it finds no room.
bool find_room(World& world, uint32_t hitbox, Vec2& centre) {
  const Body& ball = world.state.bodies[world.state.hitboxes[hitbox].owner];
  for (uint32_t attempt = 0; attempt < 6 && !is_enclosed(world, hitbox, centre); ++attempt) {
    Limit limits[Surroundings::kMostFacing];
    uint32_t count = 0;
    double deepest = 0;
    for (const Surface* const surface : look_from(world, hitbox, centre, {}, radius_of(world, hitbox)).facing) {
      if (surface->entity != kNone && !is_fixed_wall(world, ball, surface->entity)) continue;
      limits[count++] = {surface->normal, -surface->gap};
      deepest = max(deepest, -surface->gap);
    }
    if (deepest <= (attempt == 0 ? kDeepest : kFlush)) return true;
    Vec2 move{};
    if (!keep_within(limits, count, move)) return false;
    centre = centre + move * min(radius_of(world, hitbox) / length_of(move), 1.0);
  }
  return false;
}

// The shortest way out where that is plain, and otherwise the nearest room that lies up, left, right or down.
void leave_walls(World& world, uint32_t entity, uint32_t hitbox) {
  const Vec2 start = centre_of(world.box_of(hitbox));
  const double radius = radius_of(world, hitbox);
  const double farthest = kFarthestRescue + 2 * radius;
  Body& body = world.state.bodies[entity];
  for (double distance = 0; distance <= farthest; distance += max(radius / 2, farthest / 64)) {
    for (const Side side : {kUp, kLeft, kRight, kDown}) {
      Vec2 centre = start + way_toward(side) * distance;
      if ((distance == 0 && side != kUp) || max(abs(centre.x), abs(centre.y)) > kWorldEdge ||
          !find_room(world, hitbox, centre))
        continue;
      if (centre.x == start.x && centre.y == start.y) return;
      crush(body, true, axis_of(side_against(centre - start)));
      shift(world, entity, centre - start);
      return;
    }
  }
  crush(body, true, kY);
  body.flags |= kStuck | kDirty;
  world.derived.any_stuck = true;
}

// Parts it from the ball or box that it is deepest in, by their masses. False if there is none.
bool part_from_deepest(World& world, uint32_t entity, uint32_t hitbox) {
  Body& body = world.state.bodies[entity];
  const Surroundings& around = look_from(world, hitbox, centre_of(world.box_of(hitbox)), {}, 0);
  Surface deepest{};
  for (const Surface* const surface : around.facing) {
    if (surface->yields && surface->gap < deepest.gap) deepest = *surface;
  }
  // What is pressed in a pile overlaps a little as it is.
  if (deepest.gap > -(body.touching != 0 ? radius_of(world, hitbox) / 2 : kDeepest)) return false;
  Body& other = world.state.bodies[deepest.entity];
  // Of two on one spot, the newer goes up.
  const bool older_on_spot = deepest.gap == -deepest.radius - radius_of(world, hitbox) && deepest.entity > entity;
  const Vec2 normal = older_on_spot ? -deepest.normal : deepest.normal;
  const Axis axis = axis_of(side_against(normal));
  crush(body, true, axis);
  crush(other, true, axis);
  other.flags |= kDirty;
  // A box stays where it is, as its own rules are exact.
  double left = -deepest.gap;
  if (deepest.form == Form::kBall) {
    const double share = finite_mass(other) / (finite_mass(other) + finite_mass(body));
    const Vec2 own = slide_ball(world, hitbox, normal * (left * share), true, nullptr);
    shift(world, entity, own);
    left -= dot(own, normal);
    const Vec2 theirs = slide_ball(world, circle_of(world, deepest.entity), normal * -left, true, nullptr);
    shift(world, deepest.entity, theirs);
    left += dot(theirs, normal);
  }
  shift(world, entity, slide_ball(world, hitbox, normal * left, true, nullptr));
  return true;
}

}  // namespace

}  // namespace carom::world::balls

namespace carom::world {

uint32_t ball_touching(World& world, uint32_t entity) {
  const balls::BallStep& step = world.balls;
  if (step.settled && world.activity.stepping && world.activity.now == kInstants && step.sleeping_balls == 0) {
    const uint32_t member = balls::find_member(world, entity);
    return member == kNone ? 0 : step.members[member].touched[1];
  }
  return balls::find_touches(world, entity, kNoSide, nullptr);
}

void append_ball_touches(World& world, uint32_t entity, Side side, Array<Touch>& touches) {
  if (!world.balls.skips_balls || !world.balls.under_way) balls::find_touches(world, entity, side, &touches);
}

void separate_balls(World& world, uint32_t entity) {
  if (world.state.turns.empty() || (!has(world.state.bodies[entity], kBall) && balls::spins(world, entity))) return;
  world.balls.under_way = false;
  for (const uint32_t hitbox : balls::balls_at(world, entity, world.balls.marks)) {
    const uint32_t ball = world.state.hitboxes[hitbox].owner;
    balls::leave_walls(world, ball, hitbox);
    if (has(world.state.bodies[ball], kStuck)) continue;
    for (uint32_t i = 0; i < balls::kMostPartings && balls::part_from_deepest(world, ball, hitbox);) ++i;
  }
}

void move_ball_by(World& world, uint32_t entity, int32_t dx, int32_t dy) {
  world.balls.under_way = false;
  const Vec2 moved =
      balls::slide_ball(world, balls::circle_of(world, entity), to_vec2({dx, dy}), false, &world.contacts);
  balls::shift(world, entity, moved);
  follow_parents(world, entity);
}

}  // namespace carom::world
