// Written by `npm run offsets` from cpp/bindings/offsets/discs.cpp. Do not edit.

export const MOST_OF_A_KIND = 1000000;
export const MOST_IDS = 2147483646;
export const SNAPSHOT_VERSION = 2;

export const DISC_SIZE = 10;
export const WALL_SIZE = 10;
export const JOINT_SIZE = 6;
export const CONTACT_SIZE = 7;

export enum WallKind {
  Plane = 0,
  Segment = 1,
  Vertex = 2,
  Tiles = 3,
}

export enum Recording {
  Nothing = 0,
  Contacts = 1,
  ContactsAndStarts = 2,
}

export enum StateDouble {
  Tick = 0,
}

export enum StateWord {
  NextId = 2,
  Continuous = 3,
}

export enum DiscDouble {
  Vx = 0,
  Vy = 1,
  GravityX = 2,
  GravityY = 3,
  Damping = 4,
  Radius = 5,
  InvMass = 6,
  BCoef = 7,
}

export enum DiscWord {
  CGroup = 16,
  CMask = 17,
  Color = 18,
  Id = 19,
}

export enum WallDouble {
  X = 0,
  Y = 1,
  Offset = 2,
  CurveF = 3,
  BCoef = 4,
}

export enum WallWord {
  CGroup = 10,
  CMask = 11,
  Color = 12,
  Id = 13,
  Kind = 14,
  V0 = 15,
  V1 = 16,
  Visible = 17,
  Links = 18,
}

export enum JointDouble {
  MinLength = 0,
  MaxLength = 1,
  Strength = 2,
}

export enum JointWord {
  D0 = 6,
  D1 = 7,
  Color = 8,
  Id = 9,
}

export enum ContactDouble {
  NormalX = 0,
  NormalY = 1,
  Speed = 2,
}

export enum ContactWord {
  Disc = 6,
  Other = 7,
  DiscGroup = 8,
  OtherGroup = 9,
  Column = 10,
  Row = 11,
  Starts = 13,
}

export enum HitDouble {
  NormalX = 0,
  NormalY = 1,
  Fraction = 2,
}

export enum HitWord {
  Other = 6,
  Slot = 7,
  Column = 8,
  Row = 9,
}

export enum Storage {
  State = 0,
  Positions = 1,
  Discs = 2,
  Awake = 3,
  Walls = 4,
  Joints = 5,
  Contacts = 6,
  FixedPair = 7,
  DiscCount = 8,
  WallCount = 9,
  JointCount = 10,
  ContactCount = 11,
}

export enum GridWord {
  X = 0,
  Y = 1,
  TileWidth = 2,
  TileHeight = 3,
  Columns = 4,
  Rows = 5,
  Words = 6,
}

export enum SideWord {
  Tile = 0,
  X0 = 1,
  Y0 = 2,
  X1 = 3,
  Y1 = 4,
  Thickness = 5,
  OneWay = 6,
  Words = 7,
}
