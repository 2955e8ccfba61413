#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/balls/ball_state.h"
#include "world/geometry.h"
#include "world/shapes/shapes.h"

// All that a world is. Everything else follows from it, through World::rebuild_caches().
// No record here has padding. Entities, hitboxes and layers draw their ids from one counter.
namespace carom::world {

constexpr uint32_t kMaxGroups = 32;
constexpr uint32_t kSolidGroup = 0;
constexpr uint32_t kSensorGroup = 1;
constexpr uint32_t kTilesGroup = 2;

// Body::flags. Options, which set_options() takes:
constexpr uint32_t kCarries = bit(0);
constexpr uint32_t kCarriesNot = bit(1);  // With neither, an entity carries if its mass is infinite.
constexpr uint32_t kUnstoppable = bit(2);
constexpr uint32_t kUnpushableX = bit(3);
constexpr uint32_t kUnpushableY = bit(4);
constexpr uint32_t kFootCenter = bit(5);
constexpr uint32_t kFlipX = bit(6);
constexpr uint32_t kProbes = bit(7);
constexpr uint32_t kSlides = bit(24);
constexpr uint32_t kOptionFlags = 0xff | kSlides;
// What steps remember. Any mix of these is safe to step.
constexpr uint32_t kPlaced = bit(8);        // Put here from outside, so it may overlap something.
constexpr uint32_t kDirty = bit(9);         // What it touches may have changed since the last step.
constexpr uint32_t kStuck = bit(10);        // Could not be freed.
constexpr uint32_t kOverrun = bit(11);      // An unstoppable entity is passing over it.
constexpr uint32_t kDropping = bit(12);     // Through the one-way tiles that it stood on.
constexpr uint32_t kAsleep = bit(13);       // A step would not change it.
constexpr uint32_t kFormat1Hint = bit(14);  // Only in snapshots of that format, and dropped when one is read.
constexpr uint32_t kCrushed = bit(15);      // An event is due, which the next two describe.
constexpr uint32_t kCrushedByTeleport = bit(16);
constexpr uint32_t kCrushedOnY = bit(17);
constexpr uint32_t kGrown =
    bit(25);  // A hitbox has grown toward something that it touched, and is yet to be separated.
constexpr uint32_t kStoredFlags = (bit(18) - 1) | kSlides | kGrown;
// What the end of a step has to see to.
constexpr uint32_t kExceptions = kCrushed | kOverrun | kDropping | kStuck;
// Never in a snapshot: compact() first, and rebuild_caches() works out the rest.
constexpr uint32_t kRemoved = bit(18);
constexpr uint32_t kInfinite = bit(19);
constexpr uint32_t kPhysical = bit(20);  // It has a physical hitbox.
constexpr uint32_t kIgnoring = bit(21);  // It is in an exemption that is not for dropping.
constexpr uint32_t kShaped = bit(27);    // It has a hitbox that is no box.
constexpr uint32_t kBall = bit(28);      // Its mass is finite, and its one enabled physical hitbox is a circle.
constexpr uint32_t kInFamily = bit(29);  // It is attached, or something is attached to it.
constexpr uint32_t kJointed = bit(30);

// An entity. Its slot is its index in `bodies`, which is in order of id.
struct Body {
  int32_t position[2];
  int32_t velocity[2];   // May be written at any time between steps, within kMaxSpeed.
  int16_t remainder[2];  // Movement too small to make yet, in speed units; under kSpeedPerLength in size.
  uint32_t flags;
  uint32_t touching;  // bit(side), as the last step left it.
  uint32_t id;
  double mass;  // Above 0; may be infinite.
  uint32_t first_hitbox;
  uint32_t traits;  // An index into `traits`.
};

// Properties that most entities leave alone, as they were given: in px and px a step. None is NaN.
struct Traits {
  double gravity_scale = 0;
  double damping = 1;
  double friction = 0;
  double bounce = 0;
  double max_speed[2] = {__builtin_inf(), __builtin_inf()};
  double step_height = 0;
  double corner_slip = 0;
  double max_slope = 1;
  Rect frame{};
  uint32_t has_gravity_scale = 0;
  uint32_t has_frame = 0;
  double snap_down = 0;
  double grip = 0;
};

// In radians and radians a step, clockwise on screen, from the entity's parent if it has one. Within kMaxAngle and
// kMaxSpin.
struct Turn {
  double angle = 0;
  double spin = 0;
};

// In order of `child_id`.
struct Attachment {
  uint32_t child_id = 0;
  uint32_t parent_id = 0;
  uint32_t root_id = 0;  // The one at the end of the parents, which owns the child's hitboxes.
  Point offset{};
};

// Its slot is its index in `hitboxes`. It keeps that for life, and no result depends on it.
struct Hitbox {
  Rect offset{};       // Its bounds, before kFlipX, which mirrors them about the owner's x.
  uint32_t id = 0;     // 0 in a free slot.
  uint32_t owner = 0;  // The slot of the entity that moves it.
  uint32_t next = 0;   // The owner's next hitbox in order of id, or kNone.
  uint32_t name = 0;   // The wrapper's own.
  int32_t priority = 0;
  uint8_t group = 0;
  uint8_t one_way = 0;  // The open side, or kNoSide.
  uint8_t enabled = 0;
  uint8_t side_by_name = 0;  // The wrapper's own.
  uint32_t shape = 0;        // Where its points are in State::shapes. 0 for a box, unless that is an attached entity's.
  ShapeKind kind = ShapeKind::kBox;
  uint8_t unused[3] = {};
};

// A hitbox, which may have been removed since.
struct ShapeId {
  uint32_t entity_id;
  uint32_t hitbox_id;
  uint32_t slot;  // Of the hitbox; rebuild_caches() finds it again.
};

// A reported overlap. The first shape has the lower hitbox id, and the list is in order of both hitbox ids.
struct Overlap {
  ShapeId shape[2];
  // Bit i: shape i never got its `overlap`. Depends on who listens, so it is no part of the checksum.
  uint32_t untold;
};

// A hitbox in a tile that does not block it. In order of hitbox id, layer id, row and column.
struct TileTrigger {
  ShapeId shape;
  uint32_t layer_id;
  uint32_t row;
  uint32_t column;
  uint32_t tile;
};

// Two entities that do not interact. In order of both ids and then `dropping`.
struct Exemption {
  uint32_t entity_id;  // The lower id, unless it is dropping.
  uint32_t other_id;
  uint32_t dropping;  // 1: only the other's one-way hitboxes are ignored, until the entity is clear of them.
};

struct Groups {
  uint32_t with[kMaxGroups];  // bit(group) of each that it lists.
  uint32_t physical;
  uint32_t overlaps[kMaxGroups];  // Of those that it lists, the ones that it never blocks.
};

// Everything but the tiles. Assigning one to another copies it, and reuses the memory.
struct State {
  uint32_t tick = 0;
  uint32_t next_id = 1;
  double gravity[2] = {0, 0};  // In px a step, each step.
  Groups groups{};
  Array<Body> bodies;
  Array<Hitbox> hitboxes;
  Array<Point> shapes;  // Records that begin with a Shape. Those that no hitbox names wait to be compacted away.
  Array<Turn> turns;    // Beside `bodies`, or empty until a shape, an angle or an attachment needs them.
  Array<Attachment> attachments;
  Array<Traits> traits;  // The first holds the defaults and is shared; each other has at most one user.
  Array<Overlap> overlaps;
  Array<TileTrigger> triggers;
  Array<Exemption> exemptions;
  BallState balls;
  // Lets a rewind keep the caches: equal revisions of one world differ only in what steps change. 0 is unknown.
  // No part of a snapshot or the checksum.
  uint32_t revision = 0;
};

enum class TileForm : uint8_t { kBlock, kBoxes, kFloor, kCeiling };

struct TileType {
  uint32_t tile;
  TileForm form;
  uint8_t solid;
  uint8_t one_way;       // The open side, or kNoSide.
  uint8_t side_by_name;  // The wrapper's own.
  int32_t height[2];     // Of a floor or ceiling, at the left and right edges; from 0 to the tile's height.
  uint32_t first_box;    // Counted from the layer's first_box.
  uint32_t box_count;
  int32_t friction;  // In speed units; -1 leaves the entity's own.
  int32_t surface_speed;
  uint32_t first_shape = 0;  // In Points, from the layer's first_shape.
  uint32_t shape_count = 0;  // Of polygons and chains, which only kBoxes has.
};

// Lies wholly within kWorld.
struct Layer {
  uint32_t id;
  uint32_t group;
  int32_t origin[2];
  int32_t tile_size[2];
  int32_t count[2];     // Columns and rows.
  uint32_t first_cell;  // Each layer has one run of `cells`, `types`, `boxes` and `shapes`, in the order of the layers.
  uint32_t first_type;
  uint32_t type_count;
  uint32_t first_box;
  uint32_t box_count;
  uint32_t first_shape = 0;
  uint32_t shapes_size = 0;  // In Points.
};

struct TileState {
  Array<Layer> layers;    // In order of id.
  Array<uint32_t> cells;  // Row by row. 0 is empty, and a tile with no type is a solid block.
  Array<TileType> types;  // A layer's are in order of `tile`.
  Array<Rect> boxes;      // From the corner of the tile, and within it.
  Array<Point> shapes;    // Likewise: records that begin with a Shape.
};

}  // namespace carom::world
