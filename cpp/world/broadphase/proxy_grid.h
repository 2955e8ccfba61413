#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/geometry.h"

namespace carom::world {

// Each hitbox has a loose box, which it may move in for some steps. Those are kept in hashed grids, one for each power
// of two in size. The order in which a search finds them must never reach a result.
class ProxyGrid {
 public:
  struct Entry {
    Rect loose;
    uint32_t next;  // In its bucket.
    uint32_t previous;
    uint32_t list;  // BroadPhase's own.
    uint8_t level;  // kAbsent unless it is in a grid.
    uint8_t group;
    uint16_t unused;
  };
  static constexpr uint8_t kAbsent = 255;

  [[nodiscard]] bool holds(uint32_t slot) const { return entries[slot].level != kAbsent; }
  // Enters it, or moves it.
  void file(uint32_t slot, const Rect& loose);
  // Fills `found` with the hitboxes of those groups whose loose boxes meet the area.
  void search(const Rect& area, uint32_t groups, Array<uint32_t>& found) const;
  // The level that seven in eight hitboxes do not pass.
  [[nodiscard]] uint32_t common_level() const;

  Array<Entry> entries;

 protected:
  void empty_grids();
  void reserve_entries(uint32_t slots);
  void unlink(uint32_t slot);

 private:
  struct Level {
    Array<uint32_t> buckets;
    uint32_t count = 0;
    int32_t largest[2] = {0, 0};
  };
  static constexpr uint32_t kLevels = 22;

  void chain(uint32_t slot);
  void spread_out(Level& level);

  Level levels_[kLevels];
  uint32_t levels_in_use_ = 0;
};

}  // namespace carom::world
