#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "core/canonical.h"
#include "discs/reference.h"
#include "discs/scenes.h"

namespace carom::test {
namespace {

bool same_bits(Vec2 a, Vec2 b) {
  return canonical_bits(a[0]) == canonical_bits(b[0]) && canonical_bits(a[1]) == canonical_bits(b[1]);
}

struct Trial {
  uint32_t steps = 0;
  // Fewer would mean that the scene tests nothing.
  size_t least_contacts = 1;
  // Recording keeps touching discs awake, so most runs go without.
  bool recording = false;
  std::function<void(uint32_t step)> before_step = [](uint32_t) {};
};

void expect_reference_steps(Simulation& world, const Trial& run) {
  world.record(run.recording ? Recording::kContacts : Recording::kNothing);
  size_t contacts = 0;
  for (uint32_t step = 0; step < run.steps; ++step) {
    run.before_step(step);
    world.compact();
    State expected = world.state();
    const std::vector<Meeting> touches = reference_step(expected);
    contacts += touches.size();
    world.step();

    for (uint32_t i = 0; i < expected.discs.size(); ++i) {
      if (same_bits(world.position(i), expected.positions[i]) &&
          same_bits(world.disc(i).velocity, expected.discs[i].velocity))
        continue;
      FAIL() << "disc " << i << " differs after step " << step;
    }
    std::vector<Meeting> reported;
    for (const Contact& contact : world.activity().contacts)
      reported.push_back({static_cast<uint32_t>(contact.disc), contact.other});
    ASSERT_TRUE(reported == (run.recording ? touches : std::vector<Meeting>{})) << "contacts of step " << step;
  }
  EXPECT_GE(contacts, run.least_contacts);
}

void add_random_segments(Simulation& world, Random& random, uint32_t count, double reach) {
  for (uint32_t i = 0; i < count; ++i) {
    const Vec2 from = random.point(reach);
    const Vec2 to = from + random.point(random.pick({0.0, 30.0, 60.0, 400.0}));
    const double bias = random.chance(0.3) ? random.real(-30, 30) : 0;
    const double curve_f = random.pick({kInfinity, kInfinity, random.real(-3, 12), 0.0, 6e-17, 1e9});
    add_segment(world, from, to, {.offset = bias, .curve_f = curve_f, .b_coef = random.real(0, 1)});
  }
}

TEST(FastStep, EqualsTheReferenceInAGas) {
  Simulation world;
  Random random(1);
  add_box(world, add_gas(world, random, 3000, 0.25));
  expect_reference_steps(world, {.steps = 30, .least_contacts = 8000});
}

TEST(FastStep, EqualsTheReferenceOnEitherSideOfUsingTheGrid) {
  for (const uint32_t count : {2U, 3U, 11U, 33U, PairStage::kMostWithoutGrid, PairStage::kMostWithoutGrid + 1, 130U}) {
    Simulation world;
    Random random(count);
    add_box(world, add_gas(world, random, count, 0.35));
    expect_reference_steps(world, {.steps = 400, .recording = count % 2 == 1});
  }
}

TEST(FastStep, EqualsTheReferenceInAPileUnderGravity) {
  Simulation world;
  Random random(2);
  add_box(world, add_gas(world, random, 2000, 0.8));
  for (uint32_t i = 0; i < 2000; ++i) {
    world.disc(i).gravity = Vec2{0, 0.5};
    world.disc(i).b_coef = 0.3;
  }
  expect_reference_steps(world, {.steps = 40, .least_contacts = 100'000, .recording = true});
}

TEST(FastStep, EqualsTheReferenceWithAThousandOnOneSpot) {
  Simulation world;
  Random random(3);
  for (int i = 0; i < 1000; ++i) world.add_disc(i % 2 == 0 ? Vec2{} : random.point(1), {});
  expect_reference_steps(world, {.steps = 12, .least_contacts = 10'000});
}

TEST(FastStep, EqualsTheReferenceWithRadiiFromZeroToTenMillion) {
  Simulation world;
  Random random(4);
  world.add_disc(Vec2{0, 1e7 + 300}, {.radius = 1e7, .inv_mass = 1e-9});
  for (int i = 0; i < 1500; ++i) {
    const double radius = random.pick({0.0, 0.01, 1.0, 3.0, 3.0, 5.0, random.real(0, 25), i % 100 == 0 ? 90.0 : 2.0});
    world.add_disc(random.point(400), {.velocity = random.point(4), .gravity = Vec2{0, 0.3}, .radius = radius});
  }
  world.add_disc(Vec2{-1e7 - 350, 0}, {.radius = 1e7, .inv_mass = 1e-6});
  expect_reference_steps(world, {.steps = 40, .least_contacts = 5000});
}

TEST(FastStep, EqualsTheReferenceWithMoreSizesThanLayers) {
  Simulation world;
  Random random(5);
  for (int i = 0; i < 400; ++i) {
    const double radius = std::pow(4.0, i % 20 - 6);
    world.add_disc(random.point(6 * radius), {.velocity = random.point(radius), .radius = radius});
  }
  expect_reference_steps(world, {.steps = 30, .least_contacts = 500});
}

TEST(FastStep, EqualsTheReferenceInCrowdsFarApartAndFarOut) {
  Simulation world;
  Random random(6);
  for (const double far : {0.0, 1e5, -1e6, 3e7, -1e9, 1e13}) add_gas(world, random, 250, 0.5, Vec2{far, -far / 3});
  expect_reference_steps(world, {.steps = 30, .least_contacts = 5000});
}

TEST(FastStep, EqualsTheReferenceInThinRowsAndColumns) {
  for (const Vec2 stride : {Vec2{17, 0}, Vec2{0, 17}, Vec2{12, -12}}) {
    Simulation world;
    Random random(7);
    for (int i = 0; i < 700; ++i) {
      world.add_disc(stride * static_cast<double>(i), {.velocity = stride * random.real(-0.2, 0.2), .radius = 8});
    }
    expect_reference_steps(world, {.steps = 25, .least_contacts = 1000});
  }
}

TEST(FastStep, EqualsTheReferenceAsAGasTurnsIntoACrowdAndBack) {
  Simulation world;
  Random random(9);
  add_box(world, add_gas(world, random, 1201, 0.2));
  const auto breathe = [&](uint32_t step) {
    for (uint32_t i = 0; i < 1201 && step % 20 == 10; ++i) {
      world.position(i) *= step % 40 == 10 ? 0.3 : 2;
      world.wake(i);
    }
  };
  expect_reference_steps(world, {.steps = 80, .least_contacts = 20'000, .before_step = breathe});
}

TEST(FastStep, EqualsTheReferenceWhereDiscsBarelyTouch) {
  for (const double scale : {1e-7, 1e-3, 1.0, 1e6}) {
    Simulation world;
    Random random(10);
    for (int i = 0; i < 600; ++i) {
      const Vec2 at = random.point(random.pick({3e3, 1e7, 1e13})) * scale;
      const Vec2 way = random.point(1);
      const double radius = random.real(4, 8) * scale;
      world.add_disc(at, {.radius = radius});
      world.add_disc(at + way / length(way) * (2 * radius * (1 - 1e-12)), {.radius = radius});
    }
    expect_reference_steps(world, {.steps = 3, .least_contacts = 300, .recording = true});
  }
}

TEST(FastStep, EqualsTheReferenceInGasesOfManySizesAndSpeeds) {
  for (uint32_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Simulation world;
    Random random(seed);
    const uint32_t count = 90 + random.below(700);
    add_box(world, add_gas(world, random, count, random.real(0.05, 0.6)));
    const double speed = random.pick({0.3, 1.0, 6.0});
    const double odd_share = random.pick({0.0, 0.02, 0.4});
    for (uint32_t i = 0; i < count; ++i) {
      world.disc(i).velocity *= speed;
      if (random.chance(odd_share)) world.disc(i).radius *= random.pick({0.02, 0.2, 3.0});
    }
    expect_reference_steps(world, {.steps = 40, .least_contacts = 20});
  }
}

TEST(FastStep, EqualsTheReferenceInAGasTooLargeForTheCaches) {
  Simulation world;
  Random random(11);
  add_gas(world, random, PairStage::kMostInCache + 1, 0.05);
  expect_reference_steps(world, {.steps = 1, .least_contacts = 1000});
}

TEST(FastStep, EqualsTheReferenceAmongManySegments) {
  Simulation world;
  Random random(8);
  const double reach = add_gas(world, random, 300, 0.02);
  add_box(world, reach);
  add_random_segments(world, random, 400, reach);
  expect_reference_steps(world, {.steps = 80, .least_contacts = 3000, .recording = true});
}

TEST(FastStep, EqualsTheReferenceWhereDiscsOfManyKindsShareSafeRegions) {
  for (const double far : {0.0, -3e6}) {
    Simulation world;
    Random random(12);
    const Vec2 center = {far, far / 7};
    const double reach = add_gas(world, random, 200, 0.06, center);
    for (uint32_t i = 0; i < 200; ++i) {
      world.disc(i).radius = random.pick({0.5, 6.0, 8.0, 8.5, 20.0});
      world.disc(i).filter.group = random.pick({flag::kRed, flag::kBlue});
    }
    for (int i = 0; i < 300; ++i) {
      const Vec2 from = center + random.point(reach);
      add_segment(world, from, from + random.point(15),
                  {.offset = random.pick({0.0, 0.0, -5.0}),
                   .curve_f = random.pick({kInfinity, random.real(-1, 3)}),
                   .filter = {flag::kWall, random.pick({flag::kRed, flag::kAll})}});
    }
    expect_reference_steps(world, {.steps = 120, .least_contacts = 3000, .recording = far == 0});
  }
}

TEST(FastStep, EqualsTheReferenceWhenAFewSleepingDiscsAreWoken) {
  for (uint32_t seed = 0; seed < 20 && !HasFailure(); ++seed) {
    Simulation world;
    Random random(seed);
    const uint32_t count = 5 + random.below(PairStage::kMostWithoutGrid - 4);
    const double reach = std::sqrt(count) * 13;
    for (uint32_t i = 0; i < count; ++i) world.add_disc(random.point(reach), {.damping = 1e-30});
    const auto throw_one = [&](uint32_t step) {
      if (step % 50 != 49) return;
      const uint32_t index = random.below(count);
      world.position(index) = random.point(reach);
      world.wake(index);
    };
    expect_reference_steps(world, {.steps = 500, .before_step = throw_one});
  }
}

TEST(FastStep, EqualsTheReferenceWhenABulletWakesARestingCrowd) {
  Simulation world;
  for (int row = 0; row < 30; ++row) {
    for (int column = 0; column < 40; ++column) {
      // Every other row is touching, which is a contact that changes nothing.
      world.add_disc(Vec2{column * (row % 2 == 0 ? 20.0 : 23.0), row * 26.0}, {.damping = 1e-30});
    }
  }
  const auto shoot = [&](uint32_t step) {
    if (step % 40 != 20) return;
    world.position(step) = Vec2{-50, step * 3.0};
    world.disc(step) = {.velocity = Vec2{14, 3}, .damping = 1, .inv_mass = 0.001, .id = world.disc(step).id};
    world.wake(step);
  };
  expect_reference_steps(world, {.steps = 150, .least_contacts = 10'000, .before_step = shoot});
}

TEST(FastStep, EqualsTheReferenceWhenSpeedAlonePassesAlongASleepingRow) {
  Simulation world;
  for (int i = 0; i < 200; ++i) world.add_disc(Vec2{i * 20.0 - (i == 0 ? 1 : 0), 0}, {.damping = 1, .b_coef = 1});
  const auto nudge = [&](uint32_t step) {
    if (step != 40) return;
    world.disc(0).velocity = Vec2{1, 0};
    world.wake(0);
  };
  expect_reference_steps(world, {.steps = 45, .before_step = nudge});
  EXPECT_EQ(world.disc(199).velocity[0], 1);
}

Disc random_disc(Random& random, double oddness) {
  const auto odd = [&](double usual, std::initializer_list<double> others) {
    return random.chance(oddness) ? random.pick(others) : usual;
  };
  const auto flags = [&] { return random.chance(0.8) ? flag::kAll : random.below(64); };
  return {.velocity = random.point(odd(random.pick({0.0, 3.0}), {100, 1e9, 1e300})),
          .gravity = random.point(random.chance(0.1) ? 0.2 : 0),
          .damping = odd(random.pick({1e-40, 0.0, 0.99}), {-1, 3}),
          .radius = odd(random.real(3, 12), {0, -9, 200, 1e7, 1e30, 1e200, kInfinity}),
          .inv_mass = odd(random.real(0.1, 3), {0, 0, -1, 1e250}),
          .b_coef = odd(random.real(0, 1), {-1000, 1000}),
          .filter = {flags(), flags()}};
}

void change_at_random(Simulation& world, Random& random, double reach, double oddness) {
  const uint32_t index = random.below(world.state().discs.size());
  const uint32_t id = world.disc(index).id;
  const uint32_t other = world.disc(random.below(world.state().discs.size())).id;
  const uint32_t wall = random.below(world.state().geometry.walls.size());
  if (random.chance(0.3)) {
    world.position(index) = random.point(reach);
    world.wake(index);
  } else if (random.chance(0.05)) {
    world.disc(index) = random_disc(random, oddness);
    world.disc(index).id = id;
    world.reshape(index);
  } else if (random.chance(0.05)) {
    world.remove_disc(index);
    world.add_disc(random.point(reach), random_disc(random, oddness));
  } else if (random.chance(0.05)) {
    world.add_joint({random.real(0, 90), random.real(0, 200), random.pick({kInfinity, 0.01}), id, other});
  } else if (is_tombstone(world.state().geometry.walls[wall].id)) {
    add_random_segments(world, random, 1, reach);
  } else if (world.state().geometry.walls[wall].kind == WallKind::kVertex && random.chance(0.3)) {
    world.move_vertex(wall, random.point(reach));
  } else if (random.chance(0.03)) {
    world.edit_wall(wall).filter.mask = random.pick({0U, flag::kAll});
  } else if (random.chance(0.03)) {
    world.remove_wall(wall);
    add_random_segments(world, random, 1, reach);
  }
}

TEST(FastStep, EqualsTheReferenceInRandomScenesWithAbsurdValuesAndEdits) {
  for (uint32_t seed = 0; seed < 36 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Simulation world;
    Random random(seed);
    const uint32_t count = random.pick({20, 70, 150, 300});
    const double reach = std::sqrt(count) * random.pick({12, 25, 50});
    const double oddness = random.pick({0.0, 0.003, 0.03});
    for (uint32_t i = 0; i < count; ++i) world.add_disc(random.point(reach), random_disc(random, oddness));
    add_box(world, reach);
    add_random_segments(world, random, seed % 4 == 1 ? 100 : 12, reach);
    if (oddness > 0.01) add_segment(world, random.point(random.pick({1e-200, 1e200})), random.point(1e-200));
    expect_reference_steps(world, {.steps = 100, .recording = seed % 3 == 0, .before_step = [&](uint32_t) {
                                     change_at_random(world, random, reach, oddness);
                                   }});
  }
}

}  // namespace
}  // namespace carom::test
