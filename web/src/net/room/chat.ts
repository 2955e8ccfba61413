import { checkFunction, refuse } from '../../runtime/check.js';
import type { GameTypes } from '../game/game.js';
import { cleanText, MAX_CHAT_LENGTH } from '../match/text.js';
import { isThenable } from '../server/admission.js';
import type { NetServer } from '../server/net-server.js';
import type { RoomNotice } from './room-messages.js';
import type { ChatCommand, RoomEvents } from './room-options.js';
import type { Attendee } from './roster.js';
import type { Script } from './script.js';

/** A room's lines of chat, its announcements, and the commands that its script answers. */
export class Chat<T extends GameTypes> {
  readonly #server: NetServer<T>;
  readonly #script: Script<RoomEvents<T>>;
  readonly #commands = new Map<string, ChatCommand>();

  constructor(server: NetServer<T>, script: Script<RoomEvents<T>>) {
    this.#server = server;
    this.#script = script;
  }

  announce(text: string, player?: number): void {
    const notice: RoomNotice = { type: 'chat', player: 0, name: '', text: cleanText(text, MAX_CHAT_LENGTH) };
    if (player === undefined) this.#server.broadcast(notice);
    else this.#server.send(player, notice);
  }

  answer(name: string, command: ChatCommand): void {
    if (typeof name !== 'string' || !/^\w+$/.test(name)) refuse("a command's name", 'a word, without the "!"', name);
    this.#commands.set(name.toLowerCase(), checkFunction('a command', command));
  }

  hear(member: Attendee, line: unknown, now: number): void {
    if (!member.chats.take(now)) throw new Error('you are chatting too fast');
    const text = cleanText(line, MAX_CHAT_LENGTH);
    // A mistyped command is kept from the others too, since it may hold a password.
    const call = this.#commands.size > 0 ? /^!(\w+) ?(.*)/.exec(text) : null;
    if (call) this.#obey(member, call[1].toLowerCase(), call[2]);
    else if (text) this.#passOn(member, text);
  }

  #passOn(member: Attendee, text: string): void {
    let vetoed = false;
    const veto = () => {
      vetoed = true;
    };
    if (!this.#script.emit('chat', { member, text, veto }) || vetoed) return;
    this.#server.broadcast({ type: 'chat', player: member.player, name: member.name, text } satisfies RoomNotice);
  }

  #obey(member: Attendee, name: string, argument: string): void {
    const reply = (text: unknown) => typeof text === 'string' && this.announce(text, member.player);
    const command = this.#commands.get(name);
    if (!command) {
      reply(`There is no such command. There are: !${[...this.#commands.keys()].join(', !')}`);
      return;
    }
    const failed = (error: unknown) => {
      reply(`!${name} failed.`);
      throw error;
    };
    this.#script.run(() => {
      try {
        const answer = command(member, argument);
        return isThenable(answer) ? answer.then(reply, failed) : reply(answer);
      } catch (error) {
        return failed(error);
      }
    });
  }
}
