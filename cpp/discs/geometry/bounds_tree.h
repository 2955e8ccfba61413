#pragma once

#include <bit>
#include <cstdint>

#include "core/array.h"
#include "discs/geometry/bounds.h"

namespace carom::discs {

// Finds numbered boxes by place. It is an R-tree (Guttman 1984) with four children to a node, one to a lane. Many boxes
// at once are packed along a Z curve; later ones go in by splitting nodes, so all leaves stay at one depth.
// The boxes must be modest.
class BoundsTree {
 public:
  // To fill it at once: `clear`, `stage` each, and `pack`.
  void clear();
  void stage(uint32_t item, FloatBox box) { staged_.push({box, 0, item}); }
  void pack();

  void insert(uint32_t item, FloatBox box);
  void remove(uint32_t item);
  [[nodiscard]] uint32_t size() const { return size_; }

  // Writes every item whose box meets this one, in no order. Returns the end of what it wrote.
  uint32_t* find(FloatBox box, uint32_t* found) const;
  // Calls `visit` with the items near the path of a circle, nearer ones first, until they lie past the fraction of
  // the move that `visit` returned last. The path's bounds must be modest.
  template <class Visit>
  void cast(Vec2 from, Vec2 move, double radius, double most_fraction, Visit visit) const;

  void validate() const;

 private:
  static constexpr uint32_t kVacant = UINT32_MAX;
  // Each level takes twice as many insertions to come about as the one below, and leaves three children waiting.
  static constexpr uint32_t kMostWaiting = 3 * 64;

  // A place is four times a node, plus a lane.
  struct Node {
    // Low x and y, then high x and y.
    float sides[4][4];
    // Items in a leaf, and otherwise nodes.
    uint32_t children[4];
    // Its place, or kVacant for the root. In a free node, the next free one.
    uint32_t parent;
    bool is_leaf;

    [[nodiscard]] F32x4 side(uint32_t which) const { return load<F32x4>(sides[which]); }
    [[nodiscard]] uint32_t used_lanes() const { return lane_bits(I32x4(load<U32x4>(children) != kVacant)); }
    [[nodiscard]] FloatBox box(uint32_t lane) const {
      return FloatBox{sides[0][lane], sides[1][lane], sides[2][lane], sides[3][lane]};
    }
    void set_box(uint32_t lane, FloatBox box) {
      for (uint32_t which = 0; which < 4; ++which) sides[which][lane] = box[which];
    }
    [[nodiscard]] FloatBox whole_box() const { return united(united(box(0), box(1)), united(box(2), box(3))); }
  };
  struct Entry {
    FloatBox box;
    uint32_t rank;
    uint32_t child;
  };

  void sort_staged();
  uint32_t new_node(bool is_leaf);
  void free_node(uint32_t node);
  void put(uint32_t place, uint32_t child, FloatBox box);
  void add_child(uint32_t node, uint32_t child, FloatBox box);
  uint32_t split(uint32_t node, uint32_t child, FloatBox box);
  void refit_above(uint32_t node);

  Array<Node> nodes_;
  // By item.
  Array<uint32_t> places_;
  Array<Entry> staged_;
  uint32_t root_ = kVacant;
  uint32_t first_free_ = kVacant;
  uint32_t size_ = 0;
};

// The slab test, against boxes that are larger by the radius and by more than any rounding.
template <class Visit>
void BoundsTree::cast(Vec2 from, Vec2 move, double radius, double most_fraction, Visit visit) const {
  if (size_ == 0) return;
  const double margin = radius * 1.00001 + manhattan_length(from) * 1e-6 + 1e-6;
  const Vec2 ahead = select(I64x2(move < 0), splat(-margin), splat(margin));
  const F32x4 starts = to_floats(from + ahead, from - ahead);
  const Vec2 per_px = select(I64x2(move < 0), splat(-1.0), splat(1.0)) / lane_max(lane_abs(move), splat(1e-15));
  const F32x4 rates = to_floats(per_px * 0.9999, per_px * 1.0001);
  const uint32_t near_x = move[0] < 0 ? 2 : 0;
  const uint32_t near_y = move[1] < 0 ? 3 : 1;

  struct Waiting {
    float entry;
    uint32_t node;
  };
  Waiting waiting[kMostWaiting];
  waiting[0] = {0, root_};
  for (uint32_t count = 1; count != 0;) {
    const Waiting next = waiting[--count];
    if (next.entry > most_fraction) continue;
    const Node& node = nodes_[next.node];
    const F32x4 entries = lane_max(
        lane_max((node.side(near_x) - starts[0]) * rates[0], (node.side(near_y) - starts[1]) * rates[1]), F32x4{});
    const F32x4 exits =
        lane_min((node.side(near_x ^ 2) - starts[2]) * rates[2], (node.side(near_y ^ 2) - starts[3]) * rates[3]);
    const uint32_t first = count;
    for (uint32_t lanes = lane_bits(I32x4(entries <= exits)); lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      if (entries[lane] > most_fraction) continue;
      if (node.is_leaf) {
        most_fraction = visit(node.children[lane]);
        continue;
      }
      uint32_t hole = count++;
      for (; hole > first && waiting[hole - 1].entry < entries[lane]; --hole) waiting[hole] = waiting[hole - 1];
      waiting[hole] = {entries[lane], node.children[lane]};
    }
  }
}

}  // namespace carom::discs
