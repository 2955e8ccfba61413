// World as a whole: stepping, listening, groups and saving.

#include <memory>
#include <utility>

#include "core/memory.h"
#include "world/api/checked/arguments.h"

namespace carom {
namespace {

constexpr uint32_t kEventTypes = world::bit(world::kTileLeaveEvent + 1) - 1;

template <class T>
auto create_owned() {
  return std::unique_ptr<T, void (*)(T*)>(create<T>(), destroy<T>);
}

}  // namespace

using namespace entities;

struct WorldCheckpoint::Saved {
  uint64_t serial = 0;
  world::Checkpoint checkpoint;
  Array<uint32_t> listening;
};

WorldCheckpoint::WorldCheckpoint(WorldCheckpoint&& other) noexcept { std::swap(saved_, other.saved_); }

WorldCheckpoint& WorldCheckpoint::operator=(WorldCheckpoint&& other) noexcept {
  std::swap(saved_, other.saved_);
  return *this;
}

WorldCheckpoint::~WorldCheckpoint() {
  if (saved_ != nullptr) destroy(saved_);
}

World::World() {
  auto parts = create_owned<Parts>();
  parts->world.init(0, 0);
  parts_ = parts.release();
}

World::World(World&& other) noexcept { std::swap(parts_, other.parts_); }

World& World::operator=(World&& other) noexcept {
  std::swap(parts_, other.parts_);
  return *this;
}

World::~World() {
  if (parts_ != nullptr) destroy(parts_);
}

std::span<const Event> World::step() {
  world::World& own = parts_->world;
  own.step();
  parts_->events.clear();
  for (const world::Event& event : own.events) {
    // The core makes some kinds together.
    if (((own.world_listening | own.listening[event.slot]) & world::bit(event.type)) != 0)
      parts_->events.push(to_event(own, event));
  }
  return span_of(parts_->events);
}

void World::settle() {
  parts_->world.compact();
  parts_->world.settle();
}

void World::listen(uint32_t types) { parts_->world.world_listening = types & kEventTypes; }

Status World::listen(EntityId entity, uint32_t types) {
  Arguments given(*parts_);
  const uint32_t slot = given.entity(entity);
  if (!given.refused()) parts_->world.listening[slot] = types & kEventTypes;
  return given.status();
}

uint32_t World::tick() const { return parts_->world.state.tick; }

Point World::gravity() const {
  const double* const gravity = parts_->world.state.gravity;
  return {gravity[world::kX], gravity[world::kY]};
}

Status World::set_gravity(Point gravity) {
  constexpr const char* kReason = "gravity must be within 4,096";
  Arguments given(*parts_);
  const double x = given.number(gravity.x, -kFastestInPx, kFastestInPx, kReason);
  const double y = given.number(gravity.y, -kFastestInPx, kFastestInPx, kReason);
  if (!given.refused()) parts_->world.set_gravity(x, y);
  return given.status();
}

Status World::define_group(Group group, const GroupOptions& options) {
  Arguments given(*parts_);
  given.group(group);
  if (given.refused()) return given.status();
  return parts_->world.define_group(group, options.physical, options.with | options.overlaps, options.overlaps);
}

uint32_t World::checksum() { return parts_->world.checksum(); }

std::span<const uint8_t> World::snapshot() { return parts_->snapshot(); }

Status World::restore(std::span<const uint8_t> snapshot, uint32_t version) {
  if (version < 1 || version > kSnapshotVersion) return Status::refused("its version is unknown");
  const auto decoded = create_owned<world::RecordedWorld>();
  const Status status = decoded->decode(snapshot.data(), snapshot.size(), world::kMaxGroups, UINT32_MAX, version);
  if (!status.ok()) return status;
  decoded->world_listening = parts_->world.world_listening;
  parts_->world.adopt(*decoded);
  return {};
}

void World::save(WorldCheckpoint& checkpoint) {
  WorldCheckpoint::Saved*& saved = checkpoint.saved_;
  // Another world's revisions mean nothing here.
  if (saved != nullptr && saved->serial != parts_->serial) destroy(std::exchange(saved, nullptr));
  if (saved == nullptr) saved = create<WorldCheckpoint::Saved>();
  // It belongs to none until the save is done.
  saved->serial = 0;
  parts_->world.save(saved->checkpoint);
  saved->listening = parts_->world.listening;
  saved->serial = parts_->serial;
}

Status World::rewind(const WorldCheckpoint& checkpoint) {
  const WorldCheckpoint::Saved* const saved = checkpoint.saved_;
  if (saved == nullptr || saved->serial != parts_->serial)
    return Status::refused("the checkpoint is of something else");
  parts_->world.rewind(saved->checkpoint);
  parts_->world.listening = saved->listening;
  return {};
}

}  // namespace carom
