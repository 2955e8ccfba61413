// Two pages over WebRTC, on loopback alone.
import { chromium } from '@playwright/test';
import { needChromium } from '../../../../scripts/lib/test-programs.mjs';

/** With these, Chromium lists 127.0.0.1 among its addresses, and announces none on the network by mDNS. */
export const LOOPBACK_FLAGS = ['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns'];

/** Without one of these, Chromium lists only the address of the default route. */
export const LOOPBACK_PERMISSIONS = ['microphone'];

/** An offer or an answer with no address but 127.0.0.1, so that the side which is given it tries no other. */
export const loopbackOnly = (description: string) =>
  description.replace(/^a=candidate:.*\r\n/gm, (line) => (line.includes(' 127.0.0.1 ') ? line : ''));

/** Playwright keeps hidden pages at full speed unless it is told not to. */
export async function launchForPeers() {
  await needChromium();
  return chromium.launch({
    executablePath: process.env.CAROM_CHROMIUM,
    args: ['--disable-gpu', ...LOOPBACK_FLAGS],
    ignoreDefaultArgs: ['--disable-background-timer-throttling', '--disable-renderer-backgrounding'],
  });
}
