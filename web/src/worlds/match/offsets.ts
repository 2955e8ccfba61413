// Written by `npm run offsets` from cpp/bindings/offsets/match.cpp. Do not edit.

export const MOST_PLAYERS = 10000;
export const PAUSED = 120;

export const PLAYER_SIZE = 16;

export enum EventType {
  Kick = 0,
  Goal = 1,
  Kickoff = 2,
  Reset = 3,
  End = 4,
  Stop = 5,
}

export enum EventWord {
  Type = 0,
  Who = 1,
  Disc = 2,
  Words = 3,
}

export enum PlayerDouble {
  GravityX = 0,
  GravityY = 1,
  Radius = 2,
  InvMass = 3,
  BCoef = 4,
  Damping = 5,
  Acceleration = 6,
  KickingDamping = 7,
  KickingAcceleration = 8,
  KickStrength = 9,
  Kickback = 10,
}

export enum PlayerWord {
  ExtraGroup = 22,
  Id = 23,
  Team = 24,
  Input = 25,
  Armed = 26,
  DiscId = 29,
}

export enum BoardDouble {
  Seconds = 0,
  MinutesLimit = 1,
}

export enum BoardWord {
  ScoreLimit = 4,
  KickMin = 5,
  KickRate = 6,
  KickCap = 7,
  Phase = 8,
  Pause = 10,
  KickoffTeam = 11,
  RedScore = 12,
  BlueScore = 13,
}

export enum MatchStorage {
  Board = 0,
  Newcomer = 1,
  Players = 2,
  Events = 3,
  PlayerCount = 4,
  EventCount = 5,
  Serial = 6,
}
