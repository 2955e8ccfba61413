#include "world/scene.h"

namespace carom::world {
namespace {

TEST(pushing, a_long_row_ends_where_pooling_adjacent_violators_says) {
  struct Pool {
    double mass;
    double goal;
    uint32_t size;
  };
  for (const int top_speed : {1, 12, 300}) {
    Random random(top_speed);
    Scene scene;
    std::vector<Pool> pools;
    double x = 0;
    for (int i = 0; i < 1000; ++i, x += 10 + random.pick({0.0, 0.0, 0.25, 3.0})) {
      const Spec spec{
          .x = x, .vx = random.between(-top_speed * 8, top_speed * 8) / 8.0, .mass = random.pick({0.5, 1.0, 40.0})};
      scene.add(spec);
      Pool pool{spec.mass, x + spec.vx - 10 * i, 1};
      for (; !pools.empty() && pools.back().goal > pool.goal; pools.pop_back()) {
        const Pool& last = pools.back();
        const double mass = last.mass + pool.mass;
        pool = {mass, (last.goal * last.mass + pool.goal * pool.mass) / mass, last.size + pool.size};
      }
      pools.push_back(pool);
    }
    scene.step();
    uint32_t entity = 0;
    for (const Pool& pool : pools) {
      for (uint32_t i = 0; i < pool.size; ++i, ++entity) {
        ASSERT_NEAR(scene.x(entity), pool.goal + 10 * entity, 1.0 / 16) << "speed " << top_speed << ", box " << entity;
      }
    }
  }
}

// A box that cannot be pushed along y goes through a pass, whereas plain ones go with the crowd.
TEST(pushing, a_crowd_moves_as_a_pass_would_move_it) {
  for (uint32_t seed = 0; seed < 200; ++seed) {
    Scene scenes[2];
    for (const uint32_t options : {0U, kUnpushableY}) {
      Random random(seed);
      Scene& scene = scenes[options == 0 ? 0 : 1];
      scene.add({.x = -10, .y = -20, .h = 100, .mass = kInfinity});
      for (int i = 0; i < 12; ++i) {
        const int column = i / 3;
        scene.add({.x = column * 20.5 + random.pick({0.0, 0.5}),
                   .y = i % 3 * 22 + random.real(-9, 9) / 9 + column % 2 * 11,
                   .w = 20,
                   .h = 20,
                   .vx = random.real(-2, 2),
                   .mass = random.pick({1.0, 1.0, 3.0}),
                   .options = options});
      }
      scene.step();
    }
    for (uint32_t i = 1; i <= 12; ++i) {
      ASSERT_NEAR(scenes[0].x(i), scenes[1].x(i), 3.0 / kPixel) << "seed " << seed << ", box " << i;
    }
  }
}

TEST(pushing, a_push_keeps_the_momentum) {
  Scene scene;
  Random random(1);
  double momentum = 0;
  for (int i = 0; i < 400; ++i) {
    const int row = i / 20;
    const uint32_t box = scene.add({.x = i % 20 * 12 + random.real(0, 2),
                                    .y = row * 12 + random.real(0, 2),
                                    .vx = random.real(-3, 3),
                                    .vy = random.real(-3, 3),
                                    .mass = 1.0 + i % 3});
    momentum += scene.vx(box) * (1 + i % 3);
  }
  EXPECT_GT(scene.run(20).size(), 1000U);
  for (uint32_t i = 0; i < 400; ++i) momentum -= scene.vx(i) * (1 + i % 3);
  EXPECT_NEAR(momentum, 0, 0.05);
}

TEST(pushing, infinite_masses_stop_when_and_where_they_meet) {
  Scene scene;
  const uint32_t chaser = scene.add({.vx = 6, .vy = 1, .mass = kInfinity});
  const uint32_t box = scene.add({.x = 11});
  const uint32_t chased = scene.add({.x = 22, .vx = 2, .mass = kInfinity});
  EXPECT_EQ(count(scene.run(), box, kCrushedEvent), 1);
  EXPECT_EQ(scene.x(chaser), 3);
  EXPECT_EQ(scene.x(chased), 23);
  EXPECT_EQ(scene.vx(chased) + scene.vx(chaser) + scene.vy(chaser) + scene.y(chaser), 0);
}

TEST(crushing, a_press_that_arrives_exactly_crushes_in_the_next_step) {
  Scene scene;
  const uint32_t press = scene.add({.vx = 1, .mass = kInfinity});
  const uint32_t box = scene.add({.x = 12});
  scene.add({.x = 25, .mass = kInfinity});
  EXPECT_EQ(count(scene.run(5), box, kCrushedEvent), 0);
  EXPECT_EQ(count(scene.run(3), box, kCrushedEvent), 1);
  EXPECT_EQ(scene.x(box), 15);
  EXPECT_EQ(scene.vx(press), 0);
}

TEST(crushing, freeing_a_box_never_takes_it_through_a_wall_that_it_was_not_in) {
  Scene scene;
  scene.add({.x = 10, .y = -500, .w = 1, .h = 1000, .mass = kInfinity});
  const uint32_t box = scene.add({});
  scene.add({.x = -38, .y = -30, .w = 40, .h = 80, .mass = kInfinity});
  scene.step();
  EXPECT_EQ(scene.x(box), 0);
  EXPECT_EQ(scene.y(box), -40);
}

TEST(crushing, a_heap_on_one_spot_spreads_out) {
  Scene scene;
  for (int i = 0; i < 60; ++i) scene.add({});
  scene.run(5);
  for (uint32_t i = 0; i < 60; ++i) {
    for (uint32_t k = 0; k < i; ++k) ASSERT_FALSE(overlaps(scene.box_of(i), scene.box_of(k))) << i << " and " << k;
  }
}

TEST(rest, a_stack_sleeps_and_falls_as_one_in_the_step_that_its_floor_goes) {
  Scene scene(0.5);
  scene.add_tiles({"#"});
  for (int i = 50; i > 0; --i) scene.add({.y = -10.0 * i});
  scene.run(3);
  for (const Body& body : scene.state.bodies) ASSERT_NE(body.flags & kAsleep, 0U);
  scene.set_tile(0, 0, 0, 0);
  scene.step();
  for (uint32_t i = 0; i < 50; ++i) ASSERT_EQ(scene.y(i), -10.0 * (50 - i) + 0.5);
}

TEST(rest, a_sleeper_falls_in_the_step_that_its_support_is_pushed_away) {
  Scene scene(0.5);
  scene.add({.x = -100, .y = 10, .w = 300, .mass = kInfinity});
  scene.add({});
  const uint32_t top = scene.add({.x = -9, .y = -10});
  const uint32_t pusher = scene.add({.x = -10, .y = 5, .h = 5});
  scene.run(3);
  scene.set_velocity(pusher, kX, 4);
  EXPECT_EQ(count(scene.run(), top, kLossDownEvent), 1);
  EXPECT_EQ(scene.y(top), -9.5);
}

TEST(slopes, a_walker_pushes_a_loaded_crate_over_a_hill_without_leaving_the_ground) {
  for (const double speed : {0.7, 2.0, 9.0, 40.0}) {
    Scene scene(0.5);
    scene.add_tiles({"......................", "......................", "....../#\\.............",
                     "....ab###\\............", "######################"});
    const uint32_t walker = scene.add({.x = 10, .y = 48, .w = 12, .h = 16, .mass = 1e6});
    const uint32_t crate = scene.add({.x = 22, .y = 46, .w = 12, .h = 18, .options = kCarries});
    const uint32_t load = scene.add({.x = 26, .y = 42, .w = 4, .h = 4});
    scene.step();
    while (scene.x(walker) < 200 && scene.state.tick < 400) {
      scene.set_velocity(walker, kX, speed);
      const std::vector<Event> events = scene.run();
      for (const uint32_t entity : {walker, crate, load})
        ASSERT_EQ(count(events, entity, kLossDownEvent), 0) << speed << " " << entity << " " << scene.x(walker);
      ASSERT_NEAR(scene.vx(walker), speed, 0.001);
    }
    EXPECT_GE(scene.x(walker), 200);
    EXPECT_EQ(scene.x(load), scene.x(crate) + 4) << speed;
    EXPECT_EQ(scene.y(load), 42);
  }
}

TEST(carrying, a_stack_rides_a_lift_exactly_at_any_speed) {
  for (const double speed : {0.013, -0.3, 3.7, -21.1, 300.3}) {
    Scene scene(0.5);
    const uint32_t lift = scene.add({.y = 0, .w = 50, .mass = kInfinity});
    for (int i = 1; i <= 3; ++i) scene.add({.x = 3.0 * i, .y = -10.0 * i});
    scene.step();
    scene.set_velocity(lift, kX, speed);
    scene.set_velocity(lift, kY, -speed / 3);
    EXPECT_TRUE(scene.run(30).empty()) << speed;
    scene.set_velocity(lift, kY, 0);
    EXPECT_TRUE(scene.run(3).empty()) << speed;
    for (uint32_t i = 1; i <= 3; ++i) {
      EXPECT_EQ(scene.x(i), scene.x(lift) + 3 * i) << speed;
      EXPECT_EQ(scene.y(i), scene.y(lift) - 10 * i) << speed;
      EXPECT_EQ(scene.vx(i) + scene.vy(i), 0) << speed;
    }
  }
}

TEST(overlaps, entities_that_fly_side_by_side_never_meet_and_those_that_cross_do) {
  Scene scene;
  const uint32_t leader = scene.add({.x = 10, .vx = 500, .vy = 300});
  scene.add({.vx = 500, .vy = 300, .group = kSensorGroup});
  EXPECT_EQ(count(scene.run(3), leader, kOverlapEvent), 0);
  const uint32_t early =
      scene.add({.x = scene.x(leader) + 400, .y = scene.y(leader) + 140, .vy = 500, .group = kSensorGroup});
  const uint32_t on_time = scene.add(
      {.x = scene.x(leader) + 258, .y = scene.y(leader) - 100, .w = 1, .h = 1, .vy = 500, .group = kSensorGroup});
  const std::vector<Event> events = scene.run();
  EXPECT_EQ(count(events, early, kOverlapEvent), 0);
  EXPECT_GE(count(events, on_time, kOverlapEvent), 1);
}

TEST(overlaps, a_sensor_is_met_on_the_way_along_a_wall_and_not_on_the_short_cut) {
  Scene scene;
  scene.add({.y = 110, .w = 2000, .mass = kInfinity});
  const uint32_t along = scene.add({.x = 500, .y = 105, .w = 1, .h = 1, .group = kSensorGroup});
  const uint32_t short_cut = scene.add({.x = 500, .y = 55, .w = 1, .h = 1, .group = kSensorGroup});
  scene.add({.vx = 1000, .vy = 1000});
  const std::vector<Event> events = scene.run();
  EXPECT_EQ(count(events, along, kOverlapEvent), 1);
  EXPECT_EQ(count(events, short_cut, kOverlapEvent), 0);
}

TEST(sleep, a_floating_box_that_a_crate_holds_down_sinks_on_once_its_support_has_gone) {
  for (const double gravity_scale : {0.0, -0.5}) {
    Scene scene(0.5);
    const uint32_t support = scene.add({.x = 0, .y = 32, .w = 16, .h = 16, .mass = kInfinity, .options = kCarriesNot});
    const uint32_t floater = scene.add({.x = 0, .y = 16, .w = 16, .h = 16});
    scene.add({.x = 0, .y = 0, .w = 16, .h = 16, .mass = 4});
    scene.tune(floater, [=](Traits& traits) {
      traits.has_gravity_scale = 1;
      traits.gravity_scale = gravity_scale;
    });
    for (int step = 0; step < 5; ++step) scene.step();
    EXPECT_EQ(scene.y(floater), 16);
    scene.set_velocity(support, kX, 2);
    for (int step = 0; step < 20; ++step) scene.step();
    EXPECT_GT(scene.y(floater), 30) << gravity_scale;
  }
}

TEST(caches, move_by_climbs_no_step_without_gravity_whether_or_not_the_occupancy_grid_is_current) {
  for (const bool is_current : {true, false}) {
    Scene scene;
    scene.add_tiles({"....", "..#.", "####"});
    const uint32_t box = scene.add({.x = 20, .y = 20, .w = 12, .h = 12});
    scene.tune(box, [](Traits& traits) { traits.step_height = 16; });
    scene.step();
    if (!is_current) scene.tiles.occupancy.invalidate();
    scene.move_by(box, px(4), 0);
    EXPECT_EQ(scene.x(box), 20);
    EXPECT_EQ(scene.y(box), 20);
  }
}

TEST(caches, an_edit_elsewhere_changes_no_touch_however_the_caches_came_about) {
  Scene scene;
  scene.add({.y = 20, .w = 40, .h = 4, .mass = kInfinity, .one_way = kUp});
  const uint32_t box = scene.add({.y = 12, .w = 10, .h = 10, .vy = -2});
  scene.step();
  scene.set_velocity(box, kY, 0);
  scene.add({.x = 4096, .y = 10});
  EXPECT_EQ(scene.touching(box), 0U);
  scene.rebuild_caches();
  EXPECT_EQ(scene.touching(box), 0U);
}

}  // namespace
}  // namespace carom::world
