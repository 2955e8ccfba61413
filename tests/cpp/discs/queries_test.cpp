#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "discs/scenes.h"

namespace carom::test {
namespace {

bool is_sought(const Disc& disc, const QueryOptions& options) {
  return !is_tombstone(disc.id) && disc.id != options.ignored && can_collide(disc.filter, options.filter);
}

void expect_area(Simulation& world, const Area& area, const QueryOptions& options, size_t& found) {
  std::vector<uint32_t> expected;
  for (uint32_t slot = 0; slot < world.state().discs.size(); ++slot) {
    const Vec2 at = world.position(slot);
    const double dx = std::max({area.low.x - at[0], at[0] - area.high.x, 0.0});
    const double dy = std::max({area.low.y - at[1], at[1] - area.high.y, 0.0});
    const double reach = world.disc(slot).radius + area.margin;
    if (dx * dx + dy * dy <= reach * reach && is_sought(world.disc(slot), options)) expected.push_back(slot);
  }
  const std::span<const uint32_t> slots = world.overlapping(area, options);
  ASSERT_EQ(std::vector<uint32_t>(slots.begin(), slots.end()), expected);
  found += expected.size();
}

void expect_nearest(Simulation& world, Vec2 to, double reach, const QueryOptions& options) {
  std::pair<double, uint32_t> best = {reach, kNotFound};
  for (uint32_t slot = 0; slot < world.state().discs.size(); ++slot) {
    const double gap = length(world.position(slot) - to) - std::fabs(world.disc(slot).radius);
    if (!std::isnan(gap) && is_sought(world.disc(slot), options)) best = std::min(best, {std::max(gap, 0.0), slot});
  }
  ASSERT_EQ(world.nearest(to, reach, options), best.second);
}

void expect_cast(Simulation& world, const Cast& cast, const QueryOptions& options, size_t& hits) {
  std::pair<double, uint32_t> first = {1, UINT32_MAX};
  const auto offer = [&](Landing landing, uint32_t id) {
    if (landing.fraction >= 0) first = std::min(first, {landing.fraction, id});
  };
  const Vec2 from = to_vec2(cast.from);
  for (uint32_t slot = 0; slot < world.state().discs.size(); ++slot) {
    const Disc& disc = world.disc(slot);
    if (!is_sought(disc, options)) continue;
    offer(cast_at_circle(from - world.position(slot), to_vec2(cast.move), std::fabs(disc.radius) + cast.radius),
          disc.id);
  }
  for (const WallShape& wall : world.wall_index().shapes()) {
    if (can_collide(options.filter, wall.filter))
      offer(cast_at_wall(wall, from, to_vec2(cast.move), cast.radius), wall.id);
  }
  const Hit& hit = world.cast(cast, options);
  ASSERT_EQ(hit.other, first.second == UINT32_MAX ? 0 : first.second);
  if (hit.other == 0) return;
  ASSERT_EQ(hit.fraction, first.first);
  ++hits;
}

// Spread evenly, along a line, in islands, or with a few far off.
Vec2 place_in(uint32_t layout, Random& random, double reach) {
  const Vec2 at = random.point(reach);
  if (layout == 1) return Vec2{30 * at[0], 0};
  if (layout == 2) return at / 3 + Vec2{1e6, -3e5} * (1.0 * random.below(4));
  if (layout == 3) return at - 1e9;
  return layout == 4 && random.chance(0.03) ? at * random.pick({1e3, 1e12}) : at;
}

TEST(Queries, find_what_a_look_at_everything_finds_while_discs_move_come_and_go) {
  size_t found = 0;
  size_t hits = 0;
  for (uint32_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Simulation world;
    const uint32_t count = random.pick({10, 30, 200, 900});
    const double reach = std::sqrt(count) * random.pick({3, 15, 200});
    const auto place = [&] { return place_in(seed % 5, random, reach); };
    const auto radius = [&] {
      return random.chance(0.05) ? random.pick({0.0, -7.0, 60.0, 400.0}) : seed % 7 == 0 ? 0 : random.real(3, 8);
    };
    const auto add = [&] {
      const Filter filter = {random.pick({flag::kRed, flag::kBlue}), flag::kWall};
      world.add_disc(place(), {.velocity = random.point(3), .radius = radius(), .filter = filter});
    };
    for (uint32_t i = 0; i < count; ++i) add();
    world.add_disc(splat(kInfinity - kInfinity), {});
    if (seed % 4 == 0) world.add_disc(place(), {.radius = 1e20, .filter = {flag::kBall, flag::kWall}});
    for (uint32_t left = random.pick({0, 40}); left > 0; --left) {
      const Vec2 from = place();
      add_segment(world, from, from + random.point(50), {.curve_f = random.pick({kInfinity, 1.0, -0.5})});
    }

    for (int round = 0; round < 300 && !HasFailure(); ++round) {
      const uint32_t slot = random.below(world.state().discs.size());
      if (random.chance(0.02)) {
        world.step();
      } else if (random.chance(0.2)) {
        world.position(slot) = place();
        world.note_moved(slot);
      } else if (random.chance(0.05)) {
        world.disc(slot).radius = radius();
        world.reshape(slot);
      } else if (random.chance(0.1) && !is_tombstone(world.disc(slot).id)) {
        world.remove_disc(slot);
        add();
      }
      const QueryOptions options = {{flag::kAll, random.pick({flag::kAll, flag::kRed | flag::kWall})},
                                    world.disc(random.below(count / 2)).id};
      const Vec2 at = place();
      const double size = random.pick({0.0, 20.0, 60.0, 300.0, 1e7});
      const Vec2 end = at + lane_abs(random.point(size));
      expect_area(world, {to_point(at), to_point(end), random.pick({0.0, 25.0})}, options, found);
      expect_nearest(world, at + random.point(size), random.pick({kInfinity, 30.0}), options);
      const Vec2 move = random.point(4 * size) * random.pick({Vec2{1, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 1}});
      expect_cast(world,
                  {to_point(at - move * random.pick({0.0, 0.5})), to_point(move), random.pick({0.0, 0.0, 4.0, 70.0})},
                  options, hits);
    }
  }
  EXPECT_GT(found, 50'000U);
  EXPECT_GT(hits, 3000U);
}

}  // namespace
}  // namespace carom::test
