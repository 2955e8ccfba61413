// Only types come from Phaser, so the plugin works with whichever copy the game has loaded.
import type Phaser from 'phaser';

export type Scene = Phaser.Scene & { sys: { arcadePhysics?: Physics } };
export type Physics = Phaser.Physics.Arcade.ArcadePhysics;
export type ArcadeWorld = Phaser.Physics.Arcade.World;
export type DynamicBody = Phaser.Physics.Arcade.Body;
export type Body = DynamicBody | Phaser.Physics.Arcade.StaticBody;
export type Collider = Omit<Phaser.Physics.Arcade.Collider, 'collideCallback' | 'processCallback'> & {
  collideCallback: Callback | null;
  processCallback: Callback | null;
};
export type Layer = Phaser.Tilemaps.TilemapLayer;
export type Tile = Phaser.Tilemaps.Tile;
export type Callback = (first: unknown, second: unknown) => unknown;

/** What bodies, physics groups and tile layers all have. */
export interface Filtered {
  collisionCategory: number;
  collisionMask: number;
}

const DYNAMIC_BODY = 0;

export function isDynamic(body: Body): body is DynamicBody {
  return body.physicsType === DYNAMIC_BODY;
}

export function categoriesMeet(a: Filtered, b: Filtered): boolean {
  return (a.collisionMask & b.collisionCategory) !== 0 && (b.collisionMask & a.collisionCategory) !== 0;
}
