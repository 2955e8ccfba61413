import { defineConfig } from 'vitest/config';

/** By `--mode`. */
const FILES: Record<string, string[]> = {
  long: ['tests/web/net/soak-*.test.ts', 'tests/engines/same-bits.test.ts'],
  slow: ['tests/**/*.slow.ts'],
};

export default defineConfig(({ mode }) => ({
  cacheDir: 'build/vitest',
  test: {
    include: FILES[mode] ?? ['tests/**/*.test.ts'],
    maxWorkers: 2,
    // Long enough for a busy machine: no test asserts a speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Node runs the built package itself, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
}));
