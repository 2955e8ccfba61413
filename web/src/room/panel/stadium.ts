import type { FileData } from '../../index.js';
import { type Context, isRunning } from '../context.js';
import { sentence } from '../words.js';

/** Changes the stadium, and asks first if that would end a match. */
export function changeStadium({ client, frame }: Context, name: string, file: FileData): void {
  const change = () => {
    try {
      client.setStadium(file);
    } catch (error) {
      frame.toast(sentence(error), 'error');
    }
  };
  if (!isRunning(client) || client.summary?.phase === 'ended') change();
  else
    frame.ask('End the match?', `Changing to ${name} ends it for everybody.`, [
      ['End it and change', change, 'danger'],
    ]);
}
