#include "discs/continuous/path_filter.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "discs/geometry/time_of_impact.h"

namespace carom::test {
namespace {

using namespace discs;

constexpr uint32_t kPathCount = 400;

struct Moves {
  std::vector<Vec2> starts;
  std::vector<Vec2> ends;
  std::vector<double> radii;
  Array<DiscPath> paths;
};

// Mostly small and slow, with a few bullets, giants and points.
void make_moves(uint32_t seed, Moves& moves) {
  std::mt19937 random(seed);
  const auto upto = [&](double most) { return most * (static_cast<double>(random()) / UINT32_MAX); };
  const double origin = seed % 3 == 0 ? -1e10 : 0;
  for (uint32_t i = 0; i < kPathCount; ++i) {
    const double speed = i % 97 == 1 ? 900 : (i % 11 == 0 ? 30 : 1);
    const double radius = i % 53 == 2 ? upto(90) : (i % 31 == 0 ? 0 : 3 + upto(5));
    const Vec2 start = Vec2{upto(1200), upto(1200)} + origin;
    const Vec2 end = start + (Vec2{upto(2), upto(2)} - 1) * speed;
    moves.starts.push_back(start);
    moves.ends.push_back(end);
    moves.radii.push_back(radius);
    moves.paths.push({{lane_min(start, end) - radius, lane_max(start, end) + radius},
                      i,
                      static_cast<float>(radius),
                      is_fast(end - start, radius)});
  }
}

// Whether they touch anywhere along their moves, whichever is cut short by how much. A slow one is at its end.
bool could_touch(const Moves& moves, uint32_t a, uint32_t b) {
  const Vec2 move = moves.ends[a] - moves.starts[a];
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    const Vec2 other_move = moves.ends[b] - moves.starts[b];
    const Vec2 other = moves.ends[b] - other_move * (is_fast(other_move, moves.radii[b]) ? share : 0);
    if (time_to_circle(moves.starts[a] - other, move, moves.radii[a] + moves.radii[b], 0) < 1) return true;
  }
  return false;
}

TEST(PathFilter, keeps_every_pair_that_could_touch_and_drops_most_others) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    Moves moves;
    make_moves(seed, moves);
    PathFilter filter;
    filter.run(moves.paths, moves.starts.data(), moves.ends.data());
    std::vector<bool> kept(kPathCount);
    for (const DiscPath& path : moves.paths) kept[path.disc] = true;
    EXPECT_LT(moves.paths.size(), kPathCount / 2) << "seed " << seed;

    uint32_t pairs = 0;
    for (uint32_t a = 0; a < kPathCount; ++a) {
      if (!is_fast(moves.ends[a] - moves.starts[a], moves.radii[a])) continue;
      for (uint32_t b = 0; b < kPathCount; ++b) {
        if (a == b || !could_touch(moves, a, b)) continue;
        ++pairs;
        ASSERT_TRUE(kept[a] && kept[b]) << "seed " << seed << ", discs " << a << " and " << b;
      }
    }
    EXPECT_GT(pairs, 0U);
  }
}

}  // namespace
}  // namespace carom::test
