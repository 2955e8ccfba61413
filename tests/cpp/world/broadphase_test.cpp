#include "world/broadphase/broadphase.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "world/scene.h"
#include "world/tiles/layer_index.h"

namespace carom::world {
namespace {

// Groups 0 and 1 are partners, and 0 is its own. Two slots in a row share an owner.
constexpr uint32_t kPartners[kMaxGroups] = {3, 1};

class RandomBroadPhase : public BroadPhase {
 public:
  RandomBroadPhase(uint32_t seed, uint32_t count) : random_(seed) {
    reset(count);
    set_blockers(kPartners);
    for (uint32_t slot = 0; slot < count; ++slot) change(slot);
  }

  void change_any() { change(random_.between(0, static_cast<int>(proxies.size()) - 1)); }

  Rect any_box() {
    const int32_t far = patch_ * random_.between(-2, 2);
    const int32_t largest = random_.chance(0.03) ? side_ : px(12);
    return shifted({{0, 0, random_.between(1, largest), random_.between(1, px(12))}}, far + random_.between(0, side_),
                   random_.between(0, side_) - far);
  }

 private:
  void change(uint32_t slot) {
    if (!holds(slot)) {
      boxes[slot] = any_box();
      return insert(slot, slot / 2, random_.between(0, 2));
    }
    if (random_.chance(0.2)) return remove(slot);
    if (random_.chance(0.4)) return random_.chance(0.7) ? track(slot) : release(slot);
    const int32_t velocity[2] = {random_.between(-9, 9) * kSpeedUnit, random_.between(-9, 9) * kSpeedUnit};
    boxes[slot] = shifted(boxes[slot], velocity[kX] / kSpeedPerLength, velocity[kY] / kSpeedPerLength);
    cover(slot, boxes[slot], velocity);
  }

  Random random_;
  int32_t side_ = px(random_.pick({20, 200, 2000}));
  int32_t patch_ = random_.pick({0, 0, px(1'500'000)});
};

TEST(broadphase, finds_what_testing_every_box_finds_also_in_groups_that_it_had_dropped) {
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    RandomBroadPhase broadphase(seed, 100);
    Array<uint32_t> found;
    for (uint32_t round = 0; round < 40; ++round) {
      for (int i = 0; i < 400; ++i) {
        broadphase.change_any();
        if (i % 10 == 0) broadphase.drop_unsearched_groups();
      }
      const Rect area = grown(broadphase.any_box(), px(round));
      const GroupSet groups = round % 8 == 0 ? 7 : 2;
      broadphase.find(area, groups, 3, found);
      std::vector<uint32_t> expected;
      for (uint32_t slot = 0; slot < 100; ++slot) {
        const bool wanted = broadphase.holds(slot) && (groups & set_of(broadphase.proxies[slot].group)) != 0;
        if (wanted && slot / 2 != 3 && meets(broadphase.boxes[slot], area)) expected.push_back(slot);
      }
      std::sort(found.begin(), found.end());
      ASSERT_EQ(std::vector(found.begin(), found.end()), expected) << "seed " << seed;
    }
  }
}

TEST(broadphase, finds_the_same_from_its_neighbour_lists_whatever_has_moved_since) {
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    RandomBroadPhase broadphase(seed, 60);
    Array<uint32_t> found[2];
    for (uint32_t round = 0; round < 40; ++round) {
      broadphase.makes_lists = round % 8 != 7;
      for (int i = 0; i < 3; ++i) broadphase.change_any();
      for (uint32_t slot = 0; slot < 60; ++slot) {
        if (!broadphase.holds(slot)) continue;
        const GroupSet groups = kPartners[broadphase.proxies[slot].group];
        broadphase.find_around(slot, broadphase.boxes[slot], found[0]);
        broadphase.find(broadphase.boxes[slot], groups, slot / 2, found[1]);
        ASSERT_EQ(std::multiset(found[0].begin(), found[0].end()), std::multiset(found[1].begin(), found[1].end()))
            << "seed " << seed << ", round " << round;
      }
    }
  }
}

TEST(broadphase, lists_each_pair_of_a_tracked_proxy_once) {
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    RandomBroadPhase broadphase(seed, 200);
    broadphase.index(7);
    for (uint32_t round = 0; round < 8; ++round) {
      for (int i = 0; i < 150; ++i) broadphase.change_any();
      broadphase.update_pairs();
      std::multiset<std::pair<uint32_t, uint32_t>> listed;
      for (const Pair& pair : broadphase.pairs()) listed.insert(std::minmax(pair.slot[0], pair.slot[1]));
      std::multiset<std::pair<uint32_t, uint32_t>> expected;
      for (uint32_t b = 0; b < 200; ++b) {
        for (uint32_t a = 0; a < b; ++a) {
          if (!broadphase.holds(a) || !broadphase.holds(b) || a / 2 == b / 2) continue;
          const bool partners = (kPartners[broadphase.proxies[a].group] & bit(broadphase.proxies[b].group)) != 0;
          const bool tracked = broadphase.is_tracked(a) || broadphase.is_tracked(b);
          if (partners && tracked && meets(broadphase.proxies[a].fat, broadphase.proxies[b].fat))
            expected.insert({a, b});
        }
      }
      ASSERT_EQ(listed, expected) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(rects, too_far_apart_for_a_gap_to_count_still_compare_rightly) {
  const Rect low{{INT32_MIN, 0, INT32_MIN + 10, 10}};
  const Rect high{{INT32_MAX - 10, 0, INT32_MAX, 10}};
  EXPECT_FALSE(overlaps(low, high));
  EXPECT_FALSE(meets(low, high));
  EXPECT_TRUE(overlaps(kEverywhere, kWorld));
  EXPECT_TRUE(overlaps(high, kEverywhere));
}

TEST(layer_index, visits_the_layers_under_an_area_in_order) {
  for (uint32_t seed = 0; seed < scene_count(); ++seed) {
    RandomBroadPhase boxes(seed, 1);
    Array<Rect> bounds;
    while (bounds.size() < 5 + 7 * seed % 200) bounds.push(boxes.any_box());
    LayerIndex index;
    index.refresh(bounds);
    for (int i = 0; i < 50; ++i) {
      const Rect area = grown(boxes.any_box(), px(i));
      std::vector<uint32_t> visited;
      std::vector<uint32_t> expected;
      index.for_each(bounds, area, [&](uint32_t layer) { visited.push_back(layer); });
      for (uint32_t layer = 0; layer < bounds.size(); ++layer) {
        if (overlaps(area, bounds[layer])) expected.push_back(layer);
      }
      ASSERT_EQ(visited, expected) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace carom::world
