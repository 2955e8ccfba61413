#include "core/attributes.h"
#include "discs/simulation.h"

namespace carom::discs {

void Simulation::reserve_discs(uint32_t more) {
  const uint32_t count = state_.discs.size() + more;
  state_.discs.reserve(count);
  state_.positions.reserve(count);
  activity_.awake.reserve(count);
  activity_.changed.reserve(count);
}

Disc& Simulation::add_disc(Vec2 at, const Disc& disc) {
  reserve_discs(1);
  const uint32_t index = state_.discs.size();
  state_.positions.push(at);
  Disc& added = state_.discs.push(disc);
  added.id = take_id();
  activity_.awake.resize(index + 1);
  activity_.changed.resize(index + 1);
  reshape(index);
  return added;
}

Joint& Simulation::add_joint(const Joint& joint) {
  Joint& added = state_.geometry.joints.push(joint);
  added.id = take_id();
  added.index0 = find_by_id(state_.discs, joint.d0);
  added.index1 = find_by_id(state_.discs, joint.d1);
  renew(state_.geometry.versions.joints);
  return added;
}

void Simulation::remove_disc(uint32_t slot) {
  state_.discs[slot].id |= kTombstone;
  has_tombstones_ = true;
  note_new_shapes();
}

void Simulation::remove_joint(uint32_t slot) {
  state_.geometry.joints[slot].id |= kTombstone;
  has_tombstones_ = true;
  renew(state_.geometry.versions.joints);
}

CAROM_NOINLINE bool Simulation::drop_tombstones(bool all_walls) {
  if (has_tombstones_) compact_discs_and_joints();
  return dead_wall_weight_ != 0 && compact_walls_if(all_walls);
}

void Simulation::compact_discs_and_joints() {
  walls_.compact(state_.discs);
  const uint32_t count = state_.discs.size();
  compact_discs(state_);
  if (compact_joints(state_)) renew(state_.geometry.versions.joints);
  has_tombstones_ = false;
  if (state_.discs.size() != count) {
    note_new_shapes();
    queries_.grid().note_all_moved();
  }
  activity_.changed.resize(state_.discs.size());
  wake_all();
}

void Simulation::reshape(uint32_t slot) {
  wake(slot);
  note_moved(slot);
  walls_.forget(slot);
  note_new_shapes();
}

void Simulation::record(Recording recording) {
  if (recording != Recording::kNothing && !activity_.recording) wake_all();
  activity_.recording = recording != Recording::kNothing;
  records_starts_ = recording == Recording::kContactsAndStarts;
}

void Simulation::resize_activity(uint32_t discs) {
  activity_.awake.reserve(discs);
  activity_.changed.resize(discs);
  activity_.awake.resize(discs);
}

}  // namespace carom::discs
