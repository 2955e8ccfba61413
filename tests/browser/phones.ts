import { expect, type Page } from '@playwright/test';

const phone = (width: number, height: number) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONES = { upright: phone(390, 720), sideways: phone(844, 340) };

/** Every control that is shown, also within shadow roots, is large enough for a finger. A label counts as its input. */
export async function expectFingerSized(page: Page) {
  const controls = page.locator(':is(button, a, input, select, summary, [role=button]):visible');
  const small = await controls.evaluateAll((all) =>
    all.flatMap((control) => {
      const { width, height } = (control.closest('label') ?? control).getBoundingClientRect();
      return Math.min(width, height) < 43.9 ? `${control.outerHTML.slice(0, 80)} is ${width} by ${height}` : [];
    }),
  );
  expect(small).toEqual([]);
}

/** Gives a function that puts a finger on each of its points, or with none lifts them all. */
export async function fingersOn(page: Page) {
  const screen = await page.context().newCDPSession(page);
  return (...points: { x: number; y: number }[]) =>
    screen.send('Input.dispatchTouchEvent', {
      type: points.length > 0 ? 'touchStart' : 'touchEnd',
      touchPoints: points.map((point, id) => ({ id, ...point })),
    });
}
