import { serve } from 'carom/server';
import football from './faulty-game.mjs';
import { tally } from './tally-game.mjs';

const fail = (how) => {
  throw new Error(how);
};

const server = await serve({
  port: 0,
  games: { football, sums: tally },
  rooms: [{ id: 'always', persistent: true }],
  async admit({ credentials }) {
    if (credentials === 'expired TOKEN') throw new Error('log in again');
  },
  onRoom(room) {
    if (room.name === 'Cursed') fail('a curse');
    room.on('join', ({ member }) => room.announce(`You are ${member.identity} at ${member.address}`, member.player));
    room.answer('throw', () => fail('at once'));
    room.answer('timer', () => void setTimeout(fail, 1, 'from a timer'));
    room.answer('promise', () => void Promise.resolve('from a promise').then(fail));
  },
  onError: (error, room) => console.error(`${room.id}: ${error.message}`),
});
process.on('disconnect', () => server.stop());
console.log(`listening on ${server.url}`);
