import { init } from 'carom';
import type { RoomClient } from 'carom/net';
import { hostHere, joinPeer, playOnServer } from './connect.ts';
import { type Brawl, controls, FIGHTER_SIZE } from './game.ts';
import { entityOf, WIDTH } from './stage.ts';
import { COLORS, View } from './view.ts';

function find<Kind>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no #${id}`);
}

const canvas = find('fight', HTMLCanvasElement);
const [ownCode, theirCode] = [find('own-code', HTMLTextAreaElement), find('their-code', HTMLTextAreaElement)];
const name = () => find('name', HTMLInputElement).value;
const show = (id: string, visible: boolean) => find(id, HTMLElement).toggleAttribute('hidden', !visible);
const say = (text: unknown) => find('status', HTMLElement).replaceChildren(String(text));

/** What goes wrong is shown in the page. */
function onClick(id: string, action: () => unknown): void {
  find(id, HTMLButtonElement).onclick = () => Promise.resolve().then(action).catch(say);
}

const keys = new Set<string>();
const mouse = { x: WIDTH / 2, y: 0, down: false };
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
addEventListener('blur', () => keys.clear());
for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointerleave']) {
  canvas.addEventListener(type, (event) => {
    if (!(event instanceof PointerEvent)) return;
    const scale = WIDTH / canvas.clientWidth;
    Object.assign(mouse, {
      x: event.offsetX * scale,
      y: event.offsetY * scale,
      down: type !== 'pointerleave' && event.buttons > 0,
    });
  });
}

function inputOf(client: RoomClient<Brawl>): number {
  const own = client.state.fighters.find(({ player }) => player === client.player);
  if (!own) return 0;
  const { x, y } = entityOf(client.sim, own.id);
  return controls.pack({
    move: Number(keys.has('KeyD')) - Number(keys.has('KeyA')),
    // Only the packed number reaches the rules, so the page may use Math.
    aim: Math.atan2(mouse.y - y - FIGHTER_SIZE / 2, mouse.x - x - FIGHTER_SIZE / 2),
    jump: keys.has('KeyW'),
    fire: mouse.down,
  });
}

function showScores(client: RoomClient<Brawl>): void {
  const rows = (client.summary ?? []).map(({ player, corner, damage, knockouts }) => {
    const row = document.createElement('li');
    row.style.color = COLORS[corner];
    row.textContent = `${client.members.find((member) => member.player === player)?.name}: ${damage}%, ${knockouts} KO`;
    return row;
  });
  find('scores', HTMLElement).replaceChildren(...rows);
}

function play(client: RoomClient<Brawl>): void {
  const view = new View(canvas);
  show('menu', false);
  show('game', true);
  onClick('bot', () => client.addBot());
  client.on('room', () => show('bot', client.isHost));
  client.on('verified', () => showScores(client));
  client.on('status', ({ status, reason }) => say(reason?.message ?? status));
  client.on('refused', ({ message }) => say(message));
  client.on('desync', ({ tick }) => console.error(`This page's game differed from the host's at step ${tick}.`));
  const frame = () => {
    client.setInput(inputOf(client));
    client.update();
    view.draw(client);
    requestAnimationFrame(frame);
  };
  frame();
}

await init();
onClick('server', async () => play(await playOnServer(name())));
onClick('host', () => {
  const { client, admit } = hostHere(name());
  play(client);
  show('codes', true);
  onClick('connect', () => admit(theirCode.value, (value) => Object.assign(ownCode, { value })));
});
onClick('guest', async () => {
  const exchange = (offer: string) => {
    ownCode.value = offer;
    show('codes', true);
    return new Promise<string>((resolve) => onClick('connect', () => resolve(theirCode.value)));
  };
  play(await joinPeer(name(), exchange));
  show('codes', false);
});
show('menu', true);
