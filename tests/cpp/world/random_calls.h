#pragma once

#include <cstdint>

#include "world/queries/queries.h"
#include "world/save/recorded_world.h"
#include "world/scene.h"
#include "world/tiles/probe.h"

namespace carom::world {

// Makes the calls that the wrapper lets through, with values at the ends of their ranges as often as not.
class RandomCalls {
 public:
  static constexpr uint32_t kGroups = 5;

  RandomCalls(RecordedWorld& world, uint32_t seed) : world_(world), random_(seed) {
    for (int32_t& centre : centre_) centre = random_.pick({0, 0, kWorldEdge, -kWorldEdge});
    wildness_ = random_.pick({0.0, 0.05, 0.3});
  }

  void make_one() {
    world_.compact();
    const int choice = random_.between(0, 19);
    if (world_.state.bodies.empty() || choice < 4) {
      add_hitbox(world_.add_entity(coordinate(kX), coordinate(kY)));
    } else if (choice < 7) {
      change_tiles();
    } else if (choice == 7) {
      change_world();
    } else if (choice == 8) {
      ask(any_entity());
    } else if (choice == 9) {
      add_ball();
    } else if (choice == 10) {
      change_joints();
    } else if (choice < 14) {
      for (int32_t& velocity : world_.state.bodies[any_entity()].velocity) velocity = speed();
    } else {
      change_entity(any_entity());
    }
  }

 private:
  bool wild() { return random_.chance(wildness_); }
  uint32_t below(uint32_t count) { return random_.between(0, static_cast<int>(count) - 1); }
  uint32_t any_entity() { return below(world_.state.bodies.size()); }
  uint8_t group() { return random_.chance(0.6) ? kSolidGroup : below(kGroups); }
  uint8_t open_side() { return random_.chance(0.8) ? kNoSide : below(4); }
  int32_t speed() { return wild() ? random_.pick({kMaxSpeed, -kMaxSpeed, 1, 0}) : random_.between(-9, 9) * 40'000; }
  int32_t size() { return wild() ? random_.pick({1, 2, px(5000), kMaxTileSize}) : px(random_.between(1, 24)); }
  int32_t distance() { return wild() ? random_.pick({2 * kWorldEdge, -2 * kWorldEdge, 0}) : px(random_.real(-60, 60)); }
  int32_t coordinate(Axis axis) {
    if (wild()) return random_.pick({kWorldEdge, -kWorldEdge, centre_[axis]});
    return clamp(centre_[axis] + px(random_.between(-80, 80)), -kWorldEdge, kWorldEdge);
  }
  double option(double usual, double most) { return wild() ? random_.pick({0.0, 1e-300, most}) : usual; }

  Rect offset() {
    const int32_t w = size();
    const int32_t h = size();
    if (random_.chance(wildness_ / 8)) return random_.pick({kWorld, Rect{{-kWorldEdge, 0, kWorldEdge, h}}});
    return shifted({{0, 0, w, h}}, random_.pick({0, -w, px(7)}), random_.pick({0, -h}));
  }
  Hitbox hitbox() {
    return {offset(), 0, 0, 0, 0, random_.pick({0, INT32_MIN, INT32_MAX}), group(), open_side(), 1, 0};
  }

  void add_hitbox(uint32_t entity) {
    uint32_t slot = 0;
    static_cast<void>(world_.add_hitbox(entity, hitbox(), slot, perhaps_shape()));
  }

  void add_ball() {
    const uint32_t entity = world_.add_entity(coordinate(kX), coordinate(kY));
    store(shape_, Shape{ShapeKind::kCircle, 0, 1, size()});
    shape_[Shape::kHeader] = {};
    uint32_t slot = 0;
    static_cast<void>(world_.add_hitbox(entity, hitbox(), slot, &Shape::before(shape_ + Shape::kHeader)));
    if (random_.chance(0.5)) world_.set_traits(entity, traits());
  }

  void change_joints() {
    const uint32_t count = world_.state.balls.joints.size();
    if (count > 0 && random_.chance(0.2)) return remove_joint(world_, below(count));
    const uint32_t ends[2] = {world_.state.bodies[any_entity()].id, world_.state.bodies[any_entity()].id};
    const int32_t most = size();
    Joint joint{
        0, {ends[0], ends[1]}, {{size(), 0}, {}}, random_.pick({0, most}), most, 0, random_.pick({1.0, 1.0, 0.3, 0.0})};
    if (count > 0 && random_.chance(0.2)) return set_joint(world_, below(count), joint);
    if (ends[0] == ends[1] || random_.chance(0.2)) {
      joint.end_ids[1] = 0;
      joint.offsets[1] = {coordinate(kX), coordinate(kY)};
    }
    add_joint(world_, joint);
  }

  // Many are refused: for crossing themselves, for their size, or for their entity's mass.
  const Shape* perhaps_shape() {
    if (random_.chance(0.6)) return nullptr;
    const auto kind = static_cast<ShapeKind>(1 + below(4));
    const bool round = kind <= ShapeKind::kCapsule;
    const int count = round ? static_cast<int>(kind) : random_.pick({3, 3, 4, 20});
    const auto length = [&] { return size() * random_.pick({1, 1, 0, -1}); };
    store(shape_, Shape{kind, 0, static_cast<uint16_t>(count), round ? size() : 0, {length(), length()}});
    for (int i = 0; i < count; ++i) shape_[Shape::kHeader + i] = {length(), length()};
    return &Shape::before(shape_ + Shape::kHeader);
  }

  Traits traits() {
    return {option(1, 1e6) * random_.pick({1, 1, -1}),
            option(1, 1e3),
            option(0.1, 4096),
            option(random_.pick({0.0, 0.9}), 1e3),
            {option(kInfinity, 3), option(kInfinity, 3)},
            option(random_.pick({0, 6}), 4096),
            option(random_.pick({0, 4}), 4096),
            option(1, kInfinity),
            {},
            below(2),
            0,
            option(random_.pick({0, 0, 5}), 4096),
            option(random_.pick({0.0, 0.5}), 1e3)};
  }

  void change_entity(uint32_t entity) {
    const uint32_t first = world_.state.bodies[entity].first_hitbox;
    switch (below(15)) {
      case 0:
        return world_.remove_entity(entity);
      case 1:
        return static_cast<void>(world_.teleport(entity, coordinate(kX), coordinate(kY)));
      case 2:
        return static_cast<void>(world_.set_mass(entity, random_.pick({kInfinity, kInfinity, 3.0, 5e-324, 1.7e308})));
      case 3:
        return static_cast<void>(world_.set_options(entity, (below(256) & below(256)) | random_.pick({0U, kSlides})));
      case 4:
        return world_.set_traits(entity, traits());
      case 5:
        return world_.ignore(entity, any_entity(), random_.chance(0.7));
      case 6:
        return add_hitbox(entity);
      case 7:
        return world_.drop_through(entity);
      case 8:
        return world_.move_by(entity, distance() / 512, distance() / random_.pick({1, 512}));
      case 9:
        return first == kNone ? add_hitbox(entity) : world_.remove_hitbox(first);
      case 10:
      case 11:
        return static_cast<void>(world_.set_turn(entity, option(random_.real(-4, 4), kMaxAngle),
                                                 option(random_.pick({0.0, 0.02, -0.7}), kMaxSpin)));
      case 12:
        return static_cast<void>(world_.attach(entity, any_entity(), wild() ? kMaxAttachmentOffset : px(9), px(-5)));
      case 13:
        return world_.detach(entity);
      default:
        return first == kNone ? add_hitbox(entity)
                              : static_cast<void>(world_.set_hitbox(first, hitbox(), perhaps_shape()));
    }
  }

  void change_world() {
    if (random_.chance(0.5)) {
      static_cast<void>(world_.define_group(below(kGroups), random_.chance(0.8), below(32) | below(32),
                                            below(32) & below(32) & below(32)));
    } else {
      world_.set_gravity(option(0, 4096), option(0.5, 4096) * random_.pick({1, 1, -1}));
    }
  }

  void change_tiles() {
    const Array<Layer>& layers = world_.tiles.layers;
    if (layers.empty() || random_.chance(0.15)) return add_layer();
    const uint32_t layer = below(layers.size());
    if (random_.chance(0.05)) return world_.drop_layer(layer);
    world_.change_tile(layer, below(layers[layer].count[kX]), below(layers[layer].count[kY]), below(8));
  }

  void add_layer() {
    constexpr uint32_t kTypes = 5;
    Layer wanted{0, random_.chance(0.8) ? kTilesGroup : group(), {}, {}, {}, 0, 0, kTypes, 0, 1};
    const Shape triangle{random_.pick({ShapeKind::kPolygon, ShapeKind::kChain}), 0, 3};
    wanted.shapes_size = triangle.size();
    for (Axis axis = kX; axis <= kY; ++axis) {
      wanted.tile_size[axis] = size();
      wanted.count[axis] = random_.between(1, 7);
      wanted.origin[axis] = min(coordinate(axis), kWorldEdge - wanted.count[axis] * wanted.tile_size[axis]);
    }
    const Layer layer = world_.open_layer(wanted);
    const int32_t top = layer.tile_size[kY];
    for (uint32_t i = 0; i < kTypes; ++i) {
      const auto form = static_cast<TileForm>(below(4));
      world_.tiles.types[layer.first_type + i] = {i + 1,
                                                  form,
                                                  random_.chance(0.8),
                                                  open_side(),
                                                  0,
                                                  {random_.pick({0, top / 2, top}), random_.pick({0, 1, top})},
                                                  0,
                                                  form == TileForm::kBoxes ? below(2) : 0,
                                                  random_.pick({-1, 0, kMaxSpeed}),
                                                  random_.chance(0.2) ? speed() : 0};
    }
    TileType& last = world_.tiles.types[layer.first_type + kTypes - 1];
    last.form = TileForm::kBoxes;
    last.shape_count = 1;
    Point* const points = &world_.tiles.shapes[layer.first_shape + Shape::kHeader];
    store(points - Shape::kHeader, triangle);
    points[0] = {0, top};
    points[1] = {layer.tile_size[kX], top};
    points[2] = {random_.pick({0, layer.tile_size[kX] / 2}), top / 2};
    world_.tiles.boxes[layer.first_box] = {{0, top / 2, layer.tile_size[kX], top}};
    for (uint32_t cell = layer.first_cell; cell < world_.tiles.cells.size(); ++cell) {
      world_.tiles.cells[cell] = random_.chance(0.6) ? 0 : below(8);
    }
    world_.finish_layer();
  }

  void ask(uint32_t entity) {
    const int32_t x = coordinate(kX);
    const int32_t y = coordinate(kY);
    const Rect box{
        {min(x, kWorldEdge - 1), min(y, kWorldEdge - 1), min(x + size(), kWorldEdge), min(y + size(), kWorldEdge)}};
    const Rect moving = random_.pick({box, Rect{{x, y, x, y}}});
    cast(world_, {moving, nullptr, {distance(), distance()}, {UINT32_MAX, kNone}, random_.chance(0.3)}, hits_);
    nearest_hitbox(world_, {x, y}, option(px(30), kInfinity), {UINT32_MAX, entity});
    ask_with_shape({x, y});
    query(world_, random_.pick({box, kWorld}), nullptr, {UINT32_MAX, entity});
    if (!world_.tiles.layers.empty()) probe_layer(world_.tiles, world_.tiles.layers[0], box, points_);
    world_.touching(entity);
    world_.find_contacts(entity);
    world_.find_ground(entity);
    world_.fits(entity, offset());
    world_.in_tile(entity, 1);
  }

  void ask_with_shape(Point origin) {
    const Shape* const shape = perhaps_shape();
    if (shape == nullptr || !validate_shape(*shape, shape_ + Shape::kHeader + shape->count).ok()) return;
    place_outline(shape->kind, shape->points(), shape->count, {}, shape_ + Shape::kHeader + shape->count);
    const Outline outline = shape->outline(origin);
    if (!contains(kWorld, outline.bounds())) return;
    query(world_, outline.bounds(), &outline, {UINT32_MAX, kNone});
    cast(world_, {outline.bounds(), &outline, {distance(), distance()}, {UINT32_MAX, kNone}, false}, hits_);
  }

  RecordedWorld& world_;
  Random random_;
  int32_t centre_[2] = {};
  double wildness_;
  Array<CastHit> hits_;
  Array<ProbePoint> points_;
  Point shape_[64] = {};
};

}  // namespace carom::world
