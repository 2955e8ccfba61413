import { refuse } from '../../runtime/check.js';
import type { Transport } from '../wire/transport.js';

/** A lossy channel drops what it is given while this much waits to be sent; `carom/net` sends it again. */
const MAX_BACKLOG_BYTES = 1 << 20;
/** What is kept of the packets that come before `listen`, on a lossy channel. */
const MAX_EARLY_PACKETS = 256;

/** A transport over an open WebRTC data channel of your own. It is `reliable` if the channel is. */
export function overDataChannel(channel: RTCDataChannel): Transport {
  if (channel?.readyState !== 'open') refuse('channel', 'an open RTCDataChannel', channel?.readyState ?? channel);
  const reliable = channel.ordered && channel.maxRetransmits === null && channel.maxPacketLifeTime === null;
  const early: Uint8Array[] = [];
  let receive = (packet: Uint8Array): void => {
    if (reliable || early.length < MAX_EARLY_PACKETS) early.push(packet);
  };
  channel.binaryType = 'arraybuffer';
  // Text goes on as an empty packet, which is refused like any other that is malformed.
  channel.addEventListener('message', ({ data }) => receive(new Uint8Array(typeof data === 'string' ? [] : data)));
  return {
    reliable,
    send(packet) {
      if (channel.readyState !== 'open') return;
      if (reliable || channel.bufferedAmount < MAX_BACKLOG_BYTES) channel.send(packet);
    },
    listen(onPacket, closed) {
      receive = onPacket;
      for (const packet of early.splice(0)) onPacket(packet);
      if (channel.readyState === 'closed') closed();
      else channel.addEventListener('close', () => closed());
    },
    close: () => channel.close(),
  };
}
