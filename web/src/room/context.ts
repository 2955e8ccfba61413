import type { RoomClient } from '../net/index.js';
import type { Address } from './address.js';
import type { Frame } from './frame.js';
import type { Preferences } from './preferences.js';

/** What the parts of a room's screen share. */
export interface Context {
  readonly host: HTMLElement;
  readonly frame: Frame;
  readonly preferences: Preferences;
  readonly address: Address;
  readonly client: RoomClient;
  /** Takes a stadium or a replay, and shows what goes wrong. */
  open(file: File): void;
  /** Shows a replay. It throws if the file is not a sound one. */
  watch(replay: Uint8Array): void;
}

export function isRunning({ summary }: RoomClient): boolean {
  return summary !== undefined && summary.phase !== 'stopped';
}

export function teamOf({ summary, player }: RoomClient): 'red' | 'blue' | 'spectators' {
  return summary?.members.find((member) => member.player === player)?.team ?? 'spectators';
}

export function toggleFullScreen({ host, frame }: Context): void {
  const change = host.matches(':fullscreen') ? document.exitFullscreen() : host.requestFullscreen();
  change.catch(() => frame.toast('This page may not go full screen.', 'error'));
}
