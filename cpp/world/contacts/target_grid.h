#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/broadphase/broadphase.h"
#include "world/state/activity.h"

namespace carom::world {

// All that a hitbox has passed over in this step.
struct SweptBox {
  Rect area;
  uint32_t hitbox;
  uint32_t group;  // As the broad phase has it.
};

// For a step in which many small things search for overlaps. Each target is listed in every cell in which such a search
// could begin and still meet it, so that a search reads one list, and most read none.
class TargetGrid {
 public:
  // A swept box that has to search, and the first entry of its list.
  struct Search {
    uint32_t swept;
    uint32_t first;
  };

  // In the order of `swept`. `searches` gives the groups that each group searches, which together are `searched`, and
  // `moved` has the groups of the swept boxes.
  const Array<Search>& plan(BroadPhase& broadphase, const Array<Mover>& movers, const Array<SweptBox>& swept,
                            const GroupSet* searches, GroupSet searched, GroupSet moved);
  // Fills `found` with at least the hitboxes of those groups whose swept boxes meet the area.
  void find(const BroadPhase& broadphase, Search search, const Rect& area, GroupSet groups,
            Array<uint32_t>& found) const {
    if (search.first == kNone) return broadphase.search(area, groups, found);
    found.reserve(broadphase.proxies.size() + 1);
    uint32_t* kept = found.data();
    for (uint32_t at = search.first; at != 0; at = entries_[at].next) {
      const SweptBox& target = entries_[at].target;
      *kept = target.hitbox;
      kept += static_cast<uint32_t>(meets(target.area, area)) & static_cast<uint32_t>(groups >> target.group);
    }
    found.resize_for_overwrite(kept - found.data());
  }

 private:
  // Entry 0 ends a list.
  struct Entry {
    SweptBox target;
    uint32_t next;
  };

  [[nodiscard]] uint32_t bucket_of(int32_t column, int32_t row) const {
    return (static_cast<uint32_t>(row) * row_stride_ + column) & (firsts_.size() - 1);
  }
  void gather_targets(const BroadPhase& broadphase, const Array<Mover>& movers, const Array<SweptBox>& swept,
                      GroupSet searched, bool is_still, uint32_t count);
  bool fill();
  bool prepare(BroadPhase& broadphase, const Array<Mover>& movers, const Array<SweptBox>& swept, GroupSet searched,
               GroupSet moved);

  Array<Search> searches_;
  Array<SweptBox> targets_;
  Array<uint32_t> firsts_;
  Array<Entry> entries_;
  // The last step's searches: only a hint.
  struct {
    uint32_t count = 0;
    int32_t usual = 0;    // Their mean extent,
    int32_t largest = 0;  // and the largest that is not far more.
  } last_;
  int32_t largest_ = 0;  // Of the searches that the lists hold for.
  uint32_t shift_ = 0;
  uint32_t row_stride_ = 0;
  GroupSet still_ = 0;  // The groups whose fat AABBs they were made from, if they were.
};

}  // namespace carom::world
