// A hidden page gets no frames, and its timers fire once a second or once a minute. A worker's timers go on.

import { checkFunction, checkObject, checkRange } from '../../runtime/check.js';
import { KnownOptions } from '../../runtime/known-options.js';

export interface KeepTimeOptions {
  /** Calls a second. Default 60. */
  rate?: number;
}

const KEEP_TIME_OPTIONS = /* @__PURE__ */ new KnownOptions<KeepTimeOptions>('keepTime', { rate: 1 });

/** It waits to be asked each time, so that calls never pile up behind a page that is busy. */
const ALARM_SOURCE = 'onmessage = ({ data }) => setTimeout(() => postMessage(0), data)';

interface Alarm {
  set(milliseconds: number): void;
  stop(): void;
}

/** Calls `update` at a steady rate, also while the page is hidden. Returns the function that stops it. */
export function keepTime(update: () => void, options: KeepTimeOptions = {}): () => void {
  checkFunction('update', update);
  const interval =
    1000 / checkRange('rate', checkObject('options', KEEP_TIME_OPTIONS.check(options)).rate ?? 60, 1, 240);
  const alarm = typeof document === 'undefined' ? timerAlarm(ring) : workerAlarm(ring);
  let due = performance.now() + interval;
  alarm.set(interval);
  return () => alarm.stop();

  function ring(): void {
    const now = performance.now();
    due = due + interval > now ? due + interval : now + interval;
    // First, so that an update that throws does not end the calls.
    alarm.set(due - now);
    update();
  }
}

function timerAlarm(ring: () => void): Alarm {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return {
    set(milliseconds) {
      timer = setTimeout(ring, milliseconds);
    },
    stop: () => clearTimeout(timer),
  };
}

function workerAlarm(ring: () => void): Alarm {
  const url = URL.createObjectURL(new Blob([ALARM_SOURCE], { type: 'text/javascript' }));
  const worker = new Worker(url);
  let fallback: Alarm | undefined;
  worker.onmessage = ring;
  worker.onerror = () => {
    console.warn("carom: keepTime will be slow in a hidden tab. Allow 'worker-src blob:' in the page's policy.");
    fallback = timerAlarm(ring);
    fallback.set(0);
  };
  const release = holdLock();
  return {
    set: (milliseconds) => (fallback ? fallback.set(milliseconds) : worker.postMessage(milliseconds)),
    stop() {
      worker.onmessage = null;
      worker.onerror = null;
      worker.terminate();
      fallback?.stop();
      URL.revokeObjectURL(url);
      release();
    },
  };
}

/** Chromium does not freeze a hidden page that holds a lock. Returns the function that lets go of it. */
function holdLock(): () => void {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  // Insecure pages have no locks, and sandboxed frames are refused them.
  navigator.locks?.request('carom-keep-time', { mode: 'shared' }, () => released).catch(() => {});
  return release;
}
