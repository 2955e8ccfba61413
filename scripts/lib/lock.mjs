// Keeps two commands from writing one folder at once. Set-up takes locks before any package is installed.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { progress } from './shell.mjs';

const POLL_MS = 100;
/** A lock's file is empty only for the moment in which its owner writes it. */
const LONGEST_EMPTY_MS = 5000;

/** @param {string} file */
function claim(file) {
  try {
    writeFileSync(file, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    return false;
  }
}

/** @param {string} file */
function isAbandoned(file) {
  try {
    const owner = Number(readFileSync(file, 'utf8'));
    if (!owner) return Date.now() - statSync(file).mtimeMs > LONGEST_EMPTY_MS;
    process.kill(owner, 0);
    // In a container, the same id comes round at each start.
    return owner === process.pid;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}

/**
 * Of those who wait, one at a time looks, so that none removes a lock that another has just taken.
 * @param {string} file
 */
function clearIfAbandoned(file) {
  const turn = `${file}.clearing`;
  if (isAbandoned(turn)) rmSync(turn, { force: true });
  if (!isAbandoned(file) || !claim(turn)) return;
  if (isAbandoned(file)) rmSync(file, { force: true });
  rmSync(turn);
}

/**
 * Waits until no other process has the folder, and takes it.
 * @param {string} folder
 * @returns {() => void} lets it go
 */
export function lock(folder) {
  const file = `${folder}.lock`;
  mkdirSync(dirname(file), { recursive: true });
  for (let tries = 0; !claim(file); tries++) {
    if (tries === 1) progress(`Waiting for another command, which holds ${file}`);
    clearIfAbandoned(file);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
  return () => rmSync(file, { force: true });
}

/**
 * @template Result
 * @param {string} folder
 * @param {() => Result} work
 * @returns {Result}
 */
export function whileLocked(folder, work) {
  const release = lock(folder);
  try {
    return work();
  } finally {
    release();
  }
}
