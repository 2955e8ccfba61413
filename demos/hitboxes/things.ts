import type { Entity } from 'carom';

export type Kind = 'player' | 'crate' | 'coin' | 'fireball' | 'press' | 'lift' | 'teleporter';

/** What the game keeps in each entity's `data`. */
export interface Thing {
  kind: Kind;
  /** For the log. */
  name: string;
  /** What is written on a crate. It keeps it when it is made again. */
  number?: number;
  /** The press, the lift, or a shot of the turret's. */
  machine?: boolean;
  /** Makes it again, after it has been destroyed. */
  respawn?: () => void;
}

export function thing(entity: Entity): Thing {
  return entity.data as Thing;
}

export function centreOf(entity: Entity): { x: number; y: number } {
  const body = entity.hitbox('body');
  return { x: entity.x + (body?.w ?? 0) / 2, y: entity.y + (body?.h ?? 0) / 2 };
}
