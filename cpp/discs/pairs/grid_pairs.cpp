// Every pair of the main layer has a disc with the other one later in its own cell, in the next cell, or in the three
// cells below. Two loops without a branch test the first few slots of those rows, and a third follows up the hits.
// They are apart because V8 runs short loops in registers and long ones on the stack.

#include <algorithm>
#include <bit>

#include "core/attributes.h"
#include "discs/pairs/disc_grid.h"

namespace carom::discs {
namespace {

constexpr uint32_t kFoursInABatch = 64;

// The hits of four slots. Each has a byte, whose low half is for the first slots below. Then come four bits for each
// of the next three slots, four for slots that are late, and where the four are in their batch.
constexpr uint32_t kBesideShift = 32;
constexpr uint32_t kLateShift = 44;
constexpr uint32_t kPlaceShift = 48;
constexpr uint32_t kMostHitsOfFour = 32;

constexpr bool has_hits(uint64_t hits) { return hits << (64 - kPlaceShift) != 0; }

}  // namespace

struct DiscGrid::Batch {
  struct Four {
    // The first of the three cells below each slot.
    uint32_t below[4];
    uint8_t below_hits[4];
    uint16_t own_row_hits;
    uint16_t place;
  };
  Four fours[kFoursInABatch];
  uint32_t first_slot;
  uint32_t count;
};

// A slot is late if four others come before it within three cells, or if it is where the table wraps around. Only
// those can be missed.
CAROM_NOINLINE void DiscGrid::test_own_rows(Batch& batch) const {
  const uint32_t* points = &slot_points_[batch.first_slot];
  const uint32_t* tags = &slot_tags_[batch.first_slot];
  const uint32_t* cells = &links_[batch.first_slot];
  const U32x4 to_below = splat(layers_[0].row_stride - 1);
  const U32x4 mask = splat(layers_[0].cell_mask);
  U32x4 earlier_cells = batch.first_slot == 0 ? splat(UINT32_MAX) : load<U32x4>(cells - 4);
  Batch::Four* four = batch.fours;
  for (uint32_t place = 0, count = batch.count; place < count; place += 4, ++four, points += 4, tags += 4, cells += 4) {
    const auto own_cells = load<U32x4>(cells);
    store(four->below, (own_cells + to_below) & mask);
    const I32x4 late = lanes_as<I32x4>(own_cells - earlier_cells - 3);
    earlier_cells = own_cells;
    const auto beside = [&](uint32_t step) {
      return overlap(load<U32x4>(points), load<U32x4>(points + step), load<U32x4>(tags) + load<U32x4>(tags + step));
    };
    four->own_row_hits = lane_bits(beside(1), beside(2), beside(3), late);
    four->place = place;
  }
}

void DiscGrid::test_rows_below(Batch& batch) const {
  const uint32_t* const points = slot_points_.data();
  const uint32_t* const tags = slot_tags_.data();
  const uint32_t* const starts = starts_.data();
  const uint32_t* own_points = points + batch.first_slot;
  const uint32_t* own_tags = tags + batch.first_slot;
  for (Batch::Four *four = batch.fours, *const end = four + (batch.count + 3) / 4; four != end;
       ++four, own_points += 4, own_tags += 4) {
    const auto test = [&](uint32_t lane) {
      const uint32_t first = starts[four->below[lane]];
      four->below_hits[lane] = lane_bits(overlap(splat(own_points[lane]), load<U32x4>(points + first),
                                                 splat(own_tags[lane]) + load<U32x4>(tags + first)));
    };
    test(0);
    test(1);
    test(2);
    test(3);
  }
}

void DiscGrid::add_hits(const Batch& batch, Turns& turns, uint64_t budget) {
  uint64_t line[kFoursInABatch * kMostHitsOfFour + 1];
  uint64_t* last = line;
  for (const Batch::Four *four = batch.fours, *const end = four + (batch.count + 3) / 4; four != end; ++four) {
    const auto hits = *last = load<uint64_t>(four->below_hits);
    last += has_hits(hits) ? 1 : 0;
  }
  const uint32_t* const tags = slot_tags_.data();
  // One hit at a time, with the rest put back in line: a loop over them would end at a branch that is hard to guess.
  for (const uint64_t* first = line; first != last; ++first) {
    const uint64_t hits = *first;
    const uint64_t rest = *last = hits & (hits - 1);
    last += has_hits(rest) ? 1 : 0;
    const uint32_t bit = std::countr_zero(hits);
    const uint32_t is_below = bit / kBesideShift - 1;
    const uint32_t lane = (bit >> (is_below & 3)) % 4;
    const auto place = static_cast<uint32_t>(hits >> kPlaceShift);
    if (place + lane >= batch.count) continue;
    const uint32_t slot = batch.first_slot + place + lane;
    if (bit >= kLateShift) {
      add_pairs_of_late(slot, turns, budget);
      continue;
    }
    const uint32_t below = starts_[batch.fours[place / 4].below[lane]] + bit % 4;
    const uint32_t beside = slot + 1 + (bit - kBesideShift) / 4;
    turns.add_pair(disc_of(tags[slot]), disc_of(tags[beside + ((below - beside) & is_below)]));
  }
}

// With the slots before it in its own row, and those above.
void DiscGrid::add_pairs_of_late(uint32_t slot, Turns& turns, uint64_t budget) {
  const Layer& main = layers_[0];
  const uint32_t cell = links_[slot];
  const uint32_t above = (cell - main.row_stride - 1) & main.cell_mask;
  const uint32_t tag = slot_tags_[slot];
  if (cell == 0 || above + 2 > main.cell_mask) return add_pairs_of(disc_of(tag), 0, turns, budget);
  const U32x4 point = splat(slot_points_[slot]);
  const auto add_from = [&](uint32_t first, uint32_t end) {
    for (; first < end && !turns.for_everyone; first += 4) {
      const I32x4 hits = overlap(point, load<U32x4>(&slot_points_[first]), load<U32x4>(&slot_tags_[first]) + tag);
      for (uint32_t lanes = lane_bits(hits); lanes != 0; lanes &= lanes - 1)
        turns.add_pair(disc_of(tag), disc_of(slot_tags_.data()[first + std::countr_zero(lanes)]));
      if (++effort > budget) turns.add_everyone();
    }
  };
  add_from(starts_[cell - 1], std::max(slot, 3U) - 3);
  add_from(starts_[above], starts_[above + 3]);
}

void DiscGrid::add_all_pairs(Turns& turns, uint64_t budget) {
  const uint32_t end = starts_[layers_[0].cell_mask + 1];
  Batch batch;
  for (batch.first_slot = 0; batch.first_slot < end && !turns.for_everyone; batch.first_slot += batch.count) {
    batch.count = std::min(4 * kFoursInABatch, end - batch.first_slot);
    test_own_rows(batch);
    test_rows_below(batch);
    add_hits(batch, turns, budget);
  }
  // Every other pair has a disc in another layer.
  for (const uint32_t disc : others_) add_pairs_of(disc, 0, turns, budget);
}

}  // namespace carom::discs
