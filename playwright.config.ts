import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './tests/browser/chromium.js';

export default defineConfig({
  testDir: 'tests/browser',
  // Without the project's `paths`, so that `carom` is the built package.
  tsconfig: 'tests/browser/tsconfig.json',
  outputDir: 'build/playwright',
  globalSetup: './tests/browser/serve-site.ts',
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // Long enough for a busy machine: tests wait for what should happen, never for a length of time.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    // Workers read this file again, after the global set-up has found a port.
    baseURL: process.env.CAROM_SITE_URL,
    viewport: { width: 1100, height: 700 },
    launchOptions: chromiumLaunchOptions(),
    screenshot: 'only-on-failure',
  },
});
