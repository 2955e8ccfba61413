#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include "discs/scenes.h"

namespace carom::test {
namespace {

constexpr int32_t kTile = 16 * kUnitsPerPx;
constexpr uint32_t kKindsOfTile = 9;

void add_loop(std::vector<TileSide>& sides, uint32_t tile, const std::vector<std::pair<int32_t, int32_t>>& corners) {
  for (size_t i = 0; i < corners.size(); ++i) {
    const auto [x0, y0] = corners[i];
    const auto [x1, y1] = corners[(i + 1) % corners.size()];
    sides.push_back({tile, x0, y0, x1, y1, kTile / static_cast<int32_t>(tile)});
  }
}

// 1 is a block. Then come slopes, a ledge, a hollow tile, a chain, and one with too many sides to follow.
std::vector<TileSide> tile_sides() {
  std::vector<TileSide> sides;
  add_loop(sides, 2, {{0, kTile}, {kTile, 0}, {kTile, kTile}});
  add_loop(sides, 3, {{0, 0}, {kTile, kTile / 2}, {kTile, kTile}, {0, kTile}});
  add_loop(sides, 4, {{0, 0}, {kTile / 3, kTile}, {0, kTile}});
  sides.push_back({5, 0, 0, kTile, 0, kTile, 1});
  sides.push_back({6});
  sides.push_back({7, kTile, kTile, 0, kTile});
  sides.push_back({7, 0, kTile, kTile, 0});
  for (int32_t i = 0; i < 600; ++i) sides.push_back({8, i, 9, i + 1, 9});
  return sides;
}

uint32_t random_tile(Random& random, double solid_share) {
  if (random.chance(0.002)) return kKindsOfTile - 1;
  return random.chance(0.2) ? random.below(kKindsOfTile - 1) : random.chance(solid_share) ? 1 : 0;
}

void add_map(Simulation& world, Random& random, double solid_share) {
  const TileGrid grid = {-kTile * 9 + 3, -kTile * 8, kTile, kTile, 1 + random.below(40), 1 + random.below(40)};
  std::vector<uint32_t> tiles(grid.columns * grid.rows);
  for (uint32_t& tile : tiles) tile = random_tile(random, solid_share);
  ASSERT_TRUE(world.add_tiles({grid, tiles, tile_sides()}).ok());
}

void edit_at_random(Simulation& world, Random& random, double solid_share) {
  const StaticGeometry& geometry = world.state().geometry;
  const uint32_t slot = random.below(geometry.walls.size());
  const Wall wall = geometry.walls[slot];
  const uint32_t map = random.below(geometry.maps.size());
  if (random.chance(0.6)) {
    if (geometry.maps.empty() || is_tombstone(geometry.maps[map].id)) return;
    const TileGrid grid = geometry.maps[map].grid;
    const Cell cell = {static_cast<int32_t>(random.below(grid.columns)), static_cast<int32_t>(random.below(grid.rows))};
    ASSERT_TRUE(world.set_tile(map, cell, random_tile(random, solid_share)).ok());
  } else if (is_tombstone(wall.id) || random.chance(0.2)) {
    const Vec2 from = random.point(200);
    add_segment(world, from, from + random.point(60), {.curve_f = random.pick({kInfinity, 1.0})});
  } else if (wall.kind == WallKind::kVertex && random.chance(0.6)) {
    world.move_vertex(slot, random.chance(0.02) ? splat(1e40) : wall.point + random.point(30));
  } else if (wall.kind != WallKind::kPlane && random.chance(0.4)) {
    world.remove_wall(slot);
    if (wall.kind == WallKind::kTiles) add_map(world, random, solid_share);
  } else {
    world.edit_wall(slot).filter.mask = random.pick({0U, flag::kRed, flag::kAll, flag::kAll});
  }
}

// Of each live shape in its order: which it is, and where.
std::vector<std::vector<double>> shapes_of(Simulation& world) {
  WallIndex& index = const_cast<WallIndex&>(world.wall_index());
  std::vector<std::vector<double>> shapes;
  for (const uint32_t slot : index.in_order()) {
    const WallShape& shape = index.shapes()[slot];
    if (shape.filter.group == 0) continue;
    shapes.push_back({1.0 * shape.id, 1.0 * shape.filter.mask, shape.first[0], shape.first[1], shape.second[0],
                      shape.second[1], shape.center[0], shape.center[1], shape.offset});
  }
  return shapes;
}

// A copy knows nothing of the edits: it traces every map and indexes every wall afresh.
void expect_like_a_fresh_copy(Simulation& world, Random& random) {
  Simulation copy;
  ASSERT_TRUE(restore<State>(copy, snapshot_of(world)).ok());
  ASSERT_TRUE(shapes_of(world) == shapes_of(copy));
  for (int step = 0; step < 2; ++step) {
    const Cast cast = {to_point(random.point(250)), to_point(random.point(300)), random.pick({0.0, 5.0})};
    const Hit hit = world.cast(cast, {});
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits must be equal.
    ASSERT_EQ(std::memcmp(&hit, &copy.cast(cast, {}), sizeof hit), 0);
    world.step();
    copy.step();
    ASSERT_EQ(checksum_of(world), checksum_of(copy));
  }
}

TEST(WallEdits, an_edited_or_rewound_world_goes_on_like_one_indexed_afresh) {
  for (uint32_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Simulation world;
    world.set_continuous(seed % 5 == 0);
    const double solid_share = random.pick({0.02, 0.5, 0.98});
    add_box(world, 260);
    for (uint32_t left = random.below(3); left > 0; --left) add_map(world, random, solid_share);
    for (int i = 0; i < 60; ++i) {
      const double damping = random.pick({1.0, 1e-30});
      world.add_disc(random.point(250),
                     {.velocity = random.point(4), .damping = damping, .radius = random.real(2, 12)});
    }
    State checkpoints[2];
    for (State& checkpoint : checkpoints) world.save(checkpoint);
    for (int round = 0; round < 30 && !HasFailure(); ++round) {
      for (uint32_t left = random.below(6); left > 0; --left) {
        edit_at_random(world, random, solid_share);
        if (random.chance(0.7)) world.step();
      }
      if (random.chance(0.2)) world.rewind(checkpoints[random.below(2)]);
      if (random.chance(0.4)) world.save(checkpoints[random.below(2)]);
      expect_like_a_fresh_copy(world, random);
    }
  }
}

TEST(WallEdits, digging_and_rolling_it_back_never_builds_the_index_anew) {
  Simulation world;
  const std::vector<uint32_t> solid(64 * 64, 1);
  ASSERT_TRUE(world.add_tiles({{0, 0, kTile, kTile, 64, 64}, solid}).ok());
  add_segment(world, Vec2{-9, 0}, Vec2{-9, 50});
  const uint64_t generation = world.wall_index().generation();
  State checkpoint;
  Random random(1);
  for (int32_t i = 0; i < 500; ++i) {
    world.save(checkpoint);
    ASSERT_TRUE(world.set_tile(0, {i * 7 % 64, i * 13 % 61}, 0).ok());
    world.move_vertex(1, random.point(50));
    add_segment(world, random.point(50), random.point(50));
    ASSERT_EQ(world.wall_index().generation(), generation);
    if (i % 2 == 0) world.rewind(checkpoint);
    ASSERT_EQ(world.wall_index().generation(), generation);
  }
}

TEST(WallEdits, a_new_wall_wakes_only_the_discs_near_it) {
  Simulation world;
  add_segment(world, Vec2{0, -900}, Vec2{1, -900});
  for (const double x : {0.0, 700.0}) world.add_disc(Vec2{x, 0}, {});
  for (int step = 0; step < 40; ++step) world.step();
  ASSERT_EQ(*world.activity().awake.words(), 0U);
  add_segment(world, Vec2{-50, 4}, Vec2{50, 4});
  world.step();
  EXPECT_EQ(world.position(0)[1], -6);
  EXPECT_EQ(*world.activity().awake.words(), 1U);
}

}  // namespace
}  // namespace carom::test
