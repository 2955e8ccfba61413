// Written by `npm run offsets` from cpp/bindings/offsets/discs.cpp. Do not edit.

export const DISC_SIZE = 10;

export enum DiscWord {
  Id = 19,
}
