import { serve } from 'carom/server';
import express from 'express';
import { football } from './game.ts';
import { runPublicRoom } from './script.ts';

const { PORT = '2567', HOST, PROXIES = '0', ADMIN_PASSWORD, IDLE_SECONDS = '30' } = process.env;

const server = await serve({
  port: Number(PORT),
  host: HOST,
  proxies: Number(PROXIES),
  games: { football },
  rooms: [{ id: 'open-field', name: 'Open field, 3 a side', maxPlayers: 12, persistent: true }],
  playerRooms: false,
  onRoom: (room) => runPublicRoom(room, { adminPassword: ADMIN_PASSWORD, idleSeconds: Number(IDLE_SECONDS) }),
  pages: express().use(express.static(`${import.meta.dirname}/public`)),
});
console.log(`The room is listening on ${server.url}`);
