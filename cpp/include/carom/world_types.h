#pragma once

// What the calls of world.h take and give. Units are px, px a step and radians, with y down. The names, defaults and
// ranges are those of docs/boxes.md, docs/shapes.md and docs/balls.md.

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace carom::entities {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Of the bytes that `snapshot` gives. Store it beside them: `restore` reads every earlier one too.
constexpr uint32_t kSnapshotVersion = 2;

// All kinds are numbered from one count, which starts at 1, so an id that is 0 or stale names nothing.
enum class EntityId : uint32_t {};
enum class LayerId : uint32_t {};
enum class JointId : uint32_t {};
struct HitboxId {
  EntityId entity{};
  uint32_t number = 0;

  bool operator==(const HitboxId&) const = default;
};

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;
};

enum class Side : uint8_t { kLeft, kUp, kRight, kDown, kNone };

struct Touching {
  bool left = false;
  bool up = false;
  bool right = false;
  bool down = false;
};

// A group is a number below 32. All but kSensor start physical, and each starts with all.
using Group = uint32_t;
constexpr Group kSolid = 0;
constexpr Group kSensor = 1;
constexpr Group kTiles = 2;

// Sets of groups, like sets of event types, have one bit for each.
constexpr uint32_t kAll = UINT32_MAX;
template <class... Members>
constexpr uint32_t set_of(Members... members) {
  return (0U | ... | (1U << static_cast<uint32_t>(members)));
}

struct GroupOptions {
  bool physical = true;
  uint32_t with = kAll;
  uint32_t overlaps = 0;  // Those that it reports and never blocks.
};

// It only borrows its points.
struct Shape {
  enum class Kind : uint8_t { kBox, kCircle, kCapsule, kPolygon, kChain };

  static Shape box(Box box) { return {Kind::kBox, {box.x, box.y}, {box.w, box.h}}; }
  static Shape circle(Point centre, double radius) { return {Kind::kCircle, centre, {}, radius}; }
  static Shape capsule(Point from, Point way, double radius) { return {Kind::kCapsule, from, way, radius}; }
  static Shape polygon(std::span<const Point> points, Point at = {}) { return {Kind::kPolygon, at, {}, 0, points}; }
  static Shape chain(std::span<const Point> points, Point at = {}) { return {Kind::kChain, at, {}, 0, points}; }

  Kind kind = Kind::kBox;
  Point at{};
  Point extent{};  // A box's size, or the way to a capsule's other end.
  double radius = 0;
  std::span<const Point> points{};
};

struct HitboxOptions {
  Shape shape{};  // From its entity's position.
  Group group = kSolid;
  int32_t priority = 0;
  Side one_way = Side::kNone;
  bool enabled = true;
};

// How an entity moves.
struct Behavior {
  std::optional<double> gravity_scale{};
  double damping = 1;
  double friction = 0;
  double bounce = 0;
  double grip = 0;
  Point max_speed{kInfinity, kInfinity};
  double step_height = 0;
  double corner_slip = 0;
  double max_slope = 1;
  double snap_down = 0;
  std::optional<bool> carries{};
  bool slide = false;
  bool unstoppable = false;
  bool pushable_x = true;
  bool pushable_y = true;
  bool foot_center = false;
  bool probes = false;
};

struct EntityOptions {
  Point position{};
  Point velocity{};
  double mass = 1;
  double angle = 0;
  double spin = 0;
  bool flip_x = false;
  Behavior behavior{};
};

// A solid block, unless it has a floor, a ceiling or shapes.
struct TileType {
  struct Heights {
    double left = 0;
    double right = 0;
  };

  uint32_t tile = 0;
  bool solid = true;
  Side one_way = Side::kNone;
  std::optional<Heights> floor{};
  std::optional<Heights> ceiling{};
  std::span<const Shape> shapes{};  // Boxes, polygons and chains, from the tile's corner and within it.
  std::optional<double> friction{};
  double surface_speed = 0;
};

struct TileLayerOptions {
  Point origin{};
  Point tile_size{};
  uint32_t columns = 0;
  uint32_t rows = 0;
  std::span<const uint32_t> tiles{};  // Row by row; 0 is empty. With none, all are.
  std::span<const TileType> types{};  // In any order.
  Group group = kTiles;
};

struct Cell {
  LayerId layer{};
  uint32_t column = 0;
  uint32_t row = 0;
};

// Equal for a rod; a rope has 0 as the least.
struct Length {
  double least = 0;
  double most = 0;
};

struct JointOptions {
  EntityId a{};
  EntityId b{};  // With none, `offset_b` is a fixed point.
  Point offset_a{};
  Point offset_b{};
  std::optional<Length> length{};  // By default, as far apart as the ends are now.
  double stiffness = 1;
};

struct QueryOptions {
  std::optional<uint32_t> groups{};  // By default all, but for a cast the physical ones.
  EntityId ignore{};
};

// With neither `other` nor `cell`, it is the edge of the world.
struct Contact {
  Side side = Side::kNone;
  HitboxId other{};
  Cell cell{};
  uint32_t tile = 0;
  Point normal{};    // Out of the surface.
  Point velocity{};  // Of the surface.
};

struct CastHit {
  Point position{};  // Where the ray, or the shape's `at`, stops.
  double fraction = 0;
  Point normal{};  // 0, 0 for a cast that starts inside.
  HitboxId hitbox{};
  Cell cell{};
  uint32_t tile = 0;
};

// In the order in which an entity gets them.
enum class EventType : uint8_t {
  kCrushed,
  kHit,
  kLossUp,
  kLossRight,
  kLossDown,
  kLossLeft,
  kTouchUp,
  kTouchRight,
  kTouchDown,
  kTouchLeft,
  kSeparate,
  kOverlap,
  kCollision,
  kTileEnter,
  kTileLeave,
};

struct Event {
  EventType type{};
  EntityId entity{};
  HitboxId hitbox{};        // Its own, in an event of a pair or a tile.
  Contact contact{};        // All of it for a hit, `other` for a pair, and `cell` and `tile` for a tile.
  double speed = 0;         // Of a hit.
  bool primary = false;     // The first pair between the two entities.
  bool teleported = false;  // It was crushed by being put there,
  bool on_y = false;        // and along y.
};

}  // namespace carom::entities
