import { defineRoomElement, type RoomElement } from 'carom/room';
import { Demo, el, fileOpener } from '../shell/index.js';
import { playInPage } from './in-page.js';

const demo = await Demo.open('online', 'an update');

// The whole client is this one element.
defineRoomElement();
const room = document.createElement('carom-room') as RoomElement;
demo.canvas.replaceWith(room);
demo.keyboardOwner = room;
addEventListener('keydown', ({ target }) => target === document.body && room.focus({ preventScroll: true }));
fileOpener(demo, { label: '', hint: 'Drop a .hbs stadium or a replay', accept: '', open: ([file]) => room.open(file) });

/** The server that the address or the build names. `?server=none` asks for the one in the page. */
function serverAddress(): string | null {
  const text: string = new URLSearchParams(location.search).get('server') ?? import.meta.env.VITE_CAROM_SERVER ?? '';
  if (!text || text === 'none') return null;
  if (/^(http|ws)s?:\/\//.test(text) && URL.canParse(text)) return text;
  demo.toast(`"${text}" is not the URL of a server, so one runs in this page`, 'error');
  return null;
}

const server = serverAddress();
if (server) {
  room.setAttribute('server', server);
  document.body.classList.add('on-server');
  demo.status.lastElementChild?.before(el('a.button', { href: '?server=none' }, 'Try lag and loss'));
  demo.run({ step() {} });
}
const guest = server ? null : playInPage(demo, room);
demo.expose({
  room,
  get clients() {
    return [room.client, guest?.client].filter(Boolean);
  },
});
