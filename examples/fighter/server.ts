import { serve } from 'carom/server';
import express from 'express';
import { brawl, FIGHTERS } from './game.ts';

const { PORT = '2567', HOST } = process.env;

const server = await serve({
  port: Number(PORT),
  host: HOST,
  games: { brawl },
  maxPlayers: FIGHTERS,
  pages: express().use(express.static(`${import.meta.dirname}/public`)),
});
console.log(`The fighter is listening on ${server.url}`);
