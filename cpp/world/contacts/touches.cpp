#include "core/sort.h"
#include "world/stages.h"
#include "world/tiles/probe.h"

// What an entity touches, by the geometry as it is.
namespace carom::world {
namespace {

uint32_t touching_tiles(const World& world, uint32_t hitbox, bool probes) {
  const Rect& box = world.box_of(hitbox);
  const uint32_t groups = blockers_of(world, hitbox);
  uint32_t touching = probes ? probe_touching(world.tiles, groups, box) : 0;
  if (!world.tiles.has_shapes) {
    for (Side side = 0; side < 4 && !probes; ++side) {
      if (distance_to_block(world.tiles, groups, box, side, 0) == 0) touching |= bit(side);
    }
    return touching;
  }
  TileCast sweep = tile_cast(world, hitbox, box);
  sweep.probes = probes;
  const bool on_hill = sweep.is_on_hill(0);
  const Body& body = world.state.bodies[world.state.hitboxes[hitbox].owner];
  world.tiles.for_each_shape(grown(box, 1), groups, kSolidCells, [&](const TileShape& shape) {
    for (Side side = 0; side < 4; ++side) {
      if (touches_tile(sweep, body, shape, side, on_hill)) touching |= bit(side);
    }
  });
  return touching;
}

Touch tile_touch(const TileShape& shape, const Rect& box, Side side) {
  Touch touch{{side, 0, 0, shape.layer->id, shape.column, shape.row, shape.tile, {0, 0}, {0, 0}},
              kNone,
              shared(box, shape.box, 1 - axis_of(side)),
              shape.type->friction,
              shape.type->one_way != kNoSide};
  touch.contact.velocity[kX] = axis_of(side) == kY ? shape.type->surface_speed : 0;
  const bool on_line = axis_of(side) == kY ? side != shape.face() : gap(box, shape.box, side) != 0;
  if (shape.is_slope() && on_line) {
    touch.contact.normal[kX] = shape.type->height[0] - shape.type->height[1];
    touch.contact.normal[kY] = sign_of(shape.face()) * shape.box.size(kX);
  } else {
    touch.contact.normal[axis_of(side)] = -sign_of(side);
  }
  return touch;
}

Touch plain_touch(Side side, uint32_t other, int32_t length) {
  Touch touch{{side, 0, 0, 0, 0, 0, 0, {0, 0}, {0, 0}}, other, length, -1, false};
  touch.contact.normal[axis_of(side)] = -sign_of(side);
  return touch;
}

}  // namespace

bool touches_tile(const TileCast& sweep, const Body& body, const TileShape& shape, Side side, bool on_hill) {
  const bool leaving = shape.type->one_way != kNoSide && sign_of(side) * body.velocity[axis_of(side)] < 0;
  return !leaving && sweep.obstacle(shape, side, 0, on_hill).distance == 0;
}

uint32_t find_touching(World& world, uint32_t entity, bool tends_sleepers) {
  Body& body = world.state.bodies[entity];
  BroadPhase& index = world.index;
  Array<uint32_t>& leaning = world.scratch.leaning;
  uint32_t touching = ball_touching(world, entity);
  if (has(body, kBall)) return touching;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox);
    if (groups == 0) continue;
    const Rect box = index.boxes[hitbox];
    touching |= lane_bits(I32x4(box.lanes() == kWorld.lanes()));
    if ((groups & world.tiles.groups_in_use) != 0) touching |= touching_tiles(world, hitbox, has(body, kProbes));
    index.search_around(hitbox, box, groups & world.index.groups_in_use, world.scratch.found);
    const uint32_t leaned = leaning.size();
    for (const uint32_t other : world.scratch.found) {
      const Side side = flush_side(box, index.boxes[other]);
      const uint32_t owner = world.state.hitboxes[other].owner;
      const Body& beside = world.state.bodies[owner];
      if (side == kNoSide) continue;
      const bool plain = (body.flags & beside.flags & (kSimple | kIgnoring)) == kSimple;
      if (!plain && !touches(world, hitbox, other, side)) continue;
      touching |= bit(side);
      if (tends_sleepers && has(beside, kAsleep)) tend_sleeper(world, entity, owner, opposite(side));
    }
    // Who is woken first decides who is noted as beside a sleeper.
    if (leaning.size() > leaned + 1) sort(leaning.begin() + leaned, leaning.end());
  }
  return touching;
}

const Array<Touch>& gather_touches(World& world, uint32_t entity, Side side) {
  Array<Touch>& found = world.scratch.touches;
  const Body& body = world.state.bodies[entity];
  found.clear();
  append_ball_touches(world, entity, side, found);
  if (has(body, kBall)) return found;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect& box = world.box_of(hitbox);
    const uint32_t groups = blockers_of(world, hitbox);
    if (groups != 0 && box[side] == kWorld[side]) found.push(plain_touch(side, kNone, box.size(1 - axis_of(side))));
    const TileCast sweep = tile_cast(world, hitbox, box);
    const bool on_hill = sweep.is_on_hill(0);
    world.tiles.for_each_shape(sweep.area_ahead(side, 0), groups, kSolidCells, [&](const TileShape& shape) {
      if (touches_tile(sweep, body, shape, side, on_hill)) found.push(tile_touch(shape, box, side));
    });
    for (const uint32_t other : sorted_around(world, hitbox, box, groups)) {
      if (flush_side(box, world.box_of(other)) != side || !touches(world, hitbox, other, side)) continue;
      const Hitbox& theirs = world.state.hitboxes[other];
      const Body& beside = world.state.bodies[theirs.owner];
      Touch& touch = found.push(plain_touch(side, theirs.owner, shared(box, world.box_of(other), 1 - axis_of(side))));
      touch.one_way = theirs.one_way != kNoSide;
      touch.contact.other_id = beside.id;
      touch.contact.other_hitbox_id = theirs.id;
      touch.contact.velocity[kX] = beside.velocity[kX];
      touch.contact.velocity[kY] = beside.velocity[kY];
    }
  }
  return found;
}

const Touch* widest_touch(const Array<Touch>& touches) {
  // A tie goes to the faster surface and then the rougher, since the first in order is not the same in a mirror.
  const auto beats = [](const Touch& a, const Touch& b) {
    const int32_t faster = abs(a.contact.velocity[kX]) - abs(b.contact.velocity[kX]);
    return a.length != b.length ? a.length > b.length : faster != 0 ? faster > 0 : a.friction > b.friction;
  };
  const Touch* widest = nullptr;
  for (const Touch& touch : touches) {
    if (widest == nullptr || beats(touch, *widest)) widest = &touch;
  }
  return widest;
}

}  // namespace carom::world
