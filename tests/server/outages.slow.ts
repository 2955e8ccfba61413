import { init } from 'carom';
import { test } from 'vitest';
import { needServerPrograms } from '../../scripts/lib/test-programs.mjs';
import { sitOutAnOutage } from './support/outage.js';

needServerPrograms();
await init();

test.each([
  [1, 'killed'],
  [15, 'killed'],
  [60, 'killed'],
  [15, 'frozen'],
])('two processes heal after %d s with Redis %s', async (seconds, how) => {
  console.log(
    `${seconds} s ${how}: all rooms were listed again in ${(await sitOutAnOutage(seconds, how)).toFixed(1)} s`,
  );
});
