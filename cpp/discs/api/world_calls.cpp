// DiscWorld, and the calls of DiscScene that only ask.

#include "discs/api/api.h"

namespace carom {

using namespace discs;

Status discs::check_version(uint32_t version) {
  return version >= 1 && version <= kSnapshotVersion ? Status() : Status::refused("its version is unknown");
}

double DiscScene::tick() const { return simulation_->state().tick; }
void DiscScene::set_continuous(bool continuous) { simulation_->set_continuous(continuous); }
bool DiscScene::needs(DiscId) const { return false; }

std::span<const Point> DiscScene::positions() {
  simulation_->compact();
  const Array<Vec2>& positions = simulation_->state().positions;
  workspace_->points.resize_for_overwrite(positions.size());
  for (uint32_t slot = 0; slot < positions.size(); ++slot) workspace_->points[slot] = to_point(positions[slot]);
  return {workspace_->points.data(), positions.size()};
}

std::span<const DiscId> DiscScene::query(const Area& area, const QueryOptions& options) {
  Array<DiscId>& ids = workspace_->ids;
  ids.clear();
  for (const uint32_t slot : query_slots(area, options)) ids.push(DiscId{simulation_->disc(slot).id});
  return {ids.data(), ids.size()};
}

std::span<const uint32_t> DiscScene::query_slots(const Area& area, const QueryOptions& options) {
  return simulation_->overlapping(area, options);
}

DiscId DiscScene::nearest(Point to, double reach, const QueryOptions& options) {
  const uint32_t slot = simulation_->nearest(to_vec2(to), reach, options);
  return DiscId{slot == kNotFound ? 0 : simulation_->disc(slot).id};
}

const Hit& DiscScene::cast(const Cast& cast, const QueryOptions& options) { return simulation_->cast(cast, options); }

void DiscScene::record(Recording recording) { simulation_->record(recording); }

std::span<const Contact> DiscScene::contacts() const {
  const Array<Contact>& contacts = simulation_->activity().contacts;
  return {contacts.data(), contacts.size()};
}

void DiscScene::release_workspace() { *workspace_ = {}; }

Storage DiscScene::storage() {
  auto& state = const_cast<State&>(simulation_->state());
  Activity& activity = simulation_->activity();
  return {&state,
          state.positions.data(),
          state.discs.data(),
          activity.awake.words(),
          state.geometry.walls.data(),
          state.geometry.joints.data(),
          activity.contacts.data(),
          activity.fixed_pair,
          state.discs.size(),
          state.geometry.walls.size(),
          state.geometry.joints.size(),
          activity.contacts.size()};
}

void DiscScene::note_reshaped(uint32_t slot) {
  if (slot < simulation_->state().discs.size()) simulation_->reshape(slot);
}

bool DiscScene::note_moved(uint32_t slot) {
  return slot >= simulation_->state().discs.size() || simulation_->note_moved(slot);
}

bool DiscScene::compact(bool all_walls) { return simulation_->compact(all_walls); }

Status DiscScene::set_next_id(uint32_t id) {
  if (id < simulation_->state().next_id || id > kMaxId) return Status::refused("the next id is out of range");
  simulation_->set_next_id(id);
  return {};
}

struct DiscCheckpoint::Saved {
  uint64_t serial = 0;
  State state;
};

DiscCheckpoint::DiscCheckpoint(DiscCheckpoint&& other) noexcept { *this = std::move(other); }

DiscCheckpoint& DiscCheckpoint::operator=(DiscCheckpoint&& other) noexcept {
  std::swap(saved_, other.saved_);
  return *this;
}

DiscCheckpoint::~DiscCheckpoint() {
  if (saved_ != nullptr) destroy(saved_);
}

struct DiscWorld::Parts {
  Simulation simulation;
  Workspace workspace;
  uint64_t serial = take_serial();
};

DiscWorld::DiscWorld() : parts_(create<Parts>()) {
  simulation_ = &parts_->simulation;
  workspace_ = &parts_->workspace;
}

DiscWorld::DiscWorld(DiscWorld&& other) noexcept { *this = std::move(other); }

DiscWorld& DiscWorld::operator=(DiscWorld&& other) noexcept {
  std::swap(parts_, other.parts_);
  std::swap(simulation_, other.simulation_);
  std::swap(workspace_, other.workspace_);
  return *this;
}

DiscWorld::~DiscWorld() {
  if (parts_ != nullptr) destroy(parts_);
}

void DiscWorld::step() { simulation_->step(); }

void DiscWorld::save(DiscCheckpoint& checkpoint) {
  save_into(checkpoint.saved_, parts_->serial, [&](State& state) { simulation_->save(state); });
}

Status DiscWorld::rewind(const DiscCheckpoint& checkpoint) {
  const Status status = check_saved(checkpoint.saved_, parts_->serial);
  if (status.ok()) simulation_->rewind(checkpoint.saved_->state);
  return status;
}

uint32_t DiscScene::checksum() { return checksum_of(*simulation_); }

std::span<const uint8_t> DiscScene::snapshot() { return write_snapshot(*simulation_, *workspace_); }

Status DiscWorld::restore(std::span<const uint8_t> snapshot, uint32_t version) {
  if (const Status status = check_version(version); !status.ok()) return status;
  State& incoming = workspace_->incoming = {};
  ByteReader in(snapshot.data(), snapshot.size());
  simulation_->read(in, version, incoming);
  const Status status = in.finish();
  if (status.ok()) simulation_->adopt(incoming);
  incoming = {};
  return status;
}

}  // namespace carom
