#include "core/sort.h"
#include "world/balls/parts.h"

// Finds what is near a ball, as surfaces.
namespace carom::world::balls {
namespace {

// Each search tries every stray. Once they are many, it is quicker to sort the balls anew, by their present paths.
void recall_strays(BallStep& step) {
  if (step.stray_balls < 16 || step.stray_balls * step.stray_balls < 2 * step.ball_count) return;
  for (uint32_t i = 0; i < step.ball_count; ++i) {
    Member& ball = step.members[i];
    if (!has(ball, kStray)) continue;
    const Rect path = area_along(ball.path.at(step.now), ball.path.at(1), 0);
    const Point middle = rounded(centre_of(path));
    const double length = length_of(high_corner(path) - low_corner(path));
    step.reaches[i] = {middle.x, middle.y,
                       static_cast<float>(ball.radius + margin_of(ball.radius) + min(length / 2, 1e7))};
    ball.flags &= ~kStray;
  }
  uint32_t kept = 0;
  for (const uint32_t stray : step.strays) {
    if (stray >= step.ball_count) step.strays[kept++] = stray;
  }
  step.strays.resize_for_overwrite(kept);
  step.stray_balls = 0;
  step.ball_grid.build(step.reaches);
}

// Balls that are awake are not where the world has them, and what moves is in the grid of obstacles.
void search_in_step(World& world, const Rect& area, uint32_t groups, Seeking seeking) {
  BallStep& step = world.balls;
  Array<uint32_t>& found = step.found;
  if (seeking == Seeking::kBalls) {
    recall_strays(step);
    step.ball_grid.search(area, found, kLeeway);
  }
  uint32_t kept = 0;
  for (const uint32_t ball : found) {
    if (meets(bounds_ahead(world, step.members[ball], 0, step.now), area)) found[kept++] = step.members[ball].hitbox;
  }
  found.resize_for_overwrite(kept);
  if (!step.obstacles.empty()) step.obstacle_grid.search(area, found);
  for (uint32_t i = kept; i < found.size(); ++i) {
    const Obstacle& obstacle = step.obstacles[found[i]];
    if (meets(obstacle.bounds, area)) found[kept++] = obstacle.hitbox;
  }
  found.resize_for_overwrite(kept);
  for (const Obstacle& giant : step.giants) {
    if (meets(giant.bounds, area)) found.push(giant.hitbox);
  }
  for (uint32_t i = 0; seeking == Seeking::kBalls && i < step.strays.size(); ++i) {
    const Member& ball = step.members[step.strays[i]];
    if (meets(bounds_ahead(world, ball, 0, step.now), area)) found.push(ball.hitbox);
  }
  for (const uint32_t stray : step.stray_boxes) {
    const Member& member = step.members[stray];
    for (const uint32_t hitbox : HitboxesOf(world, member.entity)) {
      if ((blockers_of(world, hitbox) & step.groups) != 0 && meets(bounds_ahead(world, member, hitbox, 0), area))
        found.push(hitbox);
    }
  }
  if (step.lists_all) return;
  const bool any_balls = seeking != Seeking::kNoBalls && step.sleeping_balls > 0;
  for (const uint32_t hitbox :
       world.hitboxes_meeting(grown(area, kBoxLeeway), any_balls ? with_balls(groups) : groups)) {
    if ((world.state.bodies[world.state.hitboxes[hitbox].owner].flags & (kBall | kAsleep)) != kBall) found.push(hitbox);
  }
}

constexpr Surface kStillSurface = [] {
  Surface surface{};
  surface.open = kNoSide;
  surface.entity = surface.member = kNone;
  surface.friction = -1;
  return surface;
}();

// Replaces the last surface by one like it for each edge.
void split_into_edges(Array<Surface>& all, const Outline& outline, const Rect& area) {
  all.back().radius = outline.radius;
  for (uint32_t i = 0; (i = outline.next_edge(area, i)) < outline.edges; ++i) {
    const Edge edge = outline.edge(i);
    if (edge.one_sided && edge.from == edge.to) continue;
    all.reserve(all.size() + 1);
    Surface& surface = all.back();
    append(all, surface);
    surface.from = edge.from;
    surface.to = edge.to;
    surface.form = edge.one_sided ? Form::kOneSided : Form::kEdge;
  }
  all.resize_for_overwrite(all.size() - 1);
}

void set_rect(Surface& surface, const Rect& box) {
  surface.from = load<Point>(box.edge + kLeft);
  surface.to = load<Point>(box.edge + kRight);
}

void add_tiles(World& world, const Body& ball, uint32_t groups, const Rect& area) {
  Array<Surface>& all = world.balls.around.all;
  for (Side side = 0; side < 4 && !contains(grown(kWorld, -1), area); ++side) {
    if (sign_of(side) * area[side] < kWorldEdge) continue;
    Rect beyond = grown(kWorld, kMaxShapeReach);
    beyond[opposite(side)] = kWorld[side];
    set_rect(append(all, kStillSurface), beyond);
  }
  world.tiles.for_each_shape(area, groups, kSolidCells, [&](const TileShape& shape) {
    if (!meets(shape.box, area) || (shape.type->one_way != kNoSide && has(ball, kDropping))) return;
    Surface& surface = append(all, kStillSurface);
    surface.open = shape.type->one_way;
    surface.friction = shape.type->friction;
    surface.contact.layer_id = shape.layer->id;
    surface.contact.column = shape.column;
    surface.contact.row = shape.row;
    surface.contact.tile = shape.tile;
    surface.contact.velocity[kX] = shape.type->surface_speed;
    Point corners[5];
    if (shape.outline == nullptr && !shape.is_slope()) {
      set_rect(surface, shape.box);
    } else {
      split_into_edges(all, outline_of(shape, corners), area);
    }
  });
}

// All spins between a hitbox and its root make one, about some point.
void find_spin(const World& world, uint32_t hitbox, Surface& surface) {
  const Vec2 origin = to_vec2(position_in(world.state.bodies[surface.entity]));
  const Vec2 there = turning_velocity(world, hitbox, origin);
  surface.spin = turning_velocity(world, hitbox, origin + Vec2{1, 0}).y - there.y;
  if (abs(surface.spin) < 1e-9) surface.spin = 0;
  if (surface.spin != 0) surface.pivot = origin + tangent_of(there) * (1 / surface.spin);
}

void add_hitbox(World& world, const Body& ball, uint32_t hitbox, const Rect& area, double from, double to) {
  BallStep& step = world.balls;
  const Hitbox& theirs = world.state.hitboxes[hitbox];
  const Body& body = world.state.bodies[theirs.owner];
  if (&body == &ball || ignores(world, ball, body)) return;
  uint32_t index = 0;
  if (theirs.one_way != kNoSide && find_exemption(world.state, {ball.id, body.id, 1}, index)) return;
  Surface& surface = append(step.around.all, kStillSurface);
  if (theirs.one_way != kNoSide) surface.open = world.open_side(hitbox);
  surface.entity = theirs.owner;
  surface.yields = !is_immovable(body);
  surface.contact.other_id = holder_id(world, theirs);
  surface.contact.other_hitbox_id = theirs.id;
  store(surface.contact.velocity, load<Point>(body.velocity));
  const Rect& box = world.box_of(hitbox);
  if (step.under_way) {
    surface.member = enlist(world, theirs.owner);
    surface.path = step.members[surface.member].path;
  }
  if (has(body, kBall)) {
    if (!step.under_way) surface.path.start = centre_of(box);
    surface.form = Form::kBall;
    surface.radius = box.size(kX) / 2;
  } else if (theirs.kind == ShapeKind::kBox) {
    set_rect(surface, box);
  } else {
    if (step.under_way && !step.settling) find_spin(world, hitbox, surface);
    // The area, as the outline sees it.
    const Vec2 low = low_corner(area);
    const Vec2 high = high_corner(area);
    const Vec2 shifts[2] = {surface.path.at(from), surface.path.at(to)};
    const double arm =
        length_of(centre_of(area) - shifts[0] - surface.pivot) + length_of(high - low) + length_of(surface.path.way);
    const double swing = surface.spin == 0 ? 0 : min(abs(surface.spin) * (1 - from), 2.0) * arm;
    const Rect seen = area_along(low - higher(shifts[0], shifts[1]), high - lower(shifts[0], shifts[1]), swing);
    Point corners[5];
    split_into_edges(step.around.all, outline_of(world, hitbox, corners), seen);
  }
}

}  // namespace

const Array<uint32_t>& hitboxes_near(World& world, const Rect& area, uint32_t groups, Seeking seeking) {
  Array<uint32_t>& found = world.balls.found;
  const Hitbox* const hitboxes = world.state.hitboxes.data();
  found.clear();
  if (world.balls.under_way) {
    search_in_step(world, area, groups, seeking);
  } else {
    found.assign(world.hitboxes_meeting(area, with_balls(groups)));
  }
  sort(found.begin(), found.end(), [hitboxes](uint32_t a, uint32_t b) { return hitboxes[a].id < hitboxes[b].id; });
  uint32_t kept = 0;
  for (const uint32_t hitbox : found) {
    const bool unwanted = seeking == Seeking::kNoBalls && has(world.state.bodies[hitboxes[hitbox].owner], kBall);
    const bool repeated = kept > 0 && found[kept - 1] == hitbox;
    if (!unwanted && !repeated && (groups & bit(hitboxes[hitbox].group)) != 0) found[kept++] = hitbox;
  }
  found.resize_for_overwrite(kept);
  return found;
}

void look_around(World& world, uint32_t hitbox, const Rect& area, Seeking seeking, double from, double to) {
  const Body& ball = world.state.bodies[world.state.hitboxes[hitbox].owner];
  const uint32_t groups = blockers_of(world, hitbox);
  Array<Surface>& all = world.balls.around.all;
  all.clear();
  add_tiles(world, ball, groups, area);
  const uint32_t tiles = all.size();
  for (const uint32_t other : hitboxes_near(world, area, groups, seeking))
    add_hitbox(world, ball, other, area, from, to);
  if (world.state.hitboxes[hitbox].one_way == kNoSide) return;
  for (uint32_t i = tiles; i < all.size(); ++i) all[i].open = opposite(world.open_side(hitbox));
}

const Surroundings& look_at_touches(World& world, uint32_t index, double time, Seeking seeking, double reach) {
  BallStep& step = world.balls;
  const Vec2 centre = step.members[index].path.at(time);
  const double radius = step.members[index].radius;
  if (const Member& ball = step.members[index]; has(ball, kSheltered)) {
    Surface* const first = &step.shelters[ball.shelter];
    step.around.face(first, first + ball.shelter_size, centre, radius, time, reach);
  } else {
    look_around(world, ball.hitbox, area_along(centre, centre, radius + reach), seeking, time, time);
    step.around.face(centre, radius, time, reach);
  }
  return step.around;
}

bool is_leaving(const World& world, uint32_t entity, const Surface& surface) {
  const Vec2 own = from_speed(world.state.bodies[entity].velocity);
  return surface.open != kNoSide &&
         dot(own, surface.normal) > max(dot(from_speed(surface.contact.velocity), surface.normal), 0.0) + 1;
}

Contact contact_with(const Surface& surface) {
  Contact contact;
  copy(contact, surface.contact);
  contact.side = side_against(surface.normal);
  store(contact.normal, rounded(surface.normal * (1 << 30)));
  // A belt runs only along its top and bottom.
  if (surface.entity == kNone && axis_of(contact.side) == kX) contact.velocity[kX] = 0;
  return contact;
}

Contact seen_from_other(const World& world, Contact contact, uint32_t hitbox) {
  const Hitbox& own = world.state.hitboxes[hitbox];
  const Body& ball = world.state.bodies[own.owner];
  contact.side = opposite(contact.side);
  contact.other_id = ball.id;
  contact.other_hitbox_id = own.id;
  for (Axis axis = 0; axis < 2; ++axis) {
    contact.normal[axis] = -contact.normal[axis];
    contact.velocity[axis] = ball.velocity[axis];
  }
  return contact;
}

}  // namespace carom::world::balls
