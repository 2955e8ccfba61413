#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <limits>
#include <string>
#include <vector>

#include "world/world.h"

namespace carom::world {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline int32_t px(double value) { return nearest(value * kPixel); }

struct Spec {
  double x = 0;
  double y = 0;
  double w = 10;
  double h = 10;
  double vx = 0;
  double vy = 0;
  double mass = 1;
  uint32_t options = 0;
  uint8_t group = kSolidGroup;
  uint8_t one_way = kNoSide;
};

// A world that is built and read in px, and hears every event.
class Scene : public World {
 public:
  explicit Scene(double gravity = 0) {
    init(0, gravity);
    world_listening = UINT32_MAX;
  }

  uint32_t add(const Spec& spec) {
    const uint32_t entity = add_entity(px(spec.x), px(spec.y));
    EXPECT_TRUE(set_mass(entity, spec.mass).ok());
    EXPECT_TRUE(set_options(entity, spec.options).ok());
    add_box(entity, {{0, 0, px(spec.w), px(spec.h)}}, spec.group, spec.one_way);
    set_velocity(entity, kX, spec.vx);
    set_velocity(entity, kY, spec.vy);
    return entity;
  }

  uint32_t add_box(uint32_t entity, const Rect& offset, uint8_t group = kSolidGroup, uint8_t one_way = kNoSide) {
    uint32_t slot = kNone;
    EXPECT_TRUE(add_hitbox(entity, {offset, 0, 0, 0, 0, 0, group, one_way, 1, 0}, slot).ok());
    return slot;
  }

  // '#' is a block, '-' one-way, '/' and '\' are floors at 45 degrees, 'a' and 'b' rise by half as much, 'r' and '7'
  // are ceilings, '_' is a half block, '>' a belt, 'p' a polygon like '/', 'c' a chain along the top and the right, and
  // '~' not solid.
  void add_tiles(const std::vector<std::string>& rows, double size = 16, int column = 0, int row = 0,
                 uint8_t group = kTilesGroup) {
    const int32_t s = px(size);
    const Shape outlines[2] = {{ShapeKind::kChain, 0, 3}, {ShapeKind::kPolygon, 0, 3}};
    const Point corners[2][3] = {{{0, 0}, {s, 0}, {s, s}}, {{0, s}, {s, 0}, {s, s}}};
    const uint32_t second = outlines[0].size();
    bool plain = true;
    uint32_t outlined = 0;
    for (const std::string& line : rows) {
      plain &= line.find_first_not_of(".#") == std::string::npos;
      outlined |= line.find_first_of("cp") != std::string::npos ? 1 : 0;
    }
    const std::vector<TileType> types = {
        {'-', TileForm::kBlock, 1, kUp, 0, {0, 0}, 0, 0, -1, 0},
        {'/', TileForm::kFloor, 1, kNoSide, 0, {0, s}, 0, 0, -1, 0},
        {'7', TileForm::kCeiling, 1, kNoSide, 0, {0, s}, 0, 0, -1, 0},
        {'>', TileForm::kBlock, 1, kNoSide, 0, {0, 0}, 0, 0, -1, kSpeedUnit},
        {'\\', TileForm::kFloor, 1, kNoSide, 0, {s, 0}, 0, 0, -1, 0},
        {'_', TileForm::kBoxes, 1, kNoSide, 0, {0, 0}, 0, 1, -1, 0},
        {'a', TileForm::kFloor, 1, kNoSide, 0, {0, s / 2}, 0, 0, -1, 0},
        {'b', TileForm::kFloor, 1, kNoSide, 0, {s / 2, s}, 0, 0, -1, 0},
        {'c', TileForm::kBoxes, 1, kNoSide, 0, {0, 0}, 0, 0, -1, 0, 0, outlined},
        {'p', TileForm::kBoxes, 1, kNoSide, 0, {0, 0}, 0, 0, -1, 0, second, outlined},
        {'r', TileForm::kCeiling, 1, kNoSide, 0, {s, 0}, 0, 0, -1, 0},
        {'~', TileForm::kBlock, 0, kNoSide, 0, {0, 0}, 0, 0, -1, 0},
    };
    const auto type_count = static_cast<uint32_t>(plain ? 0 : types.size());
    const auto columns = static_cast<int32_t>(rows[0].size());
    const Layer layer = begin_layer({0,
                                     group,
                                     {column * s, row * s},
                                     {s, s},
                                     {columns, static_cast<int32_t>(rows.size())},
                                     0,
                                     0,
                                     type_count,
                                     0,
                                     1,
                                     0,
                                     outlined * (second + outlines[1].size())});
    for (uint32_t i = 0; i < 2 * outlined; ++i) {
      Point* const record = &tiles.shapes[layer.first_shape + i * second];
      store(record, outlines[i]);
      std::copy_n(corners[i], 3, record + Shape::kHeader);
    }
    for (uint32_t i = 0; i < type_count; ++i) tiles.types[layer.first_type + i] = types[i];
    tiles.boxes[layer.first_box] = {{0, s / 2, s, s}};
    uint32_t cell = layer.first_cell;
    for (const std::string& line : rows) {
      for (const char tile : line) tiles.cells[cell++] = tile == '.' ? 0 : tile;
    }
    finish_layer();
  }

  template <class Change>
  void tune(uint32_t entity, Change change) {
    Traits traits = traits_of(entity);
    change(traits);
    set_traits(entity, traits);
  }

  void set_velocity(uint32_t entity, Axis axis, double speed) {
    state.bodies[entity].velocity[axis] = nearest(speed * kSpeedUnit);
  }
  [[nodiscard]] double x(uint32_t entity) const { return positions[2 * entity]; }
  [[nodiscard]] double y(uint32_t entity) const { return positions[2 * entity + 1]; }
  [[nodiscard]] double vx(uint32_t entity) const { return state.bodies[entity].velocity[kX] / double{kSpeedUnit}; }
  [[nodiscard]] double vy(uint32_t entity) const { return state.bodies[entity].velocity[kY] / double{kSpeedUnit}; }

  // Returns the events of all those steps.
  std::vector<Event> run(int steps = 1) {
    std::vector<Event> heard;
    for (; steps > 0; --steps) {
      step();
      heard.insert(heard.end(), events.begin(), events.end());
    }
    return heard;
  }
};

inline int count(const std::vector<Event>& events, uint32_t entity, EventType type) {
  int found = 0;
  for (const Event& event : events) found += event.slot == entity && event.type == type ? 1 : 0;
  return found;
}

// CAROM_SCENES asks for a longer search, and CAROM_FUZZ_SEED for another.
inline uint32_t first_scene() {
  const char* const wanted = std::getenv("CAROM_FUZZ_SEED");
  return wanted != nullptr ? std::atoi(wanted) : 0;
}
inline uint32_t scene_count() {
  const char* const wanted = std::getenv("CAROM_SCENES");
  return wanted != nullptr ? std::atoi(wanted) : 30;
}

// The same numbers with every standard library.
class Random {
 public:
  explicit Random(uint32_t seed) : state_(seed * 0x9e3779b97f4a7c15ULL + 1) {}

  double real(double low, double high) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * static_cast<double>(state_ >> 11) / static_cast<double>(1ULL << 53);
  }
  int between(int low, int high) { return low + static_cast<int>(real(0, high - low + 1)); }
  bool chance(double share) { return real(0, 1) < share; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
  }

 private:
  uint64_t state_;
};

}  // namespace carom::world
