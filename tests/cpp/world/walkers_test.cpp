#include <tuple>

#include "world/scene.h"

namespace carom::world {
namespace {

constexpr uint8_t kWalkerGroup = 3;
constexpr uint8_t kStrangerGroup = 4;
constexpr uint32_t kWalkers = 42;

// Walkers that pass through each other, on a map that is open to the outside.
void populate(Scene& scene, uint32_t seed) {
  Random random(seed);
  const double tile = random.pick({16.0, 16.0, 24.0, 1.0, 7.3});
  const bool shapes = random.chance(0.4);
  std::vector<std::string> map(12, std::string(14, '.'));
  for (std::string& row : map) {
    for (char& cell : row)
      cell = random.chance(0.25) ? '#' : shapes && random.chance(0.03) ? "-/\\>"[random.between(0, 3)] : '.';
  }
  EXPECT_TRUE(scene.define_group(kWalkerGroup, true, bit(kTilesGroup) | bit(kStrangerGroup)).ok());
  scene.add_tiles(map, tile);
  while (scene.state.bodies.size() < kWalkers) {
    const int column = random.between(0, 13);
    const int row = random.between(0, 11);
    const double size = px(tile) / 256.0;
    const auto length = [&] { return size * random.pick({1.0, 0.75, 0.75, 0.1, 0.5, 1.6}); };
    if (map[row][column] == '.')
      scene.add({.x = column * size, .y = row * size, .w = length(), .h = length(), .group = kWalkerGroup});
  }
}

auto motion_of(const Scene& scene, uint32_t entity) {
  const Body& body = scene.state.bodies[entity];
  return std::tuple(scene.x(entity), scene.y(entity), body.velocity[kX], body.velocity[kY], body.remainder[kX],
                    body.remainder[kY], body.touching, scene.box_of(body.first_hitbox)[kRight]);
}

TEST(walkers, move_alike_four_at_a_time_one_at_a_time_in_a_crowd_and_in_a_pass) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    const double gravity = seed % 3 == 0 ? 0 : 0.03 * (seed % 7);
    Scene scenes[4] = {Scene(gravity), Scene(gravity), Scene(gravity), Scene(gravity)};
    for (Scene& scene : scenes) {
      populate(scene, seed);
      scene.world_listening = 0;
    }
    scenes[1].world_listening = bit(kTouchDownEvent);
    scenes[2].add({.x = -1e6, .mass = kInfinity, .group = kStrangerGroup});
    for (uint32_t i = 0; i < kWalkers; ++i) scenes[3].state.bodies[i].flags |= kUnpushableX;
    Random random(seed);
    const double top = scenes[0].tiles.smallest_tile / 256.0 * random.pick({0.1, 0.25, 1.0});
    for (int step = 0; step < 80; ++step) {
      for (uint32_t i = 0; i < kWalkers; ++i) {
        const Axis axis = random.between(0, 1);
        const double speed = random.pick({0.0, top / 2, -top / 2, 0.001, random.real(-top, top)});
        if (!random.chance(0.2)) continue;
        for (Scene& scene : scenes) scene.set_velocity(i, axis, speed);
      }
      for (Scene& scene : scenes) scene.step();
      for (uint32_t i = 0; i < 3 * kWalkers; ++i) {
        ASSERT_EQ(motion_of(scenes[i / kWalkers], i % kWalkers), motion_of(scenes[3], i % kWalkers))
            << "seed " << seed << ", step " << step << ", scene " << i / kWalkers << ", walker " << i % kWalkers;
      }
    }
  }
}

TEST(walkers, overflow_nothing_however_large_or_far_from_the_layer) {
  for (const double tile : {1.0 / 256, 1e6}) {
    Scene scene;
    scene.world_listening = 0;
    EXPECT_TRUE(scene.define_group(kWalkerGroup, true, bit(kTilesGroup)).ok());
    scene.begin_layer({0, kTilesGroup, {-kWorldEdge, -kWorldEdge}, {px(tile), px(tile)}, {4, 4}, 0, 0, 0, 0, 0});
    scene.finish_layer();
    for (const double place : {-3.9e6, -3.1e6, 0.0, 3.9e6}) {
      const uint32_t entity = scene.add_entity(0, 0);
      scene.add_box(entity, {{px(place), px(place), px(3.99e6), px(3.99e6)}}, kWalkerGroup);
      scene.set_velocity(entity, kX, 1);
    }
    scene.run(3);
    for (uint32_t entity = 0; entity < 4; ++entity) EXPECT_EQ(scene.x(entity), 3);
  }
}

}  // namespace
}  // namespace carom::world
