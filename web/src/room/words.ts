import type { CloseReason } from '../net/index.js';
import { messageOf } from '../net/values.js';

/** An error or a message, with a capital and a full stop. One that starts with a file's name keeps its case. */
export function sentence(error: unknown): string {
  const text = messageOf(error).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** Why a player is not in a room. */
export function explain({ code, message }: CloseReason): string {
  if (code === 'gone') return 'That room has closed.';
  if (code === 'full') return 'That room is full.';
  if (code === 'replaced') return 'You have entered this room from another tab.';
  return code === 'lost' ? 'The server does not answer.' : sentence(message);
}

/** What stands on the disc of a player who has no avatar: "Ma" for Mary, and "MJ" for Mary Jane. */
export function initials(name: string): string {
  const words = name.split(' ').map((word) => [...word]);
  return words.length > 1 ? `${words[0][0] ?? ''}${words.at(-1)?.[0] ?? ''}` : words[0].slice(0, 2).join('');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
