#pragma once

#include <cstdint>

#include "discs/pairs/circles.h"
#include "discs/pairs/disc_grid.h"
#include "discs/pairs/neighbours.h"
#include "discs/pairs/turns.h"
#include "discs/state/state.h"

namespace carom::discs {

// Collides each disc, in its turn, with every later disc in order: one Gauss-Seidel pass of sequential impulses.
//
// It skips only tests that would fail, or change nothing. A disc gets a turn if it overlaps a later one; whenever a
// contact moves a disc, that disc's new overlaps hand out more turns. No list of pairs is kept, so the memory does not
// depend on how crowded the world is.
class PairStage {
 public:
  // Up to here, testing all pairs four at a time beats the grid.
  static constexpr uint32_t kMostWithoutGrid = 64;
  // About as many discs as the caches hold.
  static constexpr uint32_t kMostInCache = 30000;

  // Takes in changed discs.
  void prepare(const State& state);
  void run(State& state, Activity& activity);
  void validate() const;

 private:
  void take_in(const State& state);
  void collide_all_pairs();
  void take_turns_without_grid(uint64_t due);
  void collide_through_grid();
  void plan_grid(bool is_crowd);
  bool move_awake_discs();
  uint32_t fetch_turns(uint32_t a);
  void take_turns();
  void search_and_collide(uint32_t a, uint32_t next);
  void count_contact(const Disc& a, const Disc& b);
  bool collide(uint32_t a, uint32_t b);
  bool collide_inline(uint32_t a, uint32_t b);
  void follow(uint32_t disc, uint32_t first_disc);

  // For the length of `run`.
  State* state_ = nullptr;
  Activity* activity_ = nullptr;

  CircleMaker maker_;
  // By disc, in a world without a grid.
  CircleList circles_;
  DiscGrid grid_;
  bool grid_is_current_ = false;
  bool is_crowd_ = false;
  uint64_t shape_version_ = 0;

  Turns turns_;
  uint64_t search_budget_ = 0;
  // Of the last step, until this one's turns begin.
  uint32_t contact_count_ = 0;
  Neighbours neighbours_;
  // How many turns in a row have gone through all later discs.
  uint32_t failed_searches_ = 0;
  // Keeps the compiler from dropping the loads of `fetch_turns`.
  uint32_t fetched_sum_ = 0;
};

}  // namespace carom::discs
