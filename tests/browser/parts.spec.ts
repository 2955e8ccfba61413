// The view, scoreboard, sounds and controls, each alone on a page.
import { embed } from './embedding.js';
import { expect, test } from './fixtures.js';

test.beforeEach(async ({ page }) => {
  await embed(page, 'element.js', '<canvas id="canvas" width="800" height="400"></canvas>');
  await page.evaluate(async () => {
    Object.assign(window, await import('./index.js'), await import('./element.js'));
    await init();
    window.start = (stadium) => {
      const match = new Match(stadium);
      match.addPlayer({ team: 'red' });
      match.start();
      return match;
    };
    window.show = (view, match, frame = {}) => {
      const places = { positions: match.world.positions, positionOf: ({ x, y }) => ({ x, y }) };
      view.draw(canvas, match, { places, seconds: 0, own: match.players, ...frame });
      return view.camera;
    };
  });
});

test('the view obeys cameraFollow, maxViewWidth and zoom, and paints kits and names', async ({ page }) => {
  const seen = await page.evaluate(() => {
    const large = { width: 3000, height: 2000, spawnDistance: 300 };
    const small = { width: 400, height: 200, spawnDistance: 50 };
    const zoomed = (zoom) => Object.assign(new MatchView(), { zoom });
    const context = canvas.getContext('2d');
    const [texts, fillText] = [[], context.fillText];
    context.fillText = (...args) => texts.push(args[0]) && fillText.apply(context, args);
    const kits = { red: { angle: 0, text: 0, stripes: [0x00ff00, 0x0000ff] } };
    const camera = show(zoomed(2), start(small), { kits, name: () => '<Ann>', label: () => '.' });
    const colorAt = (x) => [...context.getImageData(...Object.values(camera.toScreen(x, 0)), 1, 1).data].join();
    return {
      painted: [...texts, colorAt(-58), colorAt(-42)],
      followed: ['ball', 'player'].map((cameraFollow) => show(new MatchView(), start({ ...large, cameraFollow })).x),
      widths: [0.5, 1, 4].map((zoom) => Math.round(show(zoomed(zoom), start({ ...small, maxViewWidth: 500 })).view.w)),
    };
  });
  expect(seen).toEqual({
    painted: ['.', '<Ann>', '0,255,0,255', '0,0,255,255'],
    followed: [-150, -300],
    widths: [500, 500, 204],
  });
});

test('the scoreboard shows overtime, and who scored and assisted', async ({ page }) => {
  await page.evaluate(() => {
    window.hud = new MatchHud();
    document.body.append(hud.element);
    window.match = start({ width: 400, height: 200, goals: [{ p0: [90, -90], p1: [90, 90], team: 'blue' }] });
    match.addPlayer({ team: 'red' });
    window.log = new GoalLog(match, (player) => ['<Ann>', 'Bob'][match.players.indexOf(player)]);
    match.ball.vx = 3;
    match.players[0].disc.set({ x: -20, y: 0, vx: 4 });
    match.players[1].disc.set({ x: 300, y: 100 });
    match.step();
    match.time = 179;
    hud.show(match);
  });
  await expect(page.getByText('Overtime')).toBeHidden();
  await page.evaluate(() => {
    match.time = 185;
    hud.show(match);
  });
  await expect(page.getByText('Overtime')).toBeVisible();
  await page.evaluate(() => {
    match.players[0].disc.set({ x: -200 });
    match.players[1].disc.set({ x: match.ball.x - 24, y: 0, vx: 6 });
    while (match.phase !== 'goal' && match.tick < 200) match.step();
    hud.show(match, log);
  });
  await expect(page.locator('.banner')).toHaveText('Goal!Bob, assisted by <Ann>');
});

test('kicks, posts and goals sound once through a rollback, and not when muted', async ({ page }) => {
  await page.locator('canvas').click();
  const heard = await page.evaluate(async () => {
    const sounds = new MatchSounds();
    const goals = [{ p0: [100, -90], p1: [100, 90], team: 'blue' }];
    const match = start({ spawnDistance: 27, goals, discs: [{ pos: [60, 17], invMass: 0 }] });
    const names = [];
    sounds.play = (name) => names.push(name);
    sounds.follow(match);
    match.players[0].input = Input.kick;
    const before = match.checkpoint();
    for (let step = 0; step < 60; step++) match.step();
    match.rewind(before);
    for (let step = 0; step < 60; step++) match.step();

    const peaks = [];
    for (const [name, muted] of [...names, 'chat'].map((each) => [each, false]).concat([['kick', true]])) {
      const offline = new OfflineAudioContext(1, 8000, 16_000);
      offline.resume = () => {};
      window.AudioContext = new Proxy(AudioContext, { construct: () => offline });
      Object.assign(new MatchSounds(), { muted }).play(name);
      const peak = Math.max(...(await offline.startRendering()).getChannelData(0));
      peaks.push(peak === 0 ? 'silent' : peak > 0.05 && peak < 1 ? 'audible' : peak);
    }
    return { names, peaks };
  });
  expect(heard).toEqual({ names: ['kick', 'post', 'goal'], peaks: [...Array(4).fill('audible'), 'silent'] });
});

test('gamepads steer and kick, one for each player', async ({ page }) => {
  const inputs = await page.evaluate(() => {
    const pad = (axes, ...pressed) => ({
      axes,
      buttons: [...Array(17).keys()].map((each) => ({ pressed: pressed.includes(each) })),
    });
    navigator.getGamepads = () => [null, pad([0.8, -0.7], 0), pad([0.1, 0.1], 14, 9)];
    return new MatchControls().read();
  });
  expect(inputs).toEqual([1 | 8 | 16, 4]);
});
