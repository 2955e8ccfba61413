// npm run bench:phaser [-- BODIES]: a whole frame of a Phaser game with no screen, on Arcade and with carom/phaser.
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { root } from '../../../scripts/lib/shell.mjs';
import { needChromium } from '../../../scripts/lib/test-programs.mjs';
import { SCENES } from './scenes.js';

const count = Number(process.argv[2] ?? 1000);
const LAPS = 20;
const FRAMES_PER_LAP = 50;

/** In ms of the page's own thread, which leaves out the time that other programs take. */
async function timeLap({ page, session }) {
  const now = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  const start = await now();
  await page.evaluate(`running.advance(${FRAMES_PER_LAP})`);
  return ((await now()) - start) / FRAMES_PER_LAP;
}

async function open(engine, scene) {
  const page = await browser.newPage();
  await page.addScriptTag({ type: 'module', content: outputFiles[0].text });
  await page.waitForFunction(() => window.openScene);
  await page.evaluate(`(async () => {
    window.running = await openScene('${engine}', (tools) => (${scene})(tools, ${count}));
  })()`);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  return { page, session, laps: [] };
}

/** Of the second half, by when the code is compiled. */
function median(laps) {
  const warm = laps.slice(laps.length / 2).sort((a, b) => a - b);
  return warm[warm.length >> 1];
}

const bundle = { entryPoints: [`${root}/tests/web/phaser/page.js`], tsconfigRaw: {}, bundle: true, write: false };
const { outputFiles } = await build({ ...bundle, format: 'esm' });
await needChromium();
const browser = await chromium.launch({ executablePath: process.env.CAROM_CHROMIUM, args: ['--disable-gpu'] });
console.log(`| ${count} bodies | Arcade | with carom |\n|---|--:|--:|`);
for (const [name, scene] of Object.entries(SCENES)) {
  const runs = [await open('arcade', scene), await open('carom', scene)];
  // In turns, so that a busy machine slows both alike.
  for (let lap = 0; lap < LAPS; lap++) {
    for (const run of runs) run.laps.push(await timeLap(run));
  }
  console.log(`| ${name} | ${runs.map(({ laps }) => `${median(laps).toFixed(2)} ms`).join(' | ')} |`);
  for (const { page } of runs) await page.close();
}
await browser.close();
