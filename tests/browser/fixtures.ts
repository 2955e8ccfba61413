import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** Playwright's `test`, but failing on any console error or uncaught exception, in any page of the test's context. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors: string[] = [];
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
    });
    context.on('weberror', (event) => errors.push(String(event.error().stack)));
    await use(context);
    expect(errors, 'errors in the console').toEqual([]);
  },
});

/** Opens a demo, and waits until it runs on the SIMD core. Its state is then `demo` inside `page.evaluate`. */
export async function openDemo(page: Page, id: string) {
  await page.goto(`${id}/`);
  await expect(page.locator('#core')).toHaveText('SIMD core');
  await page.waitForFunction(() => 'demo' in window);
}

/** Holds keys down until a condition, which is evaluated in the page on each frame, is true. */
export async function holdUntil<Argument>(
  page: Page,
  keys: string[],
  condition: (argument: Argument) => unknown,
  argument?: Argument,
) {
  for (const key of keys) await page.keyboard.down(key);
  await page.waitForFunction(condition, argument);
  for (const key of keys) await page.keyboard.up(key);
}

/** Drops files on the page, as a file manager does. */
export async function dropFiles(page: Page, files: Record<string, string | Uint8Array>) {
  const contents = Object.entries(files).map(([name, data]) => ({ name, bytes: [...Buffer.from(data)] }));
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of list) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await page.dispatchEvent('.stage', 'dragover', { dataTransfer });
  await page.dispatchEvent('.stage', 'drop', { dataTransfer });
}

/** Where a point of the world is in the viewport, by the demo's `camera`. */
export function screenPoint(page: Page, point: { x: number; y: number }) {
  return page.evaluate(({ x, y }) => {
    const box = document.querySelector('.stage > canvas').getBoundingClientRect();
    const at = demo.camera.toScreen(x, y);
    return { x: box.left + at.x, y: box.top + at.y };
  }, point);
}

/** Waits until the demo's `camera` has stopped moving, so that `screenPoint` stays true. */
export async function cameraAtRest(page: Page) {
  await page.evaluate(async () => {
    for (let moved = Infinity; moved > 0.2; ) {
      const { x, y } = demo.camera;
      const { tick } = demo.loop.world;
      while (demo.loop.world.tick < tick + 10) await new Promise(requestAnimationFrame);
      moved = Math.hypot(demo.camera.x - x, demo.camera.y - y);
    }
  });
}

/** From the next page on, `notesPlayed` in the page counts the notes that it has sounded. */
export function countNotes(page: Page) {
  return page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.notesPlayed = 0;
    OscillatorNode.prototype.start = function (when) {
      window.notesPlayed++;
      start.call(this, when);
    };
  });
}
