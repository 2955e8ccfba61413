// node scripts/native.mjs [--sanitize] [--only core|discs|match|world|fuzz] [GTEST_FILTER]
import { parseArgs } from 'node:util';
import { buildNative } from './lib/cmake.mjs';
import { run } from './lib/shell.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sanitize: { type: 'boolean' }, only: { type: 'string' } },
});
const folder = buildNative({ sanitize: values.sanitize, targets: values.only ? [`${values.only}_tests`] : [] });
const env = { ...process.env, GTEST_FILTER: positionals[0] ?? '*', GTEST_BRIEF: '1' };
const only = values.only ? ['-R', `^${values.only}$`] : [];
run('ctest', ['--test-dir', folder, '--verbose', '--no-tests=error', '-j', '2', ...only], { env, stdio: 'inherit' });
