#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "world/broadphase/broadphase.h"
#include "world/broadphase/row_sweep.h"
#include "world/scene.h"

namespace carom::world {
namespace {

using Slots = std::pair<uint32_t, uint32_t>;

// Groups 0 and 1 are partners, and 0 is its own. Two slots in a row share an owner.
class RandomIndex : public BroadPhase {
 public:
  RandomIndex(uint32_t seed, uint32_t count, int32_t side) : random_(seed), side_(side) {
    partners[0] = 3;
    partners[1] = 1;
    patch_ = random_.pick({0, 0, px(1'500'000)});
    groups_ = random_.pick({1, 3});
    reset(count);
    for (uint32_t slot = 0; slot < count; ++slot) change(slot);
  }

  void change_any() { change(random_.between(0, static_cast<int>(entries.size()) - 1)); }

  void gather() {
    std::vector<uint32_t> words(RowSweep::words_for(entries.size()) + RawArray::kPadding / 4);
    pair_list.gather(*this, partners, groups_in_use, {words.data(), found});
  }

  [[nodiscard]] bool interact(uint32_t a, uint32_t b) const {
    return holds(a) && holds(b) && owners[a] != owners[b] && (partners_of(a) & bit(entries[b].group)) != 0;
  }

  Array<uint32_t> found;

 private:
  void change(uint32_t slot) {
    if (holds(slot) && random_.chance(0.2)) return remove(slot);
    const int32_t far = patch_ * random_.between(-2, 2);
    const int32_t largest = random_.chance(0.03) ? side_ : px(12);
    const Rect box{{0, 0, random_.between(1, largest), random_.between(1, px(12))}};
    const Rect nudged = shifted(boxes[slot], random_.between(-px(4), px(4)), random_.between(-px(4), px(4)));
    const Rect anywhere = shifted(box, far + random_.between(0, side_), far + random_.between(0, side_));
    boxes[slot] = holds(slot) && random_.chance(0.8) ? nudged : anywhere;
    const Rect loose = grown(boxes[slot], random_.between(0, px(3)));
    if (holds(slot)) return move(slot, loose);
    insert(slot, slot / 2, random_.between(0, groups_ - 1), loose);
  }

  Random random_;
  int32_t side_;
  int32_t patch_ = 0;
  int groups_ = 1;
};

void expect_every_pair(const RandomIndex& index) {
  std::set<Slots> listed;
  for (const Pair& pair : index.pair_list.pairs()) {
    EXPECT_NE(pair.slot[0], pair.slot[1]);
    listed.insert(std::minmax(pair.slot[0], pair.slot[1]));
  }
  for (uint32_t b = 0; b < index.entries.size(); ++b) {
    for (uint32_t a = 0; a < b; ++a) {
      if (!meets(index.entries[a].loose, index.entries[b].loose) || !index.interact(a, b)) continue;
      EXPECT_TRUE(listed.contains({a, b})) << a << " and " << b;
    }
  }
}

void expect_exact_search(RandomIndex& index, uint32_t slot) {
  std::vector<uint32_t> expected;
  for (uint32_t other = 0; other < index.entries.size(); ++other) {
    if (meets(index.boxes[other], index.entries[slot].loose) && index.interact(slot, other)) expected.push_back(other);
  }
  index.search_around(slot, index.entries[slot].loose, index.partners_of(slot), index.found);
  std::vector<uint32_t> found(index.found.begin(), index.found.end());
  std::sort(found.begin(), found.end());
  EXPECT_EQ(found, expected) << "around " << slot;
}

TEST(BroadPhase, the_pair_list_holds_every_pair_whatever_moves_comes_and_goes) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    RandomIndex index(seed, seed % 2 == 0 ? 30 : 300, px(seed % 3 == 0 ? 200 : 900));
    for (int round = 0; round < 6; ++round) {
      if (!index.pair_list.is_whole()) index.gather();
      ASSERT_TRUE(index.pair_list.is_whole()) << "seed " << seed;
      expect_every_pair(index);
      for (int i = 0; i < 12; ++i) index.change_any();
    }
  }
}

TEST(BroadPhase, the_pair_list_gives_up_on_a_heap) {
  RandomIndex index(1, 2000, px(4));
  index.gather();
  EXPECT_FALSE(index.pair_list.is_whole());
  EXPECT_TRUE(index.pair_list.has_given_up());
}

TEST(BroadPhase, a_search_finds_each_neighbour_once_whatever_moves_comes_and_goes) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    RandomIndex index(seed, 60, px(seed % 2 == 0 ? 40 : 120));
    for (int round = 0; round < 12; ++round) {
      for (uint32_t slot = 0; slot < index.entries.size(); ++slot) {
        if (index.holds(slot)) expect_exact_search(index, slot);
      }
      for (int i = 0; i < 20; ++i) index.change_any();
    }
  }
}

}  // namespace
}  // namespace carom::world
