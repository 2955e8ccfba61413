// The server of the soak: a scripted, persistent room beside those that players make. It reports its memory when asked.
import { serve } from 'carom/server';

const server = await serve({
  port: 0,
  redisUrl: process.env.SOAK_REDIS,
  roomsPerMinute: 10_000,
  requestsPerMinute: 100_000,
  limits: { reconnectTime: 3000 },
  rooms: [{ id: 'always', persistent: true }],
  admit: async ({ credentials }) => ({ data: credentials }),
  onRoom(room) {
    room.answer('who', () => `${room.members.length} here`);
    room.on('join', ({ member }) => room.after(500, () => room.announce('Welcome', member.player)));
    if (room.id !== 'always') return;
    room.on('close', ({ message }) => console.error(`The persistent room closed: ${message}`));
    room.keepHost();
    room.addBot();
    room.addBot();
    room.command({ type: 'limits', scoreLimit: 1, timeLimit: 1 });
    room.every(1000, () => room.sim.phase === 'stopped' && room.command({ type: 'start' }));
  },
});

process.on('message', () => {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  process.send({ heapUsed, external, rss, rooms: server.load.rooms });
});
process.on('disconnect', () => server.stop());
console.log(`listening on ${server.url}`);
