// Whatever is accepted here must be safe to step, so each record is held to what the calls of a world could make.
#include <cstddef>

#include "core/bytes.h"
#include "core/sort.h"
#include "world/save/recorded_world.h"
#include "world/state/hitbox_shapes.h"

namespace carom::world {
namespace {

constexpr double kEndless = __builtin_inf();
constexpr double kFastest = static_cast<double>(kMaxSpeed) / kSpeedUnit;

// False for NaN.
bool lies_in(double value, double low, double high) { return value >= low && value <= high; }
bool is_within(double value, double size) { return lies_in(value, -size, size); }

bool is_box_in(const Rect& outer, const Rect& box) {
  return contains(outer, box) && box[kLeft] < box[kRight] && box[kUp] < box[kDown];
}

// Whether a key comes after the one before it, which it then replaces. The first word is never 0.
class RisingKeys {
 public:
  bool admit(uint32_t a, uint32_t b, uint32_t c = 0, uint32_t d = 0) {
    const uint64_t high = uint64_t{a} << 32 | b;
    const uint64_t low = uint64_t{c} << 32 | d;
    const bool rises = a != 0 && (high > high_ || (high == high_ && low > low_));
    high_ = high;
    low_ = low;
    return rises;
  }

 private:
  uint64_t high_ = 0;
  uint64_t low_ = 0;
};

class StateReader {
 public:
  StateReader(ByteReader& in, World& world, Array<uint32_t>& ids, uint32_t format)
      : in_(in), world_(world), state_(world.state), tiles_(world.tiles), ids_(ids), is_format_1_(format == 1) {}

  void read(uint32_t group_count, uint32_t name_count) {
    group_count_ = min(group_count, kMaxGroups);
    name_count_ = name_count;
    state_.tick = in_.read<uint32_t>();
    state_.next_id = in_.read<uint32_t>();
    for (double& gravity : state_.gravity) {
      gravity = in_.read<double>();
      in_.require(is_within(gravity, kFastest), "its gravity is out of range");
    }
    state_.groups = read_record<Groups>(offsetof(Groups, overlaps));
    state_.traits.push({});
    for (uint32_t left = in_.read_count(kMaxEntities, sizeof(Body)); left > 0 && in_.ok(); --left) read_entity();
    if (!is_format_1_ && in_.ok()) read_turns_and_attachments();
    if (!is_format_1_ && in_.ok()) read_joints_and_impulses();
    if (in_.ok()) require(pose_and_check_all(world_));
    read_pairs();
    read_layers();
    check_ids();
  }

 private:
  [[nodiscard]] bool is_id(uint32_t id) const { return id != 0 && id < state_.next_id; }

  void require(Status status) { in_.require(status.ok(), status.reason()); }

  // Format 1 has only the first bytes of some records. Their other fields keep their defaults.
  template <class T>
  T read_record(size_t bytes_in_format_1) {
    T record{};
    in_.read_bytes(&record, is_format_1_ ? bytes_in_format_1 : sizeof record);
    return record;
  }
  template <class T>
  void read_records(Array<T>& records, uint32_t most, size_t bytes_in_format_1) {
    records.resize_for_overwrite(in_.read_count(most, bytes_in_format_1));
    for (T& record : records) record = read_record<T>(bytes_in_format_1);
  }

  void read_entity() {
    Body body = in_.read<Body>();
    const uint32_t hitbox_count = body.first_hitbox;
    body.flags &= ~kFormat1Hint;
    bool sound = body.mass > 0 && (body.flags & ~kStoredFlags) == 0 && body.touching < 16 && body.traits <= 1 &&
                 hitbox_count <= kMaxHitboxesOfEntity && state_.hitboxes.size() + hitbox_count <= kMaxHitboxes &&
                 (state_.bodies.empty() || body.id > state_.bodies.back().id);
    for (Axis axis = kX; axis <= kY; ++axis) {
      sound = sound && is_within(body.position[axis], kWorldEdge) && is_within(body.velocity[axis], kMaxSpeed) &&
              is_within(body.remainder[axis], kSpeedPerLength - 1);
    }
    if (!in_.require(sound, "an entity is out of range or out of order")) return;
    if (body.traits != 0) {
      body.traits = state_.traits.size();
      in_.require(are_sound(state_.traits.push(read_record<Traits>(offsetof(Traits, snap_down)))),
                  "an entity's options are out of range");
    }
    ids_.push(body.id);
    body.first_hitbox = hitbox_count > 0 ? state_.hitboxes.size() : kNone;
    state_.bodies.push(body);
    for (uint32_t left = hitbox_count; left > 0 && in_.ok(); --left) read_hitbox(left == 1);
  }

  static bool are_sound(const Traits& traits) {
    return is_within(traits.gravity_scale, 1e6) && lies_in(traits.damping, 0, 1e3) &&
           lies_in(traits.friction, 0, kFastest) && lies_in(traits.bounce, 0, 1e3) &&
           lies_in(traits.max_speed[kX], 0, kEndless) && lies_in(traits.max_speed[kY], 0, kEndless) &&
           lies_in(traits.step_height, 0, 4096) && lies_in(traits.corner_slip, 0, 4096) &&
           lies_in(traits.max_slope, 0, kEndless) && lies_in(traits.snap_down, 0, 4096) &&
           lies_in(traits.grip, 0, 1e3) && (traits.has_gravity_scale | traits.has_frame) <= 1 &&
           (traits.has_frame == 0 || is_box_in(kWorld, traits.frame));
  }

  void read_hitbox(bool is_last) {
    auto hitbox = read_record<Hitbox>(offsetof(Hitbox, shape));
    const bool sound = (hitbox.kind != ShapeKind::kBox || is_box_in(kWorld, hitbox.offset)) && hitbox.shape == 0 &&
                       hitbox.id > ids_.back() && hitbox.name < name_count_ && hitbox.group < group_count_ &&
                       hitbox.one_way <= kNoSide && hitbox.enabled <= 1;
    if (!in_.require(sound, "a hitbox is out of range or out of order")) return;
    hitbox.owner = state_.bodies.size() - 1;
    hitbox.next = is_last ? kNone : state_.hitboxes.size() + 1;
    if (hitbox.kind != ShapeKind::kBox) hitbox.shape = read_shape(hitbox.kind);
    ids_.push(hitbox.id);
    state_.hitboxes.push(hitbox);
  }

  // For the hitbox that comes next.
  uint32_t read_shape(ShapeKind kind) {
    Shape head;
    in_.read_bytes(&head, offsetof(Shape, hitbox));
    head.hitbox = state_.hitboxes.size();
    head.entity_id = state_.bodies.back().id;
    const uint32_t at = state_.shapes.size() + Shape::kHeader;
    state_.shapes.resize_for_overwrite(state_.shapes.size() + head.size());
    Point* const points = &state_.shapes[at];
    store(points - Shape::kHeader, head);
    in_.read_bytes(points, head.count * sizeof(Point));
    in_.require(head.kind == kind, "a hitbox and its shape differ in kind");
    require(validate_shape(Shape::before(points), points + head.count));
    return at;
  }

  void read_turns_and_attachments() {
    for (uint32_t least = 0, entity = in_.read<uint32_t>(); entity != kNone; entity = in_.read<uint32_t>()) {
      const auto turn = in_.read<Turn>();
      const bool sound = entity >= least && entity < state_.bodies.size() && is_within(turn.angle, kMaxAngle) &&
                         is_within(turn.spin, kMaxSpin);
      if (!in_.require(sound, "an angle is out of range or out of order")) return;
      keep_turns(world_);
      state_.turns[entity] = turn;
      least = entity + 1;
    }
    in_.read(state_.attachments);
    if (!state_.shapes.empty()) keep_turns(world_);
    in_.require(link_attachments(world_), "an attachment is out of range or out of order");
  }

  void read_joints_and_impulses() {
    BallState& balls = state_.balls;
    in_.read(balls.joints, kMaxJoints);
    in_.read(balls.traces);
    in_.read(balls.between_balls);
    in_.read(balls.against_surfaces);
    uint32_t last_id = 0;
    for (const Joint& joint : balls.joints) {
      in_.require(joint.id > last_id && is_sound(world_, joint), "a joint is out of range or out of order");
      ids_.push(last_id = joint.id);
    }
  }

  // Its hitbox may be gone, and then the slot is never used.
  bool admit(ShapeId& shape) const {
    shape.slot = kNone;
    return is_id(shape.entity_id) && is_id(shape.hitbox_id);
  }

  void read_pairs() {
    in_.read(state_.overlaps, kMaxOverlaps);
    in_.read(state_.triggers, kMaxTileTriggers);
    in_.read(state_.exemptions);
    RisingKeys overlaps;
    for (Overlap& overlap : state_.overlaps) {
      auto& [first, second] = overlap.shape;
      in_.require(admit(first) && admit(second) && first.hitbox_id < second.hitbox_id && overlap.untold < 4 &&
                      first.entity_id != second.entity_id && overlaps.admit(first.hitbox_id, second.hitbox_id),
                  "an overlap is out of range or out of order");
    }
    RisingKeys triggers;
    for (TileTrigger& visit : state_.triggers) {
      in_.require(admit(visit.shape) && is_id(visit.layer_id) && (visit.row | visit.column) < kMaxCells &&
                      triggers.admit(visit.shape.hitbox_id, visit.layer_id, visit.row, visit.column),
                  "a visit to a tile is out of range or out of order");
    }
    RisingKeys exemptions;
    for (const auto& [entity, other, dropping] : state_.exemptions) {
      in_.require(is_id(entity) && is_id(other) &&
                      (dropping == 0 ? entity < other : dropping == 1 && entity != other) &&
                      exemptions.admit(entity, other, dropping),
                  "an ignored pair is out of range or out of order");
    }
  }

  void read_layers() {
    read_records(tiles_.layers, kMaxLayers, offsetof(Layer, first_shape));
    read_records(tiles_.types, UINT32_MAX, offsetof(TileType, first_shape));
    in_.read(tiles_.boxes);
    if (!is_format_1_) in_.read(tiles_.shapes);
    Layer next{};
    for (const Layer& layer : tiles_.layers) {
      bool sound = layer.id > next.id && layer.group < group_count_ && layer.first_cell == next.first_cell &&
                   layer.first_type == next.first_type && layer.first_box == next.first_box &&
                   layer.type_count <= min(kMaxTileTypes, tiles_.types.size() - next.first_type) &&
                   layer.box_count <= tiles_.boxes.size() - next.first_box && layer.first_shape == next.first_shape &&
                   layer.shapes_size <= tiles_.shapes.size() - next.first_shape &&
                   lies_in(1.0 * layer.count[kX] * layer.count[kY], 1, kMaxCells - next.first_cell);
      for (Axis axis = kX; axis <= kY; ++axis) {
        sound = sound && lies_in(layer.tile_size[axis], 1, kMaxTileSize) &&
                lies_in(1.0 * layer.count[axis] * layer.tile_size[axis], 1, 1.0 * kWorldEdge - layer.origin[axis]) &&
                layer.origin[axis] >= -kWorldEdge;
      }
      if (!in_.require(sound, "a tile layer is out of range or out of order")) return;
      check_types(layer);
      ids_.push(next.id = layer.id);
      next.first_cell += layer.count[kX] * layer.count[kY];
      next.first_type += layer.type_count;
      next.first_box += layer.box_count;
      next.first_shape += layer.shapes_size;
    }
    in_.require(next.first_type == tiles_.types.size() && next.first_box == tiles_.boxes.size() &&
                    next.first_shape == tiles_.shapes.size(),
                "a tile type belongs to no layer");
    // A few bytes can claim a huge map, so they are counted before any memory is taken.
    ByteReader rehearsal = in_;
    read_cells(rehearsal, next.first_cell, nullptr);
    if (!in_.require(rehearsal.finish().ok(), "its tiles do not fill its layers")) return;
    tiles_.cells.resize_for_overwrite(next.first_cell);
    read_cells(in_, next.first_cell, tiles_.cells.data());
  }

  void check_types(const Layer& layer) {
    const Rect cell{{0, 0, layer.tile_size[kX], layer.tile_size[kY]}};
    uint32_t last_tile = 0;
    uint32_t next_shape = 0;
    bool sound = true;
    for (uint32_t i = 0; i < layer.type_count; ++i) {
      const TileType& type = tiles_.types[layer.first_type + i];
      sound = sound && type.tile > last_tile && type.form <= TileForm::kCeiling && type.solid <= 1 &&
              type.one_way <= kNoSide && lies_in(type.height[0], 0, cell[kDown]) &&
              lies_in(type.height[1], 0, cell[kDown]) && type.box_count <= kMaxBoxesOfTile &&
              uint64_t{type.first_box} + type.box_count <= layer.box_count && lies_in(type.friction, -1, kMaxSpeed) &&
              is_within(type.surface_speed, kMaxSpeed);
      sound = sound && type.first_shape == next_shape &&
              type.shape_count <= (type.form == TileForm::kBoxes ? kMaxShapesOfTile : 0);
      for (uint32_t left = type.shape_count; left > 0 && sound; --left) sound = admit_shape(layer, cell, next_shape);
      last_tile = type.tile;
    }
    sound = sound && next_shape == layer.shapes_size;
    for (uint32_t i = 0; i < layer.box_count; ++i) sound = sound && is_box_in(cell, tiles_.boxes[layer.first_box + i]);
    in_.require(sound, "a tile type is out of range or out of order");
  }

  // Places its outline anew, and moves `at` past it.
  bool admit_shape(const Layer& layer, const Rect& cell, uint32_t& at) {
    if (layer.shapes_size - at <= Shape::kHeader) return false;
    Point* const points = &tiles_.shapes[layer.first_shape + at + Shape::kHeader];
    const Shape& shape = Shape::before(points);
    at += shape.size();
    return at <= layer.shapes_size && shape.kind >= ShapeKind::kPolygon && shape.offset == Point{} &&
           validate_shape(shape, points + shape.count).ok() && contains(cell, shape.outline({}).bounds());
  }

  static uint32_t read_short_number(ByteReader& in) {
    uint32_t number = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
      const auto byte = in.read<uint8_t>();
      number |= (byte & 0x7fU) << shift;
      if (byte < 0x80) break;
    }
    return number;
  }

  static void read_cells(ByteReader& in, uint32_t count, uint32_t* cells) {
    for (uint32_t done = 0; done < count;) {
      const uint32_t run = read_short_number(in);
      const uint32_t tile = read_short_number(in);
      if (!in.require(run > 0 && run <= count - done, "")) return;
      for (uint32_t i = 0; i < run && cells != nullptr; ++i) cells[done + i] = tile;
      done += run;
    }
  }

  void check_ids() {
    sort(ids_.begin(), ids_.end());
    ids_.push(state_.next_id);
    uint32_t last = 0;
    for (const uint32_t id : ids_) {
      in_.require(id > last && id <= INT32_MAX, "an id is used twice or out of range");
      last = id;
    }
  }

  ByteReader& in_;
  World& world_;
  State& state_;
  TileState& tiles_;
  Array<uint32_t>& ids_;
  bool is_format_1_;
  uint32_t group_count_ = 0;
  uint32_t name_count_ = 0;
};

}  // namespace

Status RecordedWorld::decode(const uint8_t* bytes, size_t count, uint32_t group_count, uint32_t name_count,
                             uint32_t format) {
  ByteReader in(bytes, count);
  // Running out of memory runs no destructor, so the list of ids is a member.
  StateReader(in, *this, decoded_ids_, format).read(group_count, name_count);
  decoded_ids_.release();
  const Status status = in.finish();
  if (status.ok()) {
    tiles.rebuild();
    rebuild_caches();
  }
  return status;
}

}  // namespace carom::world
