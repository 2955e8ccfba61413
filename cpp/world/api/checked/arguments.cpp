#include "world/api/checked/arguments.h"

#include <algorithm>

namespace carom::entities {
namespace {

// Halves go away from zero, exactly as the TypeScript wrapper has it.
int32_t rounded(double value) {
  return static_cast<int32_t>(static_cast<int64_t>(2 * value) - static_cast<int64_t>(value));
}

// Of a list in order of id.
template <class Record>
uint32_t index_of(const Array<Record>& records, uint32_t id) {
  const Record* const found = std::ranges::lower_bound(records, id, {}, &Record::id);
  return found != records.end() && found->id == id ? static_cast<uint32_t>(found - records.begin()) : world::kNone;
}

}  // namespace

bool Arguments::require(bool holds, const char* reason) {
  if (!holds && status_.ok()) status_ = Status::refused(reason);
  return holds;
}

double Arguments::number(double value, double least, double most, const char* reason) {
  // Adding 0 turns -0 into 0, which would otherwise give another checksum.
  return require(value >= least && value <= most, reason) ? value + 0.0 : 0;
}

int32_t Arguments::length(double value, double least, double most, const char* reason) {
  return rounded(number(value, least, most, reason) * world::kPixel);
}

world::Point Arguments::offset(Point point, double most, const char* reason) {
  return {length(point.x, -most, most, reason), length(point.y, -most, most, reason)};
}

world::Point Arguments::position(Point point) {
  return offset(point, kEdgeInPx, "a position must be within 4,000,000 px of the origin");
}

world::Point Arguments::way(Point point) { return offset(point, 2 * kEdgeInPx, "a move must be within 8,000,000 px"); }

int32_t Arguments::speed(double value) {
  if (!require(__builtin_isfinite(value) != 0, "a speed must be finite")) return 0;
  return rounded(world::clamp(value, -kFastestInPx, kFastestInPx) * world::kSpeedUnit);
}

world::Rect Arguments::box(Box box) {
  const world::Point corner = position({box.x, box.y});
  const auto far_edge = [this](int32_t near, double size) {
    const int64_t edge = int64_t{near} + length(size, 1.0 / world::kPixel, 2 * kEdgeInPx,
                                                "a box's size must be from 1/256 to 8,000,000 px");
    return require(edge <= world::kWorldEdge, "a box must end within 4,000,000 px of the origin")
               ? static_cast<int32_t>(edge)
               : 0;
  };
  return {{corner.x, corner.y, far_edge(corner.x, box.w), far_edge(corner.y, box.h)}};
}

uint8_t Arguments::group(Group group) {
  require(group < world::kMaxGroups, "a group must be below 32");
  return static_cast<uint8_t>(group);
}

uint8_t Arguments::open_side(Side side) {
  require(side <= Side::kNone, "one_way is no side");
  return static_cast<uint8_t>(side);
}

world::Shape* Arguments::outline(const Shape& shape, world::Point offset, world::Point shift) {
  constexpr const char* kTooFar = "a shape's points must lie within 1,000,000 px of its entity";
  constexpr const char* kTooMany = "a shape may have at most 4,096 points";
  require(shape.kind <= Shape::Kind::kChain, "a shape is of no known kind");
  // One more may close it.
  require(shape.points.size() <= world::kMaxPoints + 1, kTooMany);
  if (refused()) return nullptr;
  Array<world::Point>& record = parts_.shape;
  world::Shape head{.kind = static_cast<world::ShapeKind>(shape.kind), .offset = offset};
  record.assign(world::Shape::kHeader, {});
  if (shape.kind <= Shape::Kind::kCapsule) {
    head.radius = length(shape.radius, 1.0 / world::kPixel, kReachInPx, "a radius must be from 1/256 to 1,000,000 px");
    record.push({});
    if (shape.kind == Shape::Kind::kCapsule) record.push(this->offset(shape.extent, kReachInPx, kTooFar));
  } else {
    // Editors repeat points, and close a polygon with its first. Such points are dropped.
    for (const Point given : shape.points) {
      const world::Point point = this->offset(given, kReachInPx, kTooFar) + shift;
      if (record.size() == world::Shape::kHeader || point != record.back()) record.push(point);
    }
    const bool is_polygon = shape.kind == Shape::Kind::kPolygon;
    if (is_polygon && record.size() > world::Shape::kHeader + 1 && record.back() == record[world::Shape::kHeader])
      record.pop();
    require(record.size() >= world::Shape::kHeader + (is_polygon ? 3 : 2),
            "a polygon needs 3 different points, and a chain 2");
    require(record.size() <= world::Shape::kHeader + world::kMaxPoints, kTooMany);
  }
  head.count = static_cast<uint16_t>(record.size() - world::Shape::kHeader);
  record.resize(head.size());
  store(record.data(), head);
  return reinterpret_cast<world::Shape*>(record.data());
}

void Arguments::need_ids(uint32_t count) {
  require(parts_.world.state.next_id + count < INT32_MAX, "the ids are used up");
}

uint32_t Arguments::entity(EntityId id) {
  const uint32_t slot = parts_.world.find_entity(static_cast<uint32_t>(id));
  require(slot != world::kNone, "there is no such entity");
  return slot;
}

uint32_t Arguments::hitbox(HitboxId id) {
  const uint32_t slot = parts_.world.find_hitbox(static_cast<uint32_t>(id.entity), id.number);
  require(slot != world::kNone && id_of_hitbox(parts_.world, slot) == id, "there is no such hitbox");
  return slot;
}

uint32_t Arguments::layer(LayerId id) {
  const uint32_t slot = index_of(parts_.world.tiles.layers, static_cast<uint32_t>(id));
  require(slot != world::kNone, "there is no such layer");
  return slot;
}

uint32_t Arguments::joint(JointId id) {
  const uint32_t slot = index_of(parts_.world.state.balls.joints, static_cast<uint32_t>(id));
  require(slot != world::kNone, "there is no such joint");
  return slot;
}

}  // namespace carom::entities
