import { Input, parseStadium } from 'carom';
import { stadiums } from 'carom/element';
import { LocalLobby, matchGame, type RoomClient } from 'carom/net';
import type { RoomElement } from 'carom/room';
import {
  button,
  Controls,
  type Demo,
  el,
  keyHelp,
  note,
  row,
  section,
  setText,
  slider,
  toggle,
} from '../shell/index.js';
import { Guest } from './guest.js';

/** Longer than the guest waits before it gives a connection up. */
const OUTAGE_MS = 3500;
const TIMEOUT_MS = 2500;

/** A server and a second client in this page, joined to the room by a simulated network. */
export function playInPage(demo: Demo, room: RoomElement): Guest {
  // The clock stands still while the tab is hidden, so nobody times out.
  let now = 0;
  let outageEnds = 0;
  const clock = () => now;
  const network = { lag: 60, jitter: 10, loss: 0.02 };
  const guestLine = { ...network };
  const lobby = new LocalLobby({ clock, game: matchGame({ stadium: parseStadium(stadiums[0].source) }) });

  const checks = { agreed: 0, differed: 0 };
  const count = (client: RoomClient) => {
    client.on('verified', () => checks.agreed++);
    client.on('desync', () => checks.differed++);
  };
  let fresh = true;
  const guest = new Guest(lobby.via(guestLine), { clock, timeout: TIMEOUT_MS }, (client) => {
    count(client);
    const stop = client.on('verified', () => {
      stop();
      room.client?.command({ type: 'team', player: client.player, team: 'blue' });
      if (fresh) room.client?.command({ type: 'start' });
      fresh = false;
    });
  });
  room.addEventListener('enter', () => {
    if (!room.client) return;
    count(room.client);
    void guest.join(room.client.roomId);
  });
  room.setAttribute('invite-param', '');
  room.setAttribute('name', 'Host');
  room.options = { clock };
  room.lobby = lobby.via(network);
  void room.create({ name: 'In this page' });

  let botPlays = true;
  const keys = new Controls(demo.stage, {
    up: ['KeyI'],
    left: ['KeyJ'],
    down: ['KeyK'],
    right: ['KeyL'],
    kick: ['KeyO'],
  });
  const botSwitch = toggle('A bot plays Guest', botPlays, (on) => {
    botPlays = on;
  });
  const verdict = el('p.note', { id: 'checksums' });
  demo.run({
    step() {},
    draw(_, seconds) {
      now += 1000 * Math.min(seconds, 0.25);
      Object.assign(guestLine, network, now < outageEnds ? { loss: 1 } : {});
      lobby.update();
      keys.poll();
      const names = Object.keys(Input) as (keyof typeof Input)[];
      const input = names.reduce((bits, name) => bits | (keys.held(name) ? Input[name] : 0), 0);
      if (input && botPlays) botSwitch.click();
      guest.steer(botPlays ? null : input, now);
      demo.step({ step: () => guest.client?.update() });
      guest.draw(seconds);
      setText(verdict, `${checks.agreed} checksums equalled the server's, and ${checks.differed} did not.`);
    },
  });

  const condition = (
    label: string,
    key: keyof typeof network,
    max: number,
    step: number,
    format: (value: number) => string,
  ) =>
    slider(label, { min: 0, max, step, value: network[key], format }, (value) => {
      network[key] = value;
    });
  const cut = () => {
    outageEnds = now + OUTAGE_MS;
  };
  demo.panel.append(
    section('The other player', guest.element, botSwitch, keyHelp([['I J K L', 'Move Guest; O kicks']])),
    section(
      'Network, simulated in this page',
      condition('Lag each way', 'lag', 300, 5, (ms) => `${ms} ms`),
      condition('Jitter', 'jitter', 100, 5, (ms) => `± ${ms} ms`),
      condition('Loss', 'loss', 0.3, 0.01, (share) => `${Math.round(100 * share)}%`),
      verdict,
      row(button("Cut Guest's line", cut)),
    ),
    section(
      'With friends',
      note('Run ', el('code', {}, 'npm start'), ', or add ', el('code', {}, '?server=URL'), ' to the address.'),
    ),
  );
  return guest;
}
