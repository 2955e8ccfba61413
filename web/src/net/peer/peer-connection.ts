// Connects two pages over WebRTC. Each side's whole description goes as one string, so signalling is one round trip.

import { checkFunction, checkObject, checkRange, checkString } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { KnownOptions } from '../../runtime/known-options.js';
import { messageOf } from '../values.js';
import type { Transport } from '../wire/transport.js';
import { overDataChannel } from './data-channel.js';

/** A STUN server that is away must not hold back the addresses that are already known. */
const LONGEST_GATHERING = 5000;
/** The time that a goodbye has to get out before the connection goes. */
const LINGER = 1000;

export interface PeerOptions {
  /** For the `RTCPeerConnection`. With no `iceServers`, no third party is asked, and only a local network is reached. */
  configuration?: RTCConfiguration;
  /** Milliseconds to wait for the connection, once this side's signalling is over. Default 30,000. */
  timeout?: number;
  /** Gives the attempt up. It does nothing to a connection that is made. */
  signal?: AbortSignal;
}

const PEER_OPTIONS = /* @__PURE__ */ new KnownOptions<PeerOptions>('A peer connection', {
  configuration: 1,
  timeout: 1,
  signal: 1,
});

/**
 * The guest's side. `exchange` takes the offer to the host in any way, and returns what `answerPeer` made of it.
 * Rejects with an `Error` if the two cannot reach each other.
 */
export async function dialPeer(
  exchange: (offer: string) => string | Promise<string>,
  options: PeerOptions = {},
): Promise<Transport> {
  checkFunction('exchange', exchange);
  return connect(options, async (connection) => {
    await hear(connection, 'answer', await exchange(await describeSelf(connection)));
  });
}

/** The host's side, once for each guest. `reply` takes the answer back. Give the transport to `accept`. */
export async function answerPeer(
  offer: string,
  reply: (answer: string) => unknown,
  options: PeerOptions = {},
): Promise<Transport> {
  checkFunction('reply', reply);
  return connect(options, async (connection) => {
    await hear(connection, 'offer', offer);
    await reply(await describeSelf(connection));
  });
}

async function connect(
  options: PeerOptions,
  negotiate: (connection: RTCPeerConnection) => Promise<void>,
): Promise<Transport> {
  const { configuration, signal, timeout = 30_000 } = checkObject('options', PEER_OPTIONS.check(options));
  checkRange('timeout', timeout, 1, 3_600_000);
  signal?.throwIfAborted();
  if (typeof RTCPeerConnection === 'undefined') throw new Error('there is no WebRTC here: peers need a browser page');
  const connection = new RTCPeerConnection(configuration);
  // Lossy, because carom/net repeats what matters sooner than SCTP would, and holds nothing back meanwhile.
  const channel = connection.createDataChannel('carom', { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
  const attempt = new AbortController();
  try {
    return await new Promise<Transport>((resolve, reject) => {
      const whileTrying = { signal: attempt.signal };
      const fail = () => reject(unreachable(configuration));
      signal?.addEventListener('abort', () => reject(signal.reason), whileTrying);
      channel.addEventListener('open', () => resolve(owning(connection, channel)), whileTrying);
      whenFailed(connection, fail);
      negotiate(connection).then(
        () => AbortSignal.timeout(timeout).addEventListener('abort', fail, whileTrying),
        reject,
      );
    });
  } catch (error) {
    connection.close();
    throw error;
  } finally {
    attempt.abort();
  }
}

function unreachable(configuration: RTCConfiguration | undefined): Error {
  const advice = configuration?.iceServers?.length
    ? 'some networks can only be crossed through a TURN server'
    : 'beyond a local network, both sides need a STUN or TURN server in configuration.iceServers';
  return new Error(`the other peer cannot be reached: ${advice}`);
}

function whenFailed(connection: RTCPeerConnection, failed: () => void): void {
  connection.addEventListener('connectionstatechange', () => {
    if (connection.connectionState === 'failed') failed();
  });
}

/** A transport that takes its connection with it when it ends. */
function owning(connection: RTCPeerConnection, channel: RTCDataChannel): Transport {
  const transport = overDataChannel(channel);
  const close = () => {
    channel.close();
    setTimeout(() => connection.close(), LINGER);
  };
  channel.addEventListener('close', close);
  whenFailed(connection, () => connection.close());
  return {
    ...transport,
    listen(receive, closed) {
      transport.listen(receive, closed);
      whenFailed(connection, closed);
    },
    close,
  };
}

/** The offer or the answer, with every address at which this side might be reached. */
async function describeSelf(connection: RTCPeerConnection): Promise<string> {
  const gathered = new Promise((resolve) => {
    connection.addEventListener('icecandidate', ({ candidate }) => candidate ?? resolve(undefined));
    setTimeout(resolve, LONGEST_GATHERING);
  });
  await connection.setLocalDescription();
  await gathered;
  if (connection.signalingState === 'closed') throw new Error('the attempt was given up');
  return connection.localDescription?.sdp ?? '';
}

async function hear(connection: RTCPeerConnection, type: 'offer' | 'answer', text: string): Promise<void> {
  // Text that has been through a form or a chat has lost the line ends that SDP insists on.
  const sdp = `${checkString(type, text).trim().replace(/\r?\n/g, '\r\n')}\r\n`;
  try {
    await connection.setRemoteDescription({ type, sdp });
  } catch (cause) {
    throw new CaromError('bad-argument', `that is not a WebRTC ${type}: ${messageOf(cause)}`, { cause });
  }
}
