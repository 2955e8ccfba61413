// Whatever is accepted here must be safe to step, so each record is held to what the calls of a world could make.
#include "core/bytes.h"
#include "core/sort.h"
#include "world/save/recorded_world.h"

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
  StateReader(ByteReader& in, State& state, TileState& tiles, Array<uint32_t>& ids)
      : in_(in), state_(state), tiles_(tiles), ids_(ids) {}

  void read(uint32_t group_count, uint32_t name_count) {
    group_count_ = min(group_count, kMaxGroups);
    name_count_ = name_count;
    state_.tick = in_.read<uint32_t>();
    state_.next_id = in_.read<uint32_t>();
    for (double& gravity : state_.gravity) {
      gravity = in_.read<double>();
      in_.require(is_within(gravity, kFastest), "its gravity is out of range");
    }
    state_.groups = in_.read<Groups>();
    state_.traits.push({});
    for (uint32_t left = in_.read_count(kMaxEntities, sizeof(Body)); left > 0 && in_.ok(); --left) read_entity();
    read_pairs();
    read_layers();
    check_ids();
  }

 private:
  [[nodiscard]] bool is_id(uint32_t id) const { return id != 0 && id < state_.next_id; }

  void read_entity() {
    Body body = in_.read<Body>();
    const uint32_t hitbox_count = body.first_hitbox;
    bool sound = body.mass > 0 && body.flags <= kStoredFlags && body.touching < 16 && body.traits <= 1 &&
                 hitbox_count <= kMaxHitboxesOfEntity && state_.hitboxes.size() + hitbox_count <= kMaxHitboxes &&
                 (state_.bodies.empty() || body.id > state_.bodies.back().id);
    for (Axis axis = kX; axis <= kY; ++axis) {
      sound = sound && is_within(body.position[axis], kWorldEdge) && is_within(body.velocity[axis], kMaxSpeed) &&
              is_within(body.remainder[axis], kSpeedPerLength - 1);
    }
    if (!in_.require(sound, "an entity is out of range or out of order")) return;
    if (body.traits != 0) {
      body.traits = state_.traits.size();
      in_.require(are_sound(state_.traits.push(in_.read<Traits>())), "an entity's options are out of range");
    }
    ids_.push(body.id);
    body.first_hitbox = hitbox_count > 0 ? state_.hitboxes.size() : kNone;
    for (uint32_t left = hitbox_count; left > 0; --left) read_hitbox(body, left == 1);
    state_.bodies.push(body);
  }

  static bool are_sound(const Traits& traits) {
    return is_within(traits.gravity_scale, 1e6) && lies_in(traits.damping, 0, 1e3) &&
           lies_in(traits.friction, 0, kFastest) && lies_in(traits.bounce, 0, 1e3) &&
           lies_in(traits.max_speed[kX], 0, kEndless) && lies_in(traits.max_speed[kY], 0, kEndless) &&
           lies_in(traits.step_height, 0, 4096) && lies_in(traits.corner_slip, 0, 4096) &&
           lies_in(traits.max_slope, 0, kEndless) && (traits.has_gravity_scale | traits.has_frame) <= 1 &&
           (traits.has_frame == 0 || is_box_in(kWorld, traits.frame));
  }

  void read_hitbox(const Body& body, bool is_last) {
    auto hitbox = in_.read<Hitbox>();
    const Rect& offset = hitbox.offset;
    bool sound = is_box_in(kWorld, offset) && hitbox.id > ids_.back() && hitbox.name < name_count_ &&
                 hitbox.group < group_count_ && hitbox.one_way <= kNoSide && hitbox.enabled <= 1;
    if (sound) {
      const Rect mirrored{{-offset[kRight], offset[kUp], -offset[kLeft], offset[kDown]}};
      sound = is_box_in(kWorld,
                        shifted((body.flags & kFlipX) != 0 ? mirrored : offset, body.position[kX], body.position[kY]));
    }
    in_.require(sound, "a hitbox is out of range or out of order");
    hitbox.owner = state_.bodies.size();
    hitbox.next = is_last ? kNone : state_.hitboxes.size() + 1;
    ids_.push(hitbox.id);
    state_.hitboxes.push(hitbox);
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
    in_.read(tiles_.layers, kMaxLayers);
    in_.read(tiles_.types);
    in_.read(tiles_.boxes);
    Layer next{};
    for (const Layer& layer : tiles_.layers) {
      bool sound = layer.id > next.id && layer.group < group_count_ && layer.first_cell == next.first_cell &&
                   layer.first_type == next.first_type && layer.first_box == next.first_box &&
                   layer.type_count <= min(kMaxTileTypes, tiles_.types.size() - next.first_type) &&
                   layer.box_count <= tiles_.boxes.size() - next.first_box &&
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
    }
    in_.require(next.first_type == tiles_.types.size() && next.first_box == tiles_.boxes.size(),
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
    bool sound = true;
    for (uint32_t i = 0; i < layer.type_count; ++i) {
      const TileType& type = tiles_.types[layer.first_type + i];
      sound = sound && type.tile > last_tile && type.form <= TileForm::kCeiling && type.solid <= 1 &&
              type.one_way <= kNoSide && lies_in(type.height[0], 0, cell[kDown]) &&
              lies_in(type.height[1], 0, cell[kDown]) && type.box_count <= kMaxBoxesOfTile &&
              uint64_t{type.first_box} + type.box_count <= layer.box_count && lies_in(type.friction, -1, kMaxSpeed) &&
              is_within(type.surface_speed, kMaxSpeed);
      last_tile = type.tile;
    }
    for (uint32_t i = 0; i < layer.box_count; ++i) sound = sound && is_box_in(cell, tiles_.boxes[layer.first_box + i]);
    in_.require(sound, "a tile type is out of range or out of order");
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
  State& state_;
  TileState& tiles_;
  Array<uint32_t>& ids_;
  uint32_t group_count_ = 0;
  uint32_t name_count_ = 0;
};

}  // namespace

Status RecordedWorld::decode(const uint8_t* bytes, size_t count, uint32_t group_count, uint32_t name_count) {
  ByteReader in(bytes, count);
  // Running out of memory runs no destructor, so the list of ids is a member.
  StateReader(in, state, tiles, decoded_ids_).read(group_count, name_count);
  decoded_ids_.release();
  const Status status = in.finish();
  if (status.ok()) {
    tiles.rebuild();
    rebuild_caches();
  }
  return status;
}

}  // namespace carom::world
