#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>
#include <vector>

#include "core/memory.h"
#include "world/contacts/contacts.h"
#include "world/save/recorded_world.h"
#include "world/scene.h"

namespace carom::world::balls {
namespace {

uint32_t add_ball(World& world, double x, double y, double radius) {
  const uint32_t entity = world.add_entity(px(x), px(y));
  const struct {
    Shape shape;
    Point centre;
  } circle{{ShapeKind::kCircle, 0, 1, px(radius)}, {}};
  uint32_t slot = 0;
  EXPECT_TRUE(world.add_hitbox(entity, {{}, 0, 0, 0, 0, 0, kSolidGroup, kNoSide, 1, 0}, slot, &circle.shape).ok());
  return entity;
}

// Of sizes so unlike that they need several levels, some far from the origin.
Array<Reach> random_reaches(Random& random) {
  const int32_t centre = random.pick({0, kWorldEdge - px(3000), px(3000) - kWorldEdge});
  Array<Reach> reaches;
  for (int left = random.pick({1, 30, 300}); left > 0; --left) {
    const double radius = random.chance(0.97) ? random.real(1, 12) : random.pick({40.0, 150.0});
    reaches.push(
        {centre + px(random.real(-500, 500)), centre + px(random.real(-300, 300)), static_cast<float>(px(radius))});
  }
  return reaches;
}

TEST(reach_grid, finds_the_pairs_that_trying_all_finds_in_order) {
  size_t total = 0;
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    Random random(seed);
    const Array<Reach> reaches = random_reaches(random);
    std::vector<std::pair<uint32_t, uint32_t>> wanted;
    for (uint32_t a = 0; a < reaches.size(); ++a) {
      for (uint32_t b = a + 1; b < reaches.size(); ++b) {
        const double apart = std::hypot(reaches[a].x - reaches[b].x, reaches[a].y - reaches[b].y);
        if (apart <= reaches[a].radius + reaches[b].radius) wanted.emplace_back(a, b);
      }
    }
    ReachGrid grid;
    Array<Pair> pairs;
    grid.build(reaches);
    grid.find_pairs(pairs);
    std::vector<std::pair<uint32_t, uint32_t>> found;
    for (const Pair& pair : pairs) found.emplace_back(pair.a, pair.b);
    ASSERT_EQ(found, wanted) << "scene " << seed;
    total += found.size();
  }
  EXPECT_GT(total, 100U);
}

TEST(reach_grid, finds_each_disc_in_an_area_once) {
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    Random random(seed);
    const Array<Reach> reaches = random_reaches(random);
    ReachGrid grid;
    grid.build(reaches);
    for (const Reach& near : reaches) {
      const Rect area{{near.x, near.y, near.x + px(random.pick({1, 50, 2000})), near.y + px(random.pick({1, 50}))}};
      std::vector<uint32_t> wanted;
      for (uint32_t i = 0; i < reaches.size(); ++i) {
        const auto [x, y, radius] = reaches[i];
        if (meets(grown({{x, y, x, y}}, static_cast<int32_t>(radius) + 1), area)) wanted.push_back(i);
      }
      Array<uint32_t> found;
      grid.search(area, found);
      std::sort(found.begin(), found.end());
      ASSERT_EQ(std::vector<uint32_t>(found.begin(), found.end()), wanted) << "scene " << seed;
    }
  }
}

TEST(keep_within, gives_the_nearest_point_and_refuses_a_squeeze) {
  const Limit corner[] = {{{1, 0}, 2}, {{0, -1}, 0}};
  Vec2 point{-5, 7};
  ASSERT_TRUE(keep_within(corner, 2, point));
  EXPECT_EQ(std::pair(point.x, point.y), std::pair(2.0, 0.0));
  point = {9, 7};
  ASSERT_TRUE(keep_within(corner, 2, point));
  EXPECT_EQ(std::pair(point.x, point.y), std::pair(9.0, 0.0));
  const Limit press[] = {{{1, 0}, 100}, {{-1, 0}, 0}};
  const Limit narrow_wedge[] = {{{1, 0}, 100}, {normalized({-1, 0.01}), 0}};
  EXPECT_FALSE(keep_within(press, 2, point));
  EXPECT_FALSE(keep_within(narrow_wedge, 2, point));
}

TEST(ball_solver, keeps_momentum_where_one_body_has_more_contacts_than_there_are_colours) {
  constexpr uint32_t kAround = 40;
  Solver solver;
  solver.motions.assign(kAround + 1, {});
  solver.loads.assign(kAround + 1, {});
  solver.motions[0].velocity[kX] = 1000;
  for (uint32_t i = 1; i <= kAround; ++i) solver.constraints.push({0, i, {1, 0}, 0, 0.5F, 0, 0});
  solver.solve(kAround, 8);
  float momentum = 0;
  for (uint32_t i = 0; i <= kAround; ++i) momentum += solver.motions[i].velocity[kX];
  EXPECT_NEAR(momentum, 1000, 0.1);
  EXPECT_LT(solver.motions[0].velocity[kX], 50);
}

TEST(balls, a_pile_on_tiles_falls_asleep_and_touches_what_the_geometry_says) {
  Scene scene(0.25);
  scene.add_tiles({"#....#", "#....#", "#....#", "#\\../#", "######"});
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) add_ball(scene, 24 + 15 * column + row, 20 - 15 * row, 6);
  }
  scene.run(1500);
  for (uint32_t ball = 0; ball < 12; ++ball) {
    EXPECT_NE(scene.state.bodies[ball].flags & kAsleep, 0U);
    EXPECT_EQ(scene.state.bodies[ball].touching, find_touching(scene, ball));
  }
}

TEST(balls, a_step_that_runs_out_of_memory_leaves_no_trace_after_a_rewind) {
  const auto begin = [](RecordedWorld& world) {
    world.init(0, 0.25);
    for (int row = 0; row < 5; ++row) {
      for (int column = 0; column < 8; ++column) add_ball(world, 10 * column, 10 * row, 5);
    }
    add_joint(world, {0, {world.state.bodies[0].id, 0}, {}, 0, px(3), 0, 1});
    world.state.bodies[9].velocity[kX] = 30 * kSpeedUnit;
  };
  const auto go_on = [](RecordedWorld& world) {
    for (int step = 0; step < 5; ++step) world.step();
    return world.checksum();
  };
  RecordedWorld undisturbed;
  begin(undisturbed);
  const uint32_t expected = go_on(undisturbed);
  size_t spare = 0;
  for (bool failed = true; failed; spare += 512) {
    RecordedWorld world;
    Checkpoint start;
    begin(world);
    world.save(start);
    set_memory_limit(bytes_in_use() + spare);
    failed = false;
    try {
      world.step();
    } catch (const std::bad_alloc&) {
      failed = true;
    }
    set_memory_limit(kNoMemoryLimit);
    world.rewind(start);
    ASSERT_EQ(go_on(world), expected) << spare << " bytes to spare";
  }
  EXPECT_GT(spare, 512U);
}

}  // namespace
}  // namespace carom::world::balls
