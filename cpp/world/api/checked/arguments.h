#pragma once

#include <cstdint>

#include "carom/world.h"
#include "core/serial.h"
#include "world/api/whole_world.h"

// The boundary of carom::World: ids and px come in, and slots and whole units go on to the core.
namespace carom::entities {

constexpr double kEdgeInPx = 1.0 * world::kWorldEdge / world::kPixel;
constexpr double kReachInPx = 1.0 * world::kMaxShapeReach / world::kPixel;
constexpr double kFastestInPx = 1.0 * world::kMaxSpeed / world::kSpeedUnit;

struct Parts : world::WholeWorld {
  uint64_t serial = take_serial();
  Array<world::Point> shape;  // The record of the last shape that a call was given.

  // What spans point into.
  Array<Event> events;
  Array<EntityId> entity_ids;
  Array<Point> positions;
  Array<Contact> contacts;
  Array<HitboxId> hitboxes;
  Array<Point> shape_points;
  Array<CastHit> hits;
};

// Converts a call's arguments, and keeps the first fault among them. What it returns for a faulty one means nothing.
class Arguments {
 public:
  explicit Arguments(Parts& parts) : parts_(parts) {}

  [[nodiscard]] bool refused() const { return !status_.ok(); }
  Status status() const { return status_; }
  bool require(bool holds, const char* reason);

  double number(double value, double least, double most, const char* reason);
  int32_t length(double value, double least, double most, const char* reason);
  world::Point offset(Point point, double most, const char* reason);
  world::Point position(Point point);
  world::Point way(Point point);
  int32_t speed(double value);
  world::Rect box(Box box);
  uint8_t group(Group group);
  uint8_t open_side(Side side);
  // Of a shape that is no box: its record, with room for its outline, until the next. Only the core can judge it whole.
  world::Shape* outline(const Shape& shape, world::Point offset, world::Point shift = {});
  void need_ids(uint32_t count);

  // These give slots.
  uint32_t entity(EntityId id);
  uint32_t hitbox(HitboxId id);
  uint32_t layer(LayerId id);
  uint32_t joint(JointId id);

 private:
  Parts& parts_;
  Status status_;
};

inline Box box_of(const Shape& shape) { return {shape.at.x, shape.at.y, shape.extent.x, shape.extent.y}; }

template <class T>
std::span<const T> span_of(const Array<T>& items) {
  return {items.data(), items.size()};
}

// results.cpp
Point in_px(world::Point point);
Box in_px(const world::Rect& box);
Point velocity_in_px(const int32_t* velocity);
HitboxId id_of_hitbox(const world::World& world, uint32_t slot);
Contact to_contact(const world::World& world, const world::Contact& contact);
Event to_event(const world::World& world, const world::Event& event);

}  // namespace carom::entities
