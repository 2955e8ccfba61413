// Three ways into a fight. Each ends in the same kind of client.
import { Client } from '@colyseus/sdk';
import { answerPeer, dialPeer, keepTime, Room, RoomClient, ServerLobby, SimulatedLink } from 'carom/net';
import { type Brawl, brawl, FIGHTERS } from './game.ts';

/** Takes a place in the fullest room that has one, or makes a room. */
export async function playOnServer(name: string): Promise<RoomClient<Brawl>> {
  const lobby = new ServerLobby<{ brawl: typeof brawl }>(new Client(location.origin));
  const open = (await lobby.list()).find(({ players, maxPlayers, locked }) => players < maxPlayers && !locked);
  const options = { game: brawl, name };
  return open ? RoomClient.join(lobby, open.id, options) : RoomClient.create(lobby, options);
}

/** Runs the room in this page, also while it is hidden. `admit` takes a guest's code, and replies with one. */
export function hostHere(name: string) {
  const room = new Room({ game: brawl, limits: { maxPlayers: FIGHTERS } });
  const link = new SimulatedLink();
  room.accept(link.server);
  keepTime(() => {
    link.update();
    room.update();
  });
  const admit = async (offer: string, reply: (answer: string) => void) => room.accept(await answerPeer(offer, reply));
  return { client: new RoomClient(link.client, { game: brawl, name }), admit };
}

/** `exchange` takes this page's code to the host, and returns the host's. */
export async function joinPeer(name: string, exchange: (offer: string) => Promise<string>): Promise<RoomClient<Brawl>> {
  return new RoomClient(await dialPeer(exchange), { game: brawl, name });
}
