import { readFileSync } from 'node:fs';
import { init } from 'carom';
import { matchGame, ReplayPlayer } from 'carom/net';
import { startServer } from '../server/support/processes.mjs';
import { embed, until } from './embedding.js';
import { dropFiles, expect, holdUntil, openDemo, test } from './fixtures.js';
import { OPEN_GOAL } from './open-goal.js';
import { expectFingerSized, PHONES } from './phones.js';

const DESKTOP = { viewport: { width: 1366, height: 650 } };
const MARKUP = '<img src=x onerror=f()>';

let server: Awaited<ReturnType<typeof startServer>>;
let address: string;

test.beforeAll(async () => {
  server = await startServer();
  address = `online/?server=${encodeURIComponent(server.url)}`;
});
test.afterAll(() => server.stop());
test.use({ ...DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] });

const named = (page, name) => page.locator('carom-room').getByRole('button', { name, exact: true });
const press = (page, name) => named(page, name).click();
const tab = (page, name) => page.getByRole('tab', { name }).click();
const toast = (page) => page.locator('carom-room .toast');
const phaseOf = (page) => page.evaluate(() => demo.room.client.summary.phase);

/** Returns the room's link. */
async function createRoom(page, name, room) {
  await page.goto(address);
  await page.getByLabel('Your name').fill(name);
  await page.getByLabel('Room name').fill(room);
  await press(page, 'Create room');
  await expect(page.locator('.team.red bdi')).toHaveText(name);
  return page.getByLabel('Link to this room').inputValue();
}

async function accept(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.locator('.team li', { hasText: 'you' })).toContainText(name);
}

async function scoreByTouch(page) {
  const [stick, kick] = [await page.locator('.stick').boundingBox(), await named(page, 'Kick').boundingBox()];
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [
    { id: 1, x: stick.x + stick.width - 12, y: stick.y + stick.height / 2 },
    { id: 2, x: kick.x + 30, y: kick.y + 30 },
  ];
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await expect(page.locator('.score .red')).toHaveText('1');
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, ...PHONES })) {
  test.describe(size, () => {
    test.use(device);
    const isPhone = size !== 'desktop';

    test('a room is played from the invitation to the result', async ({ page: host, context }) => {
      const link = await createRoom(host, 'Host', `${MARKUP} room`);
      await press(host, 'Join blue');
      await dropFiles(host, { 'open.hbs': OPEN_GOAL });
      await tab(host, 'Host');
      await host.getByLabel('Score limit').selectOption('1');
      if (isPhone) await expectFingerSized(host);

      const guest = await context.newPage();
      await guest.goto(link);
      await expect(guest.locator('.lobby h1')).toHaveText(`${MARKUP} room`);
      await accept(guest, MARKUP);
      await expect(guest.locator('.rules')).toHaveText('Open goal · first to 1 · 3 minutes');
      await expect(named(guest, 'Start')).toBeHidden();
      await expect(named(guest, 'Join blue')).toBeInViewport({ ratio: 1 });
      if (isPhone) await expectFingerSized(guest);
      await press(guest, 'Join red');

      await press(host, 'Open the chat');
      await host.keyboard.type('<b>wasd</b>\n');
      await expect(guest.locator('.chat li').last()).toHaveText('Host <b>wasd</b>');
      await expect(guest.locator('.chat li').last()).toBeInViewport({ ratio: 1 });
      await press(host, 'Start');

      await expect(guest.locator('carom-room .panel')).toBeHidden();
      await expect(guest.locator('.pitch')).toBeInViewport({ ratio: 1 });
      if (isPhone) await scoreByTouch(guest);
      else await holdUntil(guest, ['ArrowRight', 'Space'], () => demo.room.client.summary.score.red > 0);
      for (const page of [host, guest]) {
        await expect(page.locator('.result')).toContainText(`Red wins1–0${MARKUP}`);
        await expect(page.locator('.result')).toBeInViewport({ ratio: 1 });
        await expect(page.locator('carom-room img')).toHaveCount(0);
      }
      await press(host, 'Play again');
      await expect(guest.locator('.score b')).toHaveText(['0', '0']);
    });
  });
}

test('a lone host plays on, is asked before a stadium ends the match, and keeps each replay', async ({ page }) => {
  await page.goto(address);
  await page.getByLabel('Room name').fill('Friday');
  await page.keyboard.press('Enter');
  await tab(page, 'Host');
  await expect(named(page, 'Meadow')).toHaveAttribute('aria-pressed', 'true');
  await dropFiles(page, { 'package.json': '{ "name": "carom" }' });
  await expect(toast(page)).toContainText('package.json is not a stadium');
  await press(page, 'Start');
  await press(page, 'Room');
  await tab(page, 'Host');
  await press(page, 'Meadow');
  await press(page, 'Glacier');
  await press(page, 'Cancel');
  expect(await phaseOf(page)).toBe('kickoff');
  await dropFiles(page, { 'open.hbs': OPEN_GOAL });
  await press(page, 'End it and change');
  await expect(page.locator('.rules')).toContainText('Open goal');

  await page.evaluate(() => {
    window.verified = {};
    demo.room.client.on('verified', ({ tick, checksum }) => Object.assign(verified, { [tick]: checksum }));
  });
  await press(page, 'Start');
  await press(page, 'Room');
  await press(page, 'Copy link');
  await expect(toast(page)).toContainText('copied');
  await page.keyboard.down('Space');
  await holdUntil(page, ['ArrowRight'], () => demo.room.client.summary.score.red > 0);
  await page.keyboard.up('Space');
  await holdUntil(page, ['ArrowRight'], () => demo.room.client.summary.phase === 'playing');
  await press(page, 'Stop');
  await press(page, 'Start');

  await press(page, 'Room');
  await tab(page, 'Replays');
  await expect(page.locator('.replays bdi')).toHaveText(['This match', /Red [12]–0 Blue/, 'Red 0–0 Blue']);
  const downloading = page.waitForEvent('download');
  await named(page, 'Download').nth(1).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/^Friday \d{4}-\d\d-\d\d \d\d\.\d\d match 2 [12]-0\.replay$/);

  // Played here in Node, step by step, it passes through every checksum that the browser had.
  await init();
  const file = readFileSync(await download.path());
  const replay = new ReplayPlayer(matchGame(), file);
  const played = {};
  while (!replay.ended) {
    replay.advance(1000 / 60);
    played[replay.tick] = replay.checksum();
  }
  const shared = Object.entries(await page.evaluate(() => verified)).filter(([tick]) => tick in played);
  expect(shared.length).toBeGreaterThan(1);
  expect(played).toMatchObject(Object.fromEntries(shared));

  await dropFiles(page, { 'any name': file });
  await expect(page.locator('.mark.red').first()).toBeVisible();
  await expect(page.locator('.live')).toContainText('Your match is on');
  await page.evaluate(() => demo.room.client.command({ type: 'stop' }));
  await expect(page.locator('.live')).toBeHidden();
  await page.evaluate(() => demo.room.client.command({ type: 'start' }));
  await expect(page.locator('.viewer')).toHaveCount(0);
  await expect(toast(page)).toHaveText('Your match has started.');
});

test('a host who closes the tab is stood in for, and gets the seat back by the link', async ({ page, context }) => {
  const link = await createRoom(page, 'Host', 'Friday');
  const guest = await context.newPage();
  await guest.goto(link);
  await accept(guest, 'Guest');
  await guest.keyboard.press('Enter');
  await guest.keyboard.type('kept\n');
  await guest.keyboard.press('Enter');
  await guest.keyboard.press('Escape');
  await expect(guest.getByLabel('Chat', { exact: true })).toBeHidden();
  await expect(guest.locator('.chat')).toContainText('Guest kept');
  await guest.reload();
  await expect(guest.locator('.chat')).toContainText('Guest kept');
  await expect(guest.locator('.team li')).toHaveCount(2);

  await page.close();
  await expect(guest.locator('.chat')).toContainText('Host lost the connection');
  await expect(toast(guest)).toHaveText('You are the host while Host is away.');
  await expect(named(guest, 'Start')).toBeVisible();
  const again = await context.newPage();
  await again.goto(link);
  await accept(again, 'Host');
  await expect(again.locator('.team.red li')).toContainText('you · host');
  await expect(again.locator('.team li')).toHaveCount(2);
});

test('a plain page with only the tag joins, and meets the powers of the host', async ({
  page: host,
  browser,
  baseURL,
}) => {
  const { search } = new URL(await createRoom(host, 'Host', 'Friday'));
  await tab(host, 'Host');
  await host.getByLabel('Room password').fill('secret');
  await host.keyboard.press('Enter');
  await tab(host, 'Teams');
  await press(host, 'Add a blue bot');
  await expect(host.locator('.team.blue li')).toContainText('bot');

  // A browser of their own, and so an identity of their own.
  const guest = await browser.newPage({ baseURL });
  await embed(guest, 'carom-room.js', `<carom-room server="${server.url}"></carom-room>`, {
    server: server.url,
    query: search,
  });
  const join = async (password) => {
    await guest.getByLabel('Password', { exact: true }).fill(password);
    await guest.keyboard.press('Enter');
  };
  await guest.getByLabel('Your name').fill('Guest');
  await join('wrong');
  await expect(guest.getByRole('alert')).toContainText(/password/i);
  await join('secret');
  await tab(guest, 'You');
  await guest.getByLabel('Avatar').fill('Z9!');
  await guest.keyboard.press('Enter');
  await expect(host.locator('.spectators .disc')).toHaveText('Z9');

  const manage = async (page, who, what) => {
    await press(page, `Manage ${who}`);
    await press(page, what);
  };
  await manage(host, 'Guest', 'Make host');
  await expect(named(host, 'Start')).toBeHidden();
  await tab(guest, 'Teams');
  await manage(guest, 'Host', 'Make host');
  await manage(host, 'Guest', 'Ban');
  await expect(guest.getByRole('alert')).toContainText(/ban/i);
  await guest.close();
  await tab(host, 'Host');
  await expect(host.locator('.bans')).toContainText('Guest is banned');
  await press(host, 'Lift');
  await expect(host.locator('.bans')).toBeHidden();
});

// These pages meet failing requests, which the browser logs as errors, so they are outside the checked context.
test('a dead invitation says so, and Create shows progress while the server hangs', async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL });
  await page.goto(`${address}&room=nothing`);
  await expect(page.getByRole('alert')).toHaveText('The room that you were invited to has closed.');
  await expect(named(page, 'Join the room')).toBeHidden();
  expect(page.url()).not.toContain('room=');

  await page.route('**/matchmake/**', () => {});
  await press(page, 'Create room');
  await expect(page.locator('.busy')).toContainText('Creating the room…');
  await expect(named(page, 'Create room')).toBeDisabled();
  await press(page, 'Cancel');
  await expect(named(page, 'Create room')).toBeEnabled();
  await page.close();
});

test('a bad server is named; Enter in the name field makes a room, which outlasts a minute away', async ({ page }) => {
  await embed(page, 'carom-room.js', '<carom-room id="room" server="<i>there</i>"></carom-room>');
  await expect(page.getByRole('alert')).toContainText('not "<i>there</i>"');
  await page.evaluate(async () => {
    const { LocalLobby } = await import('./net.js');
    window.lost = 0;
    const clock = () => performance.now() + lost;
    window.lobby = new LocalLobby({ clock });
    Object.assign(room, { lobby, options: { clock } });
    setInterval(() => lobby.update(), 8);
  });
  await page.getByLabel('Your name').fill('Host');
  await page.keyboard.press('Enter');
  await expect(page.locator('.panel h1')).toHaveText("Host's room");

  await page.keyboard.press('m');
  await expect(page.getByRole('button', { name: 'Mute' })).toHaveAttribute('aria-pressed', 'true');
  await press(page, 'Zoom in');
  await press(page, 'Full screen');
  await tab(page, 'You');
  await expect(page.locator('.pages output')).toHaveText('125%');
  await expect(page.getByRole('checkbox', { name: 'Full screen' })).toBeChecked();
  await tab(page, 'Teams');

  await page.evaluate(() => {
    window.statuses = [];
    room.client.on('status', ({ status, reason }) => statuses.push(status === 'playing' && !reason));
    // The page gets no frame and no packet meanwhile, as a phone's does behind another app.
    lobby.conditions.loss = 1;
    for (; lost < 65_000; lost += 250) lobby.update();
    lobby.conditions.loss = 0;
  });
  await until(page, () => statuses.at(-1));
  await expect(page.locator('.team li')).toHaveText(/Host\s*you · host/);
});

test('with no server, a guest in the page agrees through lag and a cut line, and can be brought back', async ({
  page,
}) => {
  await openDemo(page, 'online');
  await expect(page.locator('.stage canvas')).toHaveCount(1);
  await expect(page.locator('.guest figcaption')).toContainText("Guest's screen");
  await page.waitForFunction(() => demo.clients[1]?.summary?.phase === 'kickoff');
  await holdUntil(page, ['KeyW'], () => demo.clients[1].matchPlayer(demo.clients[0].player).disc.y < -20);
  await page.getByRole('slider', { name: 'Lag each way' }).fill('150');
  await page.getByRole('slider', { name: 'Loss' }).fill('0.1');
  await page.waitForFunction(() => demo.clients[0].ping > 250);

  await page.getByRole('button', { name: "Cut Guest's line" }).click();
  await page.waitForFunction(() => demo.clients[1].status === 'reconnecting');
  await page.getByRole('slider', { name: 'Lag each way' }).fill('10');
  await page.evaluate(() => new Promise((resolve) => demo.clients[1].on('verified', resolve)));
  await expect(page.locator('#checksums')).toHaveText(/^[1-9]\d* checksums .* 0 did not/);

  await dropFiles(page, { 'cut.replay': 'CRPL\x01 and no more' });
  await expect(toast(page)).toHaveAttribute('data-kind', 'error');
  await press(page, 'Room');
  await press(page, 'Manage Guest');
  await press(page, 'Remove');
  await page.getByRole('button', { name: 'Bring Guest back' }).click();
  await expect(page.locator('.team.blue li')).toContainText('Guest');
});
