#include "bindings/offsets/print.h"
#include "carom/world_slots.h"
#include "world/queries/queries.h"
#include "world/tiles/probe.h"

namespace {

using namespace carom::offsets;
using namespace carom::world;

struct ArrayLayout : carom::RawArray {
  static void print() {
    print_enum("ArrayField", kWords, {{"Items", offsetof(ArrayLayout, data_)}, {"Size", offsetof(ArrayLayout, size_)}});
  }
};

void print_parts() {
  print_enum("Part", kBytes,
             {{"Tick", Part::kTick},
              {"NextId", Part::kNextId},
              {"Gravity", Part::kGravity},
              {"Bodies", Part::kBodies},
              {"Hitboxes", Part::kHitboxes},
              {"Traits", Part::kTraits},
              {"Overlaps", Part::kOverlaps},
              {"Triggers", Part::kTriggers},
              {"Layers", Part::kLayers},
              {"Cells", Part::kCells},
              {"Types", Part::kTypes},
              {"Boxes", Part::kBoxes},
              {"Positions", Part::kPositions},
              {"Events", Part::kEvents},
              {"Contacts", Part::kContacts},
              {"TouchingIsStale", Part::kTouchingIsStale},
              {"Listening", Part::kListening},
              {"WorldListening", Part::kWorldListening},
              {"ProbePoints", Part::kProbePoints},
              {"Shapes", Part::kShapes},
              {"Turns", Part::kTurns},
              {"Attachments", Part::kAttachments},
              {"TileShapes", Part::kTileShapes},
              {"CastHits", Part::kCastHits},
              {"Velocities", Part::kVelocities},
              {"PhysicalGroups", Part::kPhysicalGroups},
              {"Joints", Part::kJoints},
              {"Count", Part::kCount}});
}

void print_entities() {
  print_enum("Body", kWords,
             {{"X", offsetof(Body, position[kX])},
              {"Y", offsetof(Body, position[kY])},
              {"Vx", offsetof(Body, velocity[kX])},
              {"Vy", offsetof(Body, velocity[kY])},
              {"Flags", offsetof(Body, flags)},
              {"Touching", offsetof(Body, touching)},
              {"Id", offsetof(Body, id)},
              {"Mass", offsetof(Body, mass)},
              {"FirstHitbox", offsetof(Body, first_hitbox)},
              {"Traits", offsetof(Body, traits)},
              {"Words", sizeof(Body)}});
  print_enum("Flag", kBytes,
             {{"Carries", kCarries},
              {"CarriesNot", kCarriesNot},
              {"Unstoppable", kUnstoppable},
              {"UnpushableX", kUnpushableX},
              {"UnpushableY", kUnpushableY},
              {"FootCenter", kFootCenter},
              {"FlipX", kFlipX},
              {"Probes", kProbes},
              {"Slides", kSlides},
              {"All", kOptionFlags},
              {"InFamily", kInFamily},
              {"Jointed", kJointed}});
  print_enum("Trait", kWords,
             {{"Frame", offsetof(Traits, frame)},
              {"HasGravityScale", offsetof(Traits, has_gravity_scale)},
              {"HasFrame", offsetof(Traits, has_frame)},
              {"Words", sizeof(Traits)}});
  print_enum("TraitDouble", kDoubles,
             {{"GravityScale", offsetof(Traits, gravity_scale)},
              {"Damping", offsetof(Traits, damping)},
              {"Friction", offsetof(Traits, friction)},
              {"Bounce", offsetof(Traits, bounce)},
              {"MaxVx", offsetof(Traits, max_speed[kX])},
              {"MaxVy", offsetof(Traits, max_speed[kY])},
              {"StepHeight", offsetof(Traits, step_height)},
              {"CornerSlip", offsetof(Traits, corner_slip)},
              {"MaxSlope", offsetof(Traits, max_slope)},
              {"SnapDown", offsetof(Traits, snap_down)},
              {"Grip", offsetof(Traits, grip)}});
  print_enum("TurnDouble", kDoubles,
             {{"Angle", offsetof(Turn, angle)}, {"Spin", offsetof(Turn, spin)}, {"Size", sizeof(Turn)}});
  print_enum("AttachmentField", kWords,
             {{"ChildId", offsetof(Attachment, child_id)},
              {"ParentId", offsetof(Attachment, parent_id)},
              {"Words", sizeof(Attachment)}});
  static_assert(offsetof(Joint, most) == offsetof(Joint, least) + 4);
  print_enum("JointField", kWords,
             {{"Id", offsetof(Joint, id)},
              {"EndIds", offsetof(Joint, end_ids)},
              {"Offsets", offsetof(Joint, offsets)},
              {"Least", offsetof(Joint, least)},
              {"Most", offsetof(Joint, most)},
              {"Stiffness", offsetof(Joint, stiffness)},
              {"Words", sizeof(Joint)}});
}

// A hitbox's edges come first, and its `Bytes` are its group and the three fields after that.
void print_hitboxes() {
  static_assert(offsetof(Hitbox, offset) == 0 && offsetof(Hitbox, side_by_name) == offsetof(Hitbox, group) + 3);
  print_enum("HitboxField", kWords,
             {{"Id", offsetof(Hitbox, id)},
              {"Owner", offsetof(Hitbox, owner)},
              {"Next", offsetof(Hitbox, next)},
              {"Name", offsetof(Hitbox, name)},
              {"Priority", offsetof(Hitbox, priority)},
              {"Bytes", offsetof(Hitbox, group)},
              {"Shape", offsetof(Hitbox, shape)},
              {"Kind", offsetof(Hitbox, kind)},
              {"Words", sizeof(Hitbox)}});
  constexpr size_t kFirstByte = offsetof(Hitbox, group);
  print_enum("Byte", kBytes,
             {{"Group", 0},
              {"OpenSide", offsetof(Hitbox, one_way) - kFirstByte},
              {"Enabled", offsetof(Hitbox, enabled) - kFirstByte},
              {"SideByName", offsetof(Hitbox, side_by_name) - kFirstByte}});
  print_enum("Kind", kBytes,
             {{"Box", ShapeKind::kBox},
              {"Circle", ShapeKind::kCircle},
              {"Capsule", ShapeKind::kCapsule},
              {"Polygon", ShapeKind::kPolygon},
              {"Chain", ShapeKind::kChain}});
  print_enum("ShapeField", kWords,
             {{"KindAndCount", offsetof(Shape, kind)},
              {"Radius", offsetof(Shape, radius)},
              {"X", offsetof(Shape, offset.x)},
              {"Y", offsetof(Shape, offset.y)},
              {"EntityId", offsetof(Shape, entity_id)},
              {"Words", sizeof(Shape)}});
  static_assert(offsetof(Shape, count) == offsetof(Shape, kind) + 2);
  print_constants(kBytes, {{"EDGES_PER_RUN", kEdgesPerRun}});
}

// A type's `Bytes` are its form and the three fields after that.
void print_tiles() {
  print_enum("LayerField", kWords,
             {{"Id", offsetof(Layer, id)},
              {"Group", offsetof(Layer, group)},
              {"X", offsetof(Layer, origin[kX])},
              {"Y", offsetof(Layer, origin[kY])},
              {"TileWidth", offsetof(Layer, tile_size[kX])},
              {"TileHeight", offsetof(Layer, tile_size[kY])},
              {"Columns", offsetof(Layer, count[kX])},
              {"Rows", offsetof(Layer, count[kY])},
              {"FirstCell", offsetof(Layer, first_cell)},
              {"FirstType", offsetof(Layer, first_type)},
              {"TypeCount", offsetof(Layer, type_count)},
              {"FirstBox", offsetof(Layer, first_box)},
              {"BoxCount", offsetof(Layer, box_count)},
              {"FirstShape", offsetof(Layer, first_shape)},
              {"ShapesSize", offsetof(Layer, shapes_size)},
              {"Words", sizeof(Layer)}});
  print_enum("TypeField", kWords,
             {{"Tile", offsetof(TileType, tile)},
              {"Bytes", offsetof(TileType, form)},
              {"LeftHeight", offsetof(TileType, height[0])},
              {"RightHeight", offsetof(TileType, height[1])},
              {"FirstBox", offsetof(TileType, first_box)},
              {"BoxCount", offsetof(TileType, box_count)},
              {"Friction", offsetof(TileType, friction)},
              {"SurfaceSpeed", offsetof(TileType, surface_speed)},
              {"FirstShape", offsetof(TileType, first_shape)},
              {"ShapeCount", offsetof(TileType, shape_count)},
              {"Words", sizeof(TileType)}});
  constexpr size_t kFirstByte = offsetof(TileType, form);
  print_enum("TypeByte", kBytes,
             {{"Form", 0},
              {"Solid", offsetof(TileType, solid) - kFirstByte},
              {"OpenSide", offsetof(TileType, one_way) - kFirstByte},
              {"SideByName", offsetof(TileType, side_by_name) - kFirstByte}});
  print_enum("ProbePointField", kWords,
             {{"X", offsetof(ProbePoint, position[kX])},
              {"Y", offsetof(ProbePoint, position[kY])},
              {"Solid", offsetof(ProbePoint, solid)},
              {"Words", sizeof(ProbePoint)}});
}

void print_results() {
  print_enum("ContactField", kWords,
             {{"Side", offsetof(Contact, side)},
              {"OtherId", offsetof(Contact, other_id)},
              {"OtherHitboxId", offsetof(Contact, other_hitbox_id)},
              {"LayerId", offsetof(Contact, layer_id)},
              {"Column", offsetof(Contact, column)},
              {"Row", offsetof(Contact, row)},
              {"Tile", offsetof(Contact, tile)},
              {"NormalX", offsetof(Contact, normal[kX])},
              {"NormalY", offsetof(Contact, normal[kY])},
              {"Vx", offsetof(Contact, velocity[kX])},
              {"Vy", offsetof(Contact, velocity[kY])},
              {"Words", sizeof(Contact)}});
  print_enum(
      "EventType", kBytes,
      {{"Hit", kHitEvent}, {"Separate", kSeparateEvent}, {"Overlap", kOverlapEvent}, {"Collision", kCollisionEvent}});
  print_enum("EventField", kWords,
             {{"Type", offsetof(Event, type)},
              {"EntityId", offsetof(Event, entity_id)},
              {"Slot", offsetof(Event, slot)},
              {"HitboxId", offsetof(Event, hitbox_id)},
              {"Detail", offsetof(Event, detail)},
              {"Contact", offsetof(Event, contact)},
              {"HitboxSlot", offsetof(Event, contact.column)},
              {"OtherHitboxSlot", offsetof(Event, contact.row)},
              {"Words", sizeof(Event)}});
  print_enum("HitField", kWords,
             {{"ShiftX", offsetof(CastHit, shift[kX])},
              {"ShiftY", offsetof(CastHit, shift[kY])},
              {"Fraction", offsetof(CastHit, fraction)},
              {"Contact", offsetof(CastHit, contact)},
              {"Hitbox", offsetof(CastHit, hitbox)},
              {"Words", sizeof(CastHit)}});
  print_enum("CrushDetail", kBytes, {{"Teleported", kDetailTeleported}, {"OnY", kDetailOnY}});
  print_enum("OverlapField", kWords,
             {{"HitboxId", offsetof(Overlap, shape[0].hitbox_id)},
              {"OtherHitboxId", offsetof(Overlap, shape[1].hitbox_id)},
              {"Words", sizeof(Overlap)}});
  print_enum("TriggerField", kWords,
             {{"HitboxId", offsetof(TileTrigger, shape.hitbox_id)},
              {"LayerId", offsetof(TileTrigger, layer_id)},
              {"Words", sizeof(TileTrigger)}});
}

}  // namespace

int main() {
  ArrayLayout::print();
  print_parts();
  print_entities();
  print_hitboxes();
  print_tiles();
  print_results();
}
