import type { HandleTable } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { readStorage, TEAMS } from './layout.js';
import { EventType, EventWord, MatchStorage } from './offsets.js';
import type { MatchEvents } from './types.js';

/** By EventType. */
export const EVENT_NAMES = ['kick', 'goal', 'kickoff', 'reset', 'end', 'stop', 'contact'] as const;
/** The one that is not the match's own. */
export const CONTACT_EVENT = EVENT_NAMES.length - 1;

export interface QueuedEvent {
  type: EventType;
  event: MatchEvents[keyof MatchEvents];
}

function payload(type: EventType, who: number, disc: number, handles: HandleTable): QueuedEvent['event'] {
  if (type === EventType.Kick) return { player: handles.get(who), disc: handles.get(disc) };
  if (type === EventType.Goal) return { team: TEAMS[who], disc: handles.get(disc) };
  return type === EventType.End ? { winner: TEAMS[who] } : {};
}

/** Copies the core's events whose type is in `mask`, since a handler may make the core replace them. */
export function readEvents(
  match: number,
  count: number,
  mask: number,
  handles: HandleTable,
  queue: QueuedEvent[],
): void {
  const first = readStorage(match, MatchStorage.Events) >> 2;
  const { i32 } = heap;
  for (let at = first; at < first + count * EventWord.Words; at += EventWord.Words) {
    const type: EventType = i32[at + EventWord.Type];
    if ((mask >> type) & 1)
      queue.push({ type, event: payload(type, i32[at + EventWord.Who], i32[at + EventWord.Disc], handles) });
  }
}
