import { KnownOptions } from '../runtime/known-options.js';
import type { NetClientOptions } from './client/net-client.js';
import type { Game, GameTypes } from './game/game.js';
import type { SessionOptions } from './game/session.js';
import type { SmoothingOptions } from './game/smoother.js';
import type { MatchGameOptions } from './match/match-game.js';
import type { RefereeCall } from './match/referee.js';
import type { RecorderOptions } from './replay/recorder.js';
import type { Ban } from './room/bans.js';
import type { Games, NewRoom } from './room/lobby.js';
import type { LocalLobbyOptions } from './room/local-lobby.js';
import type { RoomClientOptions } from './room/room-client.js';
import type { BotOptions, RoomOptions } from './room/room-options.js';
import type { NetServerOptions } from './server/net-server.js';
import type { LinkConditions, SimulatedLinkOptions } from './wire/simulated-link.js';

export const GAME_OPTIONS = /* @__PURE__ */ new KnownOptions<Game>('defineGame', {
  name: 1,
  version: 1,
  tickRate: 1,
  create: 1,
  state: 1,
  setup: 1,
  join: 1,
  leave: 1,
  allow: 1,
  command: 1,
  step: 1,
  summarize: 1,
  bodies: 1,
  checkState: 1,
  seed: 1,
  bot: 1,
  stamp: 1,
});

export const MATCH_GAME_OPTIONS = /* @__PURE__ */ new KnownOptions<MatchGameOptions>('matchGame', {
  stadium: 1,
  onKick: 1,
  name: 1,
  version: 1,
  scoreLimit: 1,
  timeLimit: 1,
  kickRate: 1,
  continuous: 1,
  seed: 1,
  state: 1,
  setup: 1,
  join: 1,
  leave: 1,
  step: 1,
  onGoal: 1,
  allow: 1,
  command: 1,
  summarize: 1,
});

export const CALL_OPTIONS = /* @__PURE__ */ new KnownOptions<RefereeCall>('referee.set', {
  score: 1,
  time: 1,
  kickoffTeam: 1,
  phase: 1,
});

export const SESSION_OPTIONS = /* @__PURE__ */ new KnownOptions<SessionOptions>('Session', { syncTest: 1, seed: 1 });

export const SERVER_OPTIONS = /* @__PURE__ */ SESSION_OPTIONS.extend<NetServerOptions>('NetServer', {
  clock: 1,
  sendRate: 1,
  checksumInterval: 1,
  limits: 1,
  admit: 1,
});

export const ROOM_OPTIONS = /* @__PURE__ */ SERVER_OPTIONS.extend<RoomOptions<GameTypes>>('Room', {
  name: 1,
  game: 1,
  stepBudget: 1,
  password: 1,
  bans: 1,
  onError: 1,
  aloneTime: 1,
  hosting: 1,
});

export const LOCAL_LOBBY_OPTIONS = /* @__PURE__ */ ROOM_OPTIONS.extend<LocalLobbyOptions<Games>>('LocalLobby', {
  games: 1,
  onRoom: 1,
});

export const BOT_OPTIONS = /* @__PURE__ */ new KnownOptions<BotOptions>('addBot', { name: 1, team: 1, input: 1 });

export const BAN_OPTIONS = /* @__PURE__ */ new KnownOptions<Ban>('A ban', {
  id: 1,
  identity: 1,
  address: 1,
  name: 1,
  reason: 1,
  until: 1,
});

export const NEW_ROOM_OPTIONS = /* @__PURE__ */ new KnownOptions<NewRoom>('A new room', {
  name: 1,
  unlisted: 1,
  game: 1,
  password: 1,
  maxPlayers: 1,
});

export const CLIENT_OPTIONS = /* @__PURE__ */ new KnownOptions<NetClientOptions>('NetClient', {
  clock: 1,
  info: 1,
  credentials: 1,
  password: 1,
  identity: 1,
  token: 1,
  reconnect: 1,
  inputDelay: 1,
  maxPrediction: 1,
  timeout: 1,
  smoothing: 1,
});

export const ROOM_CLIENT_OPTIONS = /* @__PURE__ */ CLIENT_OPTIONS.extend<RoomClientOptions<GameTypes>>('RoomClient', {
  name: 1,
  avatar: 1,
  game: 1,
});

export const CREATE_ROOM_OPTIONS = /* @__PURE__ */ ROOM_CLIENT_OPTIONS.extend<RoomClientOptions & { room?: NewRoom }>(
  'RoomClient.create',
  { room: 1 },
);

export const SMOOTHING_OPTIONS = /* @__PURE__ */ new KnownOptions<SmoothingOptions>('smoothing', {
  halfLife: 1,
  snapDistance: 1,
});

export const RECORDER_OPTIONS = /* @__PURE__ */ new KnownOptions<RecorderOptions>('Recorder', {
  keyframeInterval: 1,
  maxBytes: 1,
  meta: 1,
});

export const CONDITIONS_OPTIONS = /* @__PURE__ */ new KnownOptions<LinkConditions>('via', {
  lag: 1,
  jitter: 1,
  loss: 1,
  duplicates: 1,
});

export const LINK_OPTIONS = /* @__PURE__ */ CONDITIONS_OPTIONS.extend<SimulatedLinkOptions>('SimulatedLink', {
  clock: 1,
  seed: 1,
});
