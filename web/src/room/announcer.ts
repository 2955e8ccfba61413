import { creditText } from '../element/match-hud.js';
import type { HostChange } from '../net/index.js';
import type { Chat } from './chat.js';
import type { Context } from './context.js';
import { sentence } from './words.js';

/** Tells a player what happens in their room, in the chat and by sound. */
export function announce({ client, frame, preferences: { sounds } }: Context, chat: Chat): void {
  const nameOf = (player: number) => client.members.find((member) => member.player === player)?.name;
  client.on('chat', ({ player, name, text }) => {
    const team = client.summary?.members.find((member) => member.player === player)?.team;
    chat.add(player ? { name, text, tone: team } : { text, tone: 'script' });
    if (player !== client.player) sounds.play('chat');
  });
  client.on('event', (event) => {
    if (event.status !== 'confirmed') return;
    if (event.type === 'joined' || event.type === 'left') {
      if (event.player === client.player) return;
      chat.add({ text: `${event.name} ${event.type}` });
      sounds.play(event.type === 'joined' ? 'join' : 'leave');
    } else if (event.type === 'end') {
      chat.add({ text: `The ${event.winner} team won`, tone: event.winner });
    } else if (event.type === 'disallowed') {
      chat.add({ text: 'The goal was disallowed' });
    }
    if (event.type === 'start' || event.type === 'end') sounds.play('whistle');
  });
  client.on('goal', (goal) => {
    chat.add({ text: [`Goal for ${goal.team}`, creditText(goal)].filter(Boolean).join(': '), tone: goal.team });
    sounds.play('goal');
  });

  const dropped = new Set<number>();
  client.on('room', ({ members }) => {
    for (const { player, name, presence } of members) {
      if ((presence === 'dropped') === dropped.has(player)) continue;
      const isBack = dropped.delete(player);
      if (!isBack) dropped.add(player);
      chat.add({ text: isBack ? `${name} is back` : `${name} lost the connection` });
    }
  });
  client.on('host', ({ player, previous, why }: HostChange) => {
    if (why === 'first' || player === 0) return;
    const who = player === client.player ? 'You are' : `${nameOf(player) ?? 'Somebody else'} is`;
    const text =
      why === 'away' ? `${who} the host while ${nameOf(previous) ?? 'the host'} is away` : `${who} the host now`;
    chat.add({ text });
    if (player === client.player) frame.toast(`${text}.`);
  });
  client.on('refused', ({ message }) => frame.toast(sentence(message), 'error'));
  client.on('status', ({ reason }) => {
    if (reason?.code === 'expired') frame.toast('You were away too long to keep your seat, and have joined anew.');
  });
}
