#include <cstddef>
#include <cstdint>
#include <new>

#include "core/memory.h"
#include "world/random_calls.h"

// Worlds in which enough moves for the crowd and the walkers' lanes to be used.
namespace carom::world {
namespace {

constexpr uint8_t kWalkerGroup = 3;

void add_plain_box(World& world, uint32_t entity, const Rect& offset, uint8_t group) {
  uint32_t slot = 0;
  EXPECT_TRUE(world.add_hitbox(entity, {offset, 0, 0, 0, 0, 0, group, kNoSide, 1, 0}, slot).ok());
}

// A block of moving boxes, 10 to a row, that begins at `corner` on both axes.
void add_block(World& world, Random& random, int count, int32_t corner, int32_t size, uint8_t group) {
  const int32_t pitch = size + size / random.pick({2, 16});
  const int32_t top_speed = min(size, px(12)) * random.pick({20, 80});
  for (int i = 0; i < count; ++i) {
    const int32_t shift = i / 10 % 2 * size / 2;
    const int32_t inward = corner > 0 ? -1 : 1;
    const int32_t start = corner > 0 ? corner - size : corner;
    const uint32_t entity =
        world.add_entity(start + inward * (i % 10 * pitch + shift), start + inward * (i / 10 * pitch));
    add_plain_box(world, entity, {{0, 0, size, size}}, group);
    for (int32_t& velocity : world.state.bodies[entity].velocity)
      velocity = random.chance(0.1) ? 0 : random.between(-top_speed, top_speed);
  }
}

void populate(RecordedWorld& world, uint32_t seed) {
  Random random(seed);
  world.init(0, random.pick({0.0, 0.25}));
  world.world_listening = random.pick({0U, UINT32_MAX});
  EXPECT_TRUE(world.define_group(kWalkerGroup, true, bit(kTilesGroup)).ok());
  if (random.chance(0.5)) {
    const int32_t tile = random.pick({px(16), px(7.3), 3});
    const int32_t origin = random.pick({0, -kWorldEdge, kWorldEdge - 20 * tile});
    const Layer layer = world.open_layer({0, kTilesGroup, {origin, origin}, {tile, tile}, {20, 20}, 0, 0, 0, 0, 0});
    for (uint32_t cell = layer.first_cell; cell < world.tiles.cells.size(); ++cell)
      world.tiles.cells[cell] = random.chance(0.05) ? 1 : 0;
    world.finish_layer();
  }
  for (const int32_t corner : {0, -kWorldEdge, kWorldEdge}) {
    const auto group = random.pick<uint8_t>({kSolidGroup, kSolidGroup, kSolidGroup, kSensorGroup, kWalkerGroup});
    add_block(world, random, random.pick({0, 30, 50}), corner, random.pick({px(6), px(12), 2, px(100'000)}), group);
  }
}

TEST(busy_worlds, play_the_same_with_no_caches_at_any_place_and_size) {
  uint32_t busy_steps = 0;
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    RecordedWorld warm;
    RecordedWorld cold;
    populate(warm, seed);
    populate(cold, seed);
    RandomCalls calls[2] = {{warm, seed}, {cold, seed}};
    for (int step = 0; step < 16; ++step) {
      cold.state.revision = 0;
      cold.rebuild_caches();
      warm.step();
      cold.step();
      busy_steps += warm.batch.crowd.size() > 8 ? 1 : 0;
      ASSERT_EQ(warm.checksum(), cold.checksum()) << "seed " << seed << ", step " << step;
      for (uint32_t i = 0; i < 2 * (seed % 3); ++i) calls[i % 2].make_one();
    }
  }
  EXPECT_GT(busy_steps, 2 * scene_count());
}

TEST(busy_worlds, a_step_that_runs_out_of_memory_leaves_no_trace_after_a_rewind) {
  // Each wide box pushes two, too fast for the crowd, so that the step needs more memory.
  const auto begin = [](RecordedWorld& world) {
    world.init(0, 0);
    for (int i = 0; i < 90; ++i) {
      const int part = i % 3;
      const uint32_t entity = world.add_entity(px(part == 0 ? 0 : 10), px(40) * (i / 3) + px(part == 2 ? 10 : 0));
      add_plain_box(world, entity, {{0, 0, px(10), px(part == 0 ? 20 : 10)}}, kSolidGroup);
      world.state.bodies[entity].velocity[kX] = 1;
    }
    world.step();
    for (uint32_t wide = 0; wide < 90; wide += 3) world.state.bodies[wide].velocity[kX] = 20 * kSpeedUnit;
  };
  // A larger crowd moves the solver's lists.
  const auto go_on = [](RecordedWorld& world) {
    Random random(4);
    add_block(world, random, 150, px(5000), px(12), kSolidGroup);
    world.step();
    return world.checksum();
  };
  RecordedWorld calm;
  begin(calm);
  const uint32_t expected = go_on(calm);
  size_t spare = 0;
  for (;; spare += 64) {
    RecordedWorld world;
    Checkpoint start;
    begin(world);
    world.save(start);
    set_memory_limit(bytes_in_use() + spare);
    bool failed = false;
    try {
      world.step();
    } catch (const std::bad_alloc&) {
      failed = true;
    }
    set_memory_limit(INT32_MAX);
    if (!failed) break;
    world.rewind(start);
    ASSERT_EQ(go_on(world), expected) << spare << " bytes to spare";
  }
  EXPECT_GT(spare, 0U);
}

}  // namespace
}  // namespace carom::world
