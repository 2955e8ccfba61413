#include "world/contacts/contacts.h"
#include "world/tiles/probe.h"

// What an entity touches, by the geometry as it is.
namespace carom::world {
namespace {

Touch plain_touch(Side side, uint32_t other, int32_t length) {
  Touch touch{{side, 0, 0, 0, 0, 0, 0, {0, 0}, {0, 0}}, other, length, -1, false};
  touch.contact.normal[axis_of(side)] = -sign_of(side);
  return touch;
}

Touch tile_touch(const TileShape& shape, const Rect& box, Side side) {
  Touch touch = plain_touch(side, kNone, shared(box, shape.box, 1 - axis_of(side)));
  touch.contact.layer_id = shape.layer->id;
  touch.contact.column = shape.column;
  touch.contact.row = shape.row;
  touch.contact.tile = shape.tile;
  touch.friction = shape.type->friction;
  touch.one_way = shape.type->one_way != kNoSide;
  touch.contact.velocity[kX] = axis_of(side) == kY ? shape.type->surface_speed : 0;
  const bool on_line = axis_of(side) == kY ? side != shape.face() : gap(box, shape.box, side) != 0;
  if (shape.is_slope() && (on_line || meets_surface(shape, box, side))) {
    touch.contact.normal[kX] = shape.type->height[0] - shape.type->height[1];
    touch.contact.normal[kY] = sign_of(shape.face()) * shape.box.size(kX);
  }
  return touch;
}

void take_normal(Touch& touch, const Obstacle& obstacle) {
  for (Axis axis = kX; axis <= kY; ++axis) touch.contact.normal[axis] = obstacle.normal[axis];
}

}  // namespace

uint32_t find_touching_tiles(const World& world, uint32_t hitbox, uint32_t kept) {
  const Rect& box = world.box_of(hitbox);
  const uint32_t groups = blockers_of(world, hitbox);
  if ((world.tiles.occupancy.kinds_in(grown(box, 1), groups) & (kSolidCells | kForeignCell)) == 0) return 0;
  const Body& body = world.state.bodies[world.broadphase.owners[hitbox]];
  TileCast cast = tile_cast(world, hitbox, box);
  cast.probes = has(body, kProbes);
  return cast.touching(sides_left(body) & ~kept) | (cast.probes ? probe_touching(world.tiles, groups, box) : 0);
}

uint32_t find_touching(World& world, uint32_t entity, uint32_t kept, Array<Flush>* flush) {
  Array<uint32_t>& neighbours = world.contact_scratch.neighbours;
  uint32_t touching = ball_touching(world, entity);
  const Body& body = world.state.bodies[entity];
  if (has(body, kBall)) return touching;
  // One that has grown into a wall and is stuck still touches it, and so is never moved out on its far side.
  if ((body.flags & (kGrown | kStuck)) == (kGrown | kStuck)) touching |= body.touching;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const uint32_t groups = blockers_of(world, hitbox);
    if (groups == 0) continue;
    const Rect& box = world.box_of(hitbox);
    touching |= lane_bits(I32x4(box.lanes() == kWorld.lanes())) | find_touching_tiles(world, hitbox, kept);
    for (const uint32_t other : blockers_in(world, hitbox, box, neighbours)) {
      const uint32_t sides = sides_touching(world, hitbox, other, kept);
      touching |= sides;
      if (sides != 0 && flush != nullptr) flush->push({hitbox, other, sides});
    }
  }
  return touching;
}

const Array<Touch>& gather_touches(World& world, uint32_t entity, Side side) {
  Array<Touch>& found = world.contact_scratch.touches;
  const Body& body = world.state.bodies[entity];
  // Between steps, setting a velocity ends no touch.
  const uint32_t kept = world.activity.now == 0 ? body.touching : 0;
  const uint32_t left = sides_left(body) & ~kept;
  found.clear();
  append_ball_touches(world, entity, side, found);
  if (has(body, kBall)) return found;
  for (const uint32_t hitbox : HitboxesOf(world, entity)) {
    const Rect& box = world.box_of(hitbox);
    const uint32_t groups = blockers_of(world, hitbox);
    if (groups == 0) continue;
    if (box[side] == kWorld[side]) found.push(plain_touch(side, kNone, box.size(1 - axis_of(side))));
    const TileCast cast = tile_cast(world, hitbox, box);
    const bool on_hill = cast.is_on_hill(0);
    cast.for_each_shape(cast.area_ahead(side, 0), kSolidCells, [&](const TileShape& shape) {
      if (!cast.touches(shape, side, left, on_hill)) return;
      Touch& touch = found.push(tile_touch(shape, box, side));
      if (shape.outline != nullptr || cast.own_shape != nullptr)
        take_normal(touch, cast.obstacle(shape, side, 0, on_hill));
    });
    for (const uint32_t other : sorted_blockers_in(world, hitbox, box, world.contact_scratch.neighbours)) {
      if ((sides_touching(world, hitbox, other, kept) & bit(side)) == 0) continue;
      const Hitbox& theirs = world.state.hitboxes[other];
      const Body& beside = world.state.bodies[theirs.owner];
      Touch& touch = found.push(plain_touch(side, theirs.owner, shared(box, world.box_of(other), 1 - axis_of(side))));
      if (!is_box(world, hitbox) || !is_box(world, other))
        take_normal(touch, shaped_obstacle(world, hitbox, box, other, side, 0));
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
