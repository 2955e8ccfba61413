import { clockText, fill, h, whenChanged } from '../../element/dom.js';
import { type Context, isRunning } from '../context.js';
import { button, filePicker } from '../widgets.js';
import { sentence } from '../words.js';
import type { Tab } from './panel.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** Fetches one of the room's replays; with no id, the running match or else the last. */
export function withReplay({ client, frame }: Context, id: number | undefined, use: (file: Bytes) => void): void {
  client
    .downloadReplay(id)
    .then(use)
    .catch((error) => frame.toast(`There is no replay. ${sentence(error)}`, 'error'));
}

/** The matches that the room has kept, newest first. */
export function replaysTab(context: Context): Tab {
  const { client } = context;
  const list = h('ul', 'rooms replays');
  const changed = whenChanged();

  function entry(id: number | undefined, title: string, details: string, describe: () => string): HTMLElement {
    const save = (file: Bytes) => download(file, fileName(client.roomName, describe()));
    return h(
      'li',
      'row',
      {},
      h('span', 'grow', {}, h('bdi', '', {}, title), h('small', '', {}, details)),
      button('Watch', () => withReplay(context, id, context.watch)),
      button('Download', () => withReplay(context, id, save)),
    );
  }

  function render(): void {
    const kept = [...client.replays].sort((a, b) => b.id - a.id);
    const rows = kept.map(({ id, score, stadium, seconds }) =>
      entry(
        id,
        `Red ${score?.red}–${score?.blue} Blue`,
        `Match ${id} · ${stadium} · ${clockText(seconds)}`,
        () => `match ${id} ${score?.red}-${score?.blue}`,
      ),
    );
    const soFar = () => `so far ${client.summary?.score.red}-${client.summary?.score.blue}`;
    const live = isRunning(client) && entry(undefined, 'This match', 'so far', soFar);
    fill(
      list,
      live,
      ...rows,
      !live && rows.length === 0 && h('li', 'muted empty', {}, 'Each match will be kept here.'),
    );
  }

  return {
    element: h('div', 'stack', {}, list, filePicker('Open a replay file…', '.replay', context.open)),
    refresh: () => changed([client.replays, isRunning(client)], render),
  };
}

/** Such as "Friday 2025-05-02 20.15 match 2 3-1.replay", by the player's own clock. */
function fileName(room: string, match: string): string {
  const now = new Date();
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString();
  const title = room.replace(/[^\p{L}\p{N}']+/gu, ' ').trim() || 'Room';
  return `${title} ${local.slice(0, 10)} ${local.slice(11, 16).replace(':', '.')} ${match}.replay`;
}

function download(file: Bytes, name: string): void {
  const href = URL.createObjectURL(new Blob([file]));
  h('a', '', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
