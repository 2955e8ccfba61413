#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"

namespace carom::world {

// A bit for each group. A ball's physical hitbox counts as in a group of its own, 32 above the one that it was given,
// so that the rules for boxes never see it.
using GroupSet = uint64_t;
constexpr uint32_t kBallGroups = 32;
constexpr GroupSet set_of(uint32_t group) { return GroupSet{1} << group; }
constexpr GroupSet with_balls(uint32_t groups) { return groups | GroupSet{groups} << kBallGroups; }

// A hierarchical hash grid (Ericson, "Real-Time Collision Detection", 7.2): one level for each power of two in size,
// and each proxy in the one cell that holds its top left corner.
class ProxyGrid {
 public:
  struct Proxy {
    Rect fat;
    uint32_t next;  // In its bucket.
    uint32_t previous;
    uint8_t level;  // kNoLevel unless it is in the grid.
    uint8_t group;
    uint8_t flags;  // BroadPhase's own.
  };
  static constexpr uint8_t kNoLevel = 255;

  // Fills `found` with the proxies of those groups whose fat AABBs meet the area, in no set order.
  void search(const Rect& area, GroupSet groups, Array<uint32_t>& found) const;

  Array<Proxy> proxies;  // For each hitbox's slot.

 protected:
  void clear();
  void reserve(uint32_t slots);
  // Inserts it, or moves it.
  void link(uint32_t slot, const Rect& fat);
  void unlink(uint32_t slot);

 private:
  struct Level {
    Array<uint32_t> buckets;
    uint32_t count = 0;
    int32_t largest[2] = {0, 0};
    GroupSet groups = 0;  // All that it has held since it was last empty.
  };
  static constexpr uint32_t kLevels = 22;

  void chain(uint32_t slot);
  void rehash(Level& level);

  Level levels_[kLevels];
  uint32_t levels_in_use_ = 0;
};

}  // namespace carom::world
