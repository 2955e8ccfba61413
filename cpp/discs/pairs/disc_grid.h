#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/pairs/neighbours.h"
#include "discs/pairs/proxies.h"
#include "discs/pairs/turns.h"

namespace carom::discs {

// Finds discs by place: a hierarchical hash grid (Ericson, Real-Time Collision Detection, chapter 7).
// Discs of about one size share a layer, whose cells fit them. A layer's rows follow each other
// in a table that wraps around, so its memory depends on the number of discs, and not on how far they are spread.
// The fullest layer is the main one. Its discs are tested as proxies, four at a time, and the others one by one.
//
// Building is a counting sort by cell, into slots. A disc that moves afterwards keeps its slot: searches reach a little
// further to allow for that, and one that drifts beyond is also chained to the place where it now is.
class DiscGrid {
 public:
  // Shares the discs out to layers. `radii` are those of a CircleMaker, and must stay. A crowd, which shoves, gets
  // larger cells. This is the only call that allocates.
  void plan(const float* radii, uint32_t discs, bool for_crowd);
  // Where the discs are, until the next call.
  void watch(const Vec2* positions) { positions_ = positions; }
  void build();
  void validate() const;

  // For a disc that has moved. False if it was lost at the last build, and so needs another.
  bool move(uint32_t disc);
  // Whether so many discs have left their cells that building again would pay.
  [[nodiscard]] bool is_worn() const { return strays_ > disc_count_ / 4; }

  // True only if it overlaps no other disc from `first_disc` on. It is quick, and in doubt says no. For a disc that
  // is one of those itself, true also means that `move` is done. Not for a crowd.
  template <bool kIsLater>
  bool is_clear(uint32_t disc, uint32_t first_disc);
  // Loads what `is_clear` will for these discs, and returns some sum of it. The list is overwritten.
  uint32_t fetch(uint32_t* first, const uint32_t* last) const;
  // Lists the discs from `first_disc` on that it may overlap until it has moved by the distance that is returned.
  double find_neighbours(uint32_t disc, uint32_t first_disc, Neighbours& list) {
    const double slack = find(disc, first_disc, true);
    list.points.swap(found_.points);
    list.tags.swap(found_.tags);
    list.count = found_.count;
    return slack;
  }
  // To test that list with.
  [[nodiscard]] Probe probe(uint32_t disc, uint32_t first_disc) const {
    return {place_for_probe(disc).points(), radius_in_main(disc), first_disc};
  }
  // About how many groups of four proxies searches have tested.
  uint64_t effort = 0;

  // Adds the pairs of this disc with those from `first_disc` on, or everyone once `effort` passes the budget.
  void add_pairs_of(uint32_t disc, uint32_t first_disc, Turns& turns, uint64_t budget);
  // The same for every pair. Only right after a build.
  void add_all_pairs(Turns& turns, uint64_t budget);

 private:
  static constexpr uint32_t kCellBits = 10;
  static constexpr uint32_t kCellUnits = 1U << kCellBits;
  static constexpr uint32_t kMostLayers = 12;
  static constexpr uint32_t kCellsPerChain = 4;
  // In `starts_`: the three cells before this one have a chain, or run over the end of their table.
  static constexpr uint32_t kDetour = 1U << 30;
  // In `slots_`.
  static constexpr uint32_t kChained = 1U << 31;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Layer {
    double units_per_px = 0;
    // Its radii are above `floor`, up to `largest`.
    float floor = 1;
    float largest = 1;
    uint32_t count = 0;
    uint32_t first_cell = 0;
    // The number of cells, a power of two, less one.
    uint32_t cell_mask = 0;
    uint32_t row_stride = 0;

    [[nodiscard]] bool holds(float radius) const { return radius > floor && radius <= largest; }
    // Counted from `first_cell`.
    [[nodiscard]] U32x4 cells_at(Places places) const {
      return ((places.x >> kCellBits) + (places.y >> kCellBits) * row_stride) & cell_mask;
    }
    // Set where a corner of a square around the place, which is in every lane, lies in the cell.
    [[nodiscard]] I32x4 corners_in(uint32_t cell, Places place, uint32_t half_side) const {
      const U32x4 half = splat(half_side);
      const U32x4 across = half * U32x4{UINT32_MAX, 1, UINT32_MAX, 1};
      return cells_at({place.x + across, place.y + __builtin_shufflevector(across, across, 0, 0, 1, 1)}) == cell;
    }
  };

  // Where a disc was inserted.
  struct Home {
    uint32_t cell;
    // Of a chained disc: the link that points to it. During a build, its point.
    uint32_t back_link;
  };

  // A search that tests discs one by one.
  struct Search {
    Vec2 at;
    double radius;
    uint32_t first_disc;
    // What it lists each disc at.
    uint32_t point;
  };

  [[nodiscard]] uint32_t start_of(uint32_t cell) const { return starts_[cell] & ~kDetour; }
  [[nodiscard]] uint32_t radius_in_main(uint32_t disc) const { return tags_[disc] & kRadiusMask; }
  // Outside the main layer, it never changes.
  [[nodiscard]] Places place_for_probe(uint32_t disc) const {
    return Places::all(positions_[disc], radius_in_main(disc) != 0 ? layers_[0].units_per_px : 0);
  }

  // grid_plan.cpp
  void choose_layers();
  void make_tags();
  void choose_stride(Layer& layer, const uint32_t* discs, uint32_t count) const;
  [[nodiscard]] const Layer& layer_of(uint32_t disc) const;

  // grid_build.cpp
  void place_in_main();
  void place_others();
  void count_cells();
  void scatter_tags();
  void gather_points();
  bool reinsert(uint32_t disc);

  // grid_search.cpp
  bool is_clear_of_others(uint32_t disc, uint32_t first_disc);
  double find(uint32_t disc, uint32_t first_disc, bool with_slack);
  bool find_nearby(Places place, const Probe& probe);
  template <class Visit>
  void for_each_chained(uint32_t cell, uint32_t end, Visit visit);
  void find_in_layers(uint32_t first_layer, const Search& search);
  void find_in_cells(uint32_t cell, uint32_t end, const Search& search);
  void find_among(const uint32_t* tags, const uint32_t* end, const Search& search);

  // grid_sweep.cpp
  struct Batch;
  void test_own_rows(Batch& batch) const;
  void test_rows_below(Batch& batch) const;
  void add_hits(const Batch& batch, Turns& turns, uint64_t budget);
  void add_pairs_of_late(uint32_t slot, Turns& turns, uint64_t budget);

  const Vec2* positions_ = nullptr;
  const float* radii_ = nullptr;
  uint32_t disc_count_ = 0;

  // The main one is first.
  Layer layers_[kMostLayers + 1] = {};
  uint32_t layer_count_ = 0;
  // In units: how far a disc may reach from its cell, and how much further than its radius a search may look.
  uint32_t reach_ = 0;
  uint32_t most_slack_ = 0;
  // After the layers. It holds the discs that meet nothing.
  uint32_t lost_cell_ = 0;
  // The discs of every layer but the main one.
  Array<uint32_t> others_;
  uint32_t builds_ = 0;

  // By cell: its first slot.
  Array<uint32_t> starts_;

  // By disc, and filled up to a multiple of four with discs that meet nothing. The radius in a tag is 0 outside the
  // main layer.
  Array<uint32_t> tags_;
  Array<Home> homes_;
  Array<uint32_t> slots_;

  // By slot.
  Array<uint32_t> slot_points_;
  Array<uint32_t> slot_tags_;

  // The next disc of a chain, for each disc; then the first one, for each run of kCellsPerChain cells. Until the
  // first disc moves, the first part holds the cell of each slot instead.
  Array<uint32_t> links_;
  uint32_t strays_ = 0;

  Neighbours found_;
};

}  // namespace carom::discs
