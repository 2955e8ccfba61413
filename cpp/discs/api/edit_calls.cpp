// The calls of DiscScene that add, change and remove.

#include "discs/api/api.h"

namespace carom {

using namespace discs;

namespace {

Status refuse_id() { return Status::refused("an id names no such thing in this world"); }

template <class Record, class Id>
uint32_t slot_of(const Array<Record>& records, Id id) {
  return is_tombstone(static_cast<uint32_t>(id)) ? kNotFound : find_by_id(records, static_cast<uint32_t>(id));
}

uint32_t slot_of(const State& state, WallId id, WallKind kind) {
  const uint32_t slot = slot_of(state.geometry.walls, id);
  return slot != kNotFound && state.geometry.walls[slot].kind == kind ? slot : kNotFound;
}

bool has_nan_in(const DiscOptions& disc) {
  return has_nan({disc.position.x, disc.position.y, disc.velocity.x, disc.velocity.y, disc.gravity.x, disc.gravity.y,
                  disc.damping, disc.radius, disc.inv_mass, disc.b_coef});
}

Disc record_for(const DiscOptions& disc, uint32_t id) {
  return {to_vec2(disc.velocity),
          to_vec2(disc.gravity),
          disc.damping,
          disc.radius,
          disc.inv_mass,
          disc.b_coef,
          disc.filter,
          disc.color,
          id};
}

// Tombstones count until they are dropped.
template <class Record>
Status make_room(Simulation& simulation, const Array<Record>& records, uint32_t most) {
  if (records.size() >= most) simulation.compact(true);
  return check_room(simulation.state(), records.size(), 1, most);
}

Result<WallId> add_wall(Simulation& simulation, Wall wall, const Surface& surface) {
  if (has_nan({wall.offset, wall.curve_f, surface.b_coef})) return refuse_nan();
  if (const Status status = make_room(simulation, simulation.state().geometry.walls, kMaxWalls); !status.ok())
    return status;
  wall.b_coef = surface.b_coef;
  wall.filter = surface.filter;
  return WallId{simulation.add_wall(wall).id};
}

Result<uint32_t> map_of(const State& state, WallId tiles) {
  if (slot_of(state, tiles, WallKind::kTiles) == kNotFound) return refuse_id();
  const uint32_t map = slot_of(state.geometry.maps, tiles);
  if (map != kNotFound) return map;
  return Status::refused("these tiles come from a snapshot of version 1, which holds no cells: add them again");
}

}  // namespace

Status discs::refuse_nan() { return Status::refused("a number is NaN"); }

Status discs::check_room(const State& state, uint32_t count, uint32_t more, uint32_t most) {
  if (count + more > most) return Status::refused("a list would pass its limit");
  return state.next_id + more > kMaxId ? Status::refused("the ids are used up") : Status();
}

Result<DiscId> DiscScene::add_disc(const DiscOptions& options) {
  if (has_nan_in(options)) return refuse_nan();
  if (const Status status = make_room(*simulation_, simulation_->state().discs, kMaxDiscs); !status.ok()) return status;
  return DiscId{simulation_->add_disc(to_vec2(options.position), record_for(options, 0)).id};
}

Result<WallId> DiscScene::add_vertex(const VertexOptions& options) {
  if (is_lost(to_vec2(options.position))) return refuse_nan();
  return add_wall(*simulation_, {.point = to_vec2(options.position), .kind = WallKind::kVertex}, options.surface);
}

Result<WallId> DiscScene::add_plane(const PlaneOptions& options) {
  const Vec2 normal = to_vec2(options.normal);
  if (is_lost(normal)) return refuse_nan();
  return add_wall(*simulation_, {.point = normal / length(normal), .offset = options.dist, .kind = WallKind::kPlane},
                  options.surface);
}

Result<WallId> DiscScene::add_segment(const SegmentOptions& options) {
  for (const WallId end : {options.v0, options.v1}) {
    if (slot_of(simulation_->state(), end, WallKind::kVertex) == kNotFound) return refuse_id();
  }
  const Wall wall = {.point = Vec2{options.curve, 0},
                     .offset = options.bias,
                     .curve_f = options.curve_f,
                     .color = options.color,
                     .kind = WallKind::kSegment,
                     .v0 = static_cast<uint32_t>(options.v0),
                     .v1 = static_cast<uint32_t>(options.v1),
                     .visible = options.visible ? 1U : 0U};
  return add_wall(*simulation_, wall, options.surface);
}

Result<WallId> DiscScene::add_tiles(const TilesOptions& options) {
  if (has_nan({options.surface.b_coef})) return refuse_nan();
  if (const char* const fault = fault_of(options.grid, options.sides)) return Status::refused(fault);
  if (!options.tiles.empty() && options.tiles.size() != options.grid.columns * options.grid.rows)
    return Status::refused("a map has the wrong number of tiles");
  const Array<Wall>& walls = simulation_->state().geometry.walls;
  Status status = make_room(*simulation_, walls, kMaxWalls);
  if (status.ok()) status = simulation_->add_tiles(options);
  if (!status.ok()) return status;
  return WallId{walls.back().id};
}

Result<JointId> DiscScene::add_joint(const JointOptions& options) {
  const State& state = simulation_->state();
  const uint32_t d0 = slot_of(state.discs, options.d0);
  const uint32_t d1 = slot_of(state.discs, options.d1);
  if (d0 == kNotFound || d1 == kNotFound) return refuse_id();
  if (has_nan({options.min_length, options.max_length, options.strength})) return refuse_nan();
  Joint joint = {options.min_length, options.max_length, options.strength,
                 state.discs[d0].id, state.discs[d1].id, options.color};
  if (options.keeps_distance) joint.min_length = joint.max_length = length(state.positions[d0] - state.positions[d1]);
  if (const Status status = make_room(*simulation_, state.geometry.joints, kMaxJoints); !status.ok()) return status;
  return JointId{simulation_->add_joint(joint).id};
}

Status DiscScene::remove(DiscId disc) { return remove_at(slot_of(simulation_->state().discs, disc)); }

Status DiscScene::remove_at(uint32_t slot) {
  const Array<Disc>& discs = simulation_->state().discs;
  if (slot >= discs.size() || is_tombstone(discs[slot].id)) return refuse_id();
  if (needs(DiscId{discs[slot].id})) return Status::refused("a match needs its ball and its players' discs");
  simulation_->remove_disc(slot);
  return {};
}

Status DiscScene::remove(WallId wall) {
  const uint32_t slot = slot_of(simulation_->state().geometry.walls, wall);
  if (slot == kNotFound) return refuse_id();
  simulation_->remove_wall(slot);
  return {};
}

Status DiscScene::remove(JointId joint) {
  const State& state = simulation_->state();
  const uint32_t slot = slot_of(state.geometry.joints, joint);
  if (slot == kNotFound) return refuse_id();
  // One whose disc was removed has no tombstone of its own.
  const Joint& record = state.geometry.joints[slot];
  if (is_tombstone(state.discs[record.index0].id | state.discs[record.index1].id)) return refuse_id();
  simulation_->remove_joint(slot);
  return {};
}

Result<DiscOptions> DiscScene::disc(DiscId disc) const {
  const uint32_t slot = slot_of(simulation_->state().discs, disc);
  if (slot == kNotFound) return refuse_id();
  const Disc& record = simulation_->disc(slot);
  return DiscOptions{to_point(simulation_->position(slot)),
                     to_point(record.velocity),
                     to_point(record.gravity),
                     record.damping,
                     record.radius,
                     record.inv_mass,
                     record.b_coef,
                     record.filter,
                     record.color};
}

Status DiscScene::set_disc(DiscId disc, const DiscOptions& options) {
  const uint32_t slot = slot_of(simulation_->state().discs, disc);
  if (slot == kNotFound) return refuse_id();
  if (has_nan_in(options)) return refuse_nan();
  const Disc old = std::exchange(simulation_->disc(slot), record_for(options, static_cast<uint32_t>(disc)));
  if (old.radius != options.radius || old.filter.group != options.filter.group ||
      old.filter.mask != options.filter.mask)
    simulation_->reshape(slot);
  if (any_lane(changed_bits(simulation_->position(slot), to_vec2(options.position)))) simulation_->note_moved(slot);
  simulation_->position(slot) = to_vec2(options.position);
  simulation_->wake(slot);
  return {};
}

Status DiscScene::set_surface(WallId wall, const Surface& surface) {
  const uint32_t slot = slot_of(simulation_->state().geometry.walls, wall);
  if (slot == kNotFound) return refuse_id();
  if (has_nan({surface.b_coef})) return refuse_nan();
  Wall& record = simulation_->edit_wall(slot);
  record.b_coef = surface.b_coef;
  record.filter = surface.filter;
  return {};
}

Status DiscScene::move_vertex(WallId vertex, Point to) {
  const uint32_t slot = slot_of(simulation_->state(), vertex, WallKind::kVertex);
  if (slot == kNotFound) return refuse_id();
  if (is_lost(to_vec2(to))) return refuse_nan();
  if (any_lane(changed_bits(simulation_->state().geometry.walls[slot].point, to_vec2(to))))
    simulation_->move_vertex(slot, to_vec2(to));
  return {};
}

Result<uint32_t> DiscScene::tile(WallId tiles, Cell cell) const {
  const StaticGeometry& geometry = simulation_->state().geometry;
  const Result<uint32_t> map = map_of(simulation_->state(), tiles);
  return map.ok() ? TileView(geometry, geometry.maps[map.value]).tile_at(cell) : map;
}

Status DiscScene::set_tile(WallId tiles, Cell cell, uint32_t tile) {
  const StaticGeometry& geometry = simulation_->state().geometry;
  const Result<uint32_t> map = map_of(simulation_->state(), tiles);
  if (!map.ok()) return map.status;
  if (!TileView(geometry, geometry.maps[map.value]).has(cell)) return Status::refused("the cell is outside the map");
  return simulation_->set_tile(map.value, cell, tile);
}

Result<std::span<const Point>> DiscScene::outline(WallId tiles) {
  if (slot_of(simulation_->state(), tiles, WallKind::kTiles) == kNotFound) return refuse_id();
  Array<Point>& points = workspace_->points;
  points.clear();
  simulation_->for_each_edge(static_cast<uint32_t>(tiles), [&](const TileEdge& edge) {
    for (const Vec2 end : {edge.from, edge.to}) points.push(to_point(end));
  });
  return std::span<const Point>(points.data(), points.size());
}

}  // namespace carom
