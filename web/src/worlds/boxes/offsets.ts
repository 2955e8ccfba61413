// Written by `npm run offsets` from cpp/bindings/offsets/boxes.cpp. Do not edit.

export enum ArrayField {
  Items = 0,
  Size = 1,
}

export enum Part {
  Tick = 0,
  NextId = 1,
  Gravity = 2,
  Bodies = 3,
  Hitboxes = 4,
  Traits = 5,
  Overlaps = 6,
  Triggers = 7,
  Layers = 8,
  Cells = 9,
  Types = 10,
  Boxes = 11,
  Positions = 12,
  Events = 13,
  Contacts = 14,
  TouchingIsStale = 15,
  Listening = 16,
  WorldListening = 17,
  ProbePoints = 18,
  Shapes = 19,
  Turns = 20,
  Attachments = 21,
  TileShapes = 22,
  CastHits = 23,
  Velocities = 24,
  PhysicalGroups = 25,
  Joints = 26,
  Count = 27,
}

export enum Body {
  X = 0,
  Y = 1,
  Vx = 2,
  Vy = 3,
  Flags = 5,
  Touching = 6,
  Id = 7,
  Mass = 8,
  FirstHitbox = 10,
  Traits = 11,
  Words = 12,
}

export enum Flag {
  Carries = 1,
  CarriesNot = 2,
  Unstoppable = 4,
  UnpushableX = 8,
  UnpushableY = 16,
  FootCenter = 32,
  FlipX = 64,
  Probes = 128,
  Slides = 16777216,
  All = 16777471,
  InFamily = 536870912,
  Jointed = 1073741824,
}

export enum Trait {
  Frame = 18,
  HasGravityScale = 22,
  HasFrame = 23,
  Words = 28,
}

export enum TraitDouble {
  GravityScale = 0,
  Damping = 1,
  Friction = 2,
  Bounce = 3,
  MaxVx = 4,
  MaxVy = 5,
  StepHeight = 6,
  CornerSlip = 7,
  MaxSlope = 8,
  SnapDown = 12,
  Grip = 13,
}

export enum TurnDouble {
  Angle = 0,
  Spin = 1,
  Size = 2,
}

export enum AttachmentField {
  ChildId = 0,
  ParentId = 1,
  Words = 5,
}

export enum JointField {
  Id = 0,
  EndIds = 1,
  Offsets = 3,
  Least = 7,
  Most = 8,
  Stiffness = 10,
  Words = 12,
}

export enum HitboxField {
  Id = 4,
  Owner = 5,
  Next = 6,
  Name = 7,
  Priority = 8,
  Bytes = 9,
  Shape = 10,
  Kind = 11,
  Words = 12,
}

export enum Byte {
  Group = 0,
  OpenSide = 1,
  Enabled = 2,
  SideByName = 3,
}

export enum Kind {
  Box = 0,
  Circle = 1,
  Capsule = 2,
  Polygon = 3,
  Chain = 4,
}

export enum ShapeField {
  KindAndCount = 0,
  Radius = 1,
  X = 2,
  Y = 3,
  EntityId = 5,
  Words = 6,
}

export const EDGES_PER_RUN = 16;

export enum LayerField {
  Id = 0,
  Group = 1,
  X = 2,
  Y = 3,
  TileWidth = 4,
  TileHeight = 5,
  Columns = 6,
  Rows = 7,
  FirstCell = 8,
  FirstType = 9,
  TypeCount = 10,
  FirstBox = 11,
  BoxCount = 12,
  FirstShape = 13,
  ShapesSize = 14,
  Words = 15,
}

export enum TypeField {
  Tile = 0,
  Bytes = 1,
  LeftHeight = 2,
  RightHeight = 3,
  FirstBox = 4,
  BoxCount = 5,
  Friction = 6,
  SurfaceSpeed = 7,
  FirstShape = 8,
  ShapeCount = 9,
  Words = 10,
}

export enum TypeByte {
  Form = 0,
  Solid = 1,
  OpenSide = 2,
  SideByName = 3,
}

export enum ProbePointField {
  X = 0,
  Y = 1,
  Solid = 2,
  Words = 3,
}

export enum ContactField {
  Side = 0,
  OtherId = 1,
  OtherHitboxId = 2,
  LayerId = 3,
  Column = 4,
  Row = 5,
  Tile = 6,
  NormalX = 7,
  NormalY = 8,
  Vx = 9,
  Vy = 10,
  Words = 11,
}

export enum EventType {
  Hit = 1,
  Separate = 10,
  Overlap = 11,
  Collision = 12,
}

export enum EventField {
  Type = 0,
  EntityId = 1,
  Slot = 2,
  HitboxId = 3,
  Detail = 4,
  Contact = 5,
  HitboxSlot = 9,
  OtherHitboxSlot = 10,
  Words = 16,
}

export enum HitField {
  ShiftX = 0,
  ShiftY = 2,
  Fraction = 4,
  Contact = 6,
  Hitbox = 17,
  Words = 22,
}

export enum CrushDetail {
  Teleported = 1,
  OnY = 2,
}

export enum OverlapField {
  HitboxId = 1,
  OtherHitboxId = 4,
  Words = 7,
}

export enum TriggerField {
  HitboxId = 1,
  LayerId = 3,
  Words = 7,
}
