#include "discs/motion/motion.h"
#include "discs/simulation.h"

namespace carom::discs {
namespace {

// Looking for discs that have come to rest costs more than moving them.
constexpr uint32_t kStepsPerSleepTest = 16;

}  // namespace

void Simulation::step() {
  compact();
  skip_step();
  if (!state_.discs.empty()) run_stages();
  if (records_starts_) [[unlikely]] {
    contacts_.mark_starts(activity_.contacts, state_.touches);
  } else {
    state_.touches.clear();
  }
}

void Simulation::skip_step() {
  state_.tick += 1;
  activity_.contacts.clear();
}

void Simulation::run_stages() {
  if (std::exchange(settled_joints_, state_.geometry.versions.joints) != state_.geometry.versions.joints) wake_all();
  pairs_.prepare(state_);
  walls_.prepare(state_, activity_);
  const WallIndex& walls = walls_.index();
  const bool is_continuous = state_.continuous != 0;
  if (is_continuous) continuous_.begin(state_, walls);

  integrate(state_, activity_, steps_taken_++ % kStepsPerSleepTest == 0);
  if (activity_.awake_count == 0) return;
  queries_.grid().note_all_moved();
  if (is_continuous) continuous_.stop_at_walls_and_discs(state_, walls, activity_);
  validate();

  pairs_.run(state_, activity_);
  if (is_continuous) continuous_.stop_pushes_at_walls(state_, walls);
  validate();

  const uint32_t between_discs = activity_.contacts.size();
  walls_.run(state_, activity_);
  if (is_continuous) continuous_.stop_pushes_at_walls(state_, walls);
  validate();

  if (!state_.geometry.joints.empty()) {
    solve_joints(state_, activity_);
    if (is_continuous) continuous_.stop_pushes_at_walls(state_, walls);
    validate();
  }

  if (between_discs != 0) contacts_.merge(activity_.contacts, between_discs);
  activity_.awake.assign(activity_.changed);
}

void Simulation::validate() const {
  if constexpr (kValidates) {
    discs::validate(state_, activity_);
    pairs_.validate();
    walls_.validate();
  }
}

}  // namespace carom::discs
