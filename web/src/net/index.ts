/**
 * Online play and replays for any simulation, over any transport.
 * @module carom/net
 */
export type { NetEvent } from './client/ledger.js';
export { type ClientStatus, NetClient, type NetClientEvents, type NetClientOptions } from './client/net-client.js';
export type { Confirmed, Desync } from './client/predictor.js';
export type {
  Body,
  Game,
  GameEvent,
  GameRules,
  GameTypes,
  Play,
  Simulated,
  SimulationCheckpoint,
} from './game/game.js';
export { defineGame } from './game/game.js';
export { Session, type SessionEvents, type SessionOptions } from './game/session.js';
export type { SmoothingOptions } from './game/smoother.js';
export { SyncError } from './game/sync-test.js';
export { MAX_STADIUM_BYTES, type MatchCommand } from './match/commands.js';
export { type MatchGameOptions, type MatchGameTypes, matchGame } from './match/match-game.js';
export type { MatchGameEvent, MatchState, MatchSummary, Member } from './match/state.js';
export { overDataChannel } from './peer/data-channel.js';
export { type KeepTimeOptions, keepTime } from './peer/keep-time.js';
export { answerPeer, dialPeer, type PeerOptions } from './peer/peer-connection.js';
export { type ReplayInfo, type ReplayMark, replayInfo } from './replay/format.js';
export { Recorder, type RecorderOptions } from './replay/recorder.js';
export { type ReplayEvents, ReplayPlayer } from './replay/replay-player.js';
export type { Lobby, NewRoom, RoomDescription, RoomListing, RoomTransport } from './room/lobby.js';
export { LocalLobby } from './room/local-lobby.js';
export { Room, type RoomOptions } from './room/room.js';
export { RoomClient, type RoomClientEvents, type RoomClientOptions } from './room/room-client.js';
export { type ColyseusClient, type ColyseusRoom, ServerLobby } from './room/server-lobby.js';
export type { ServerLimits } from './server/limits.js';
export { NetServer, type NetServerEvents, type NetServerOptions } from './server/net-server.js';
export { MAX_PACKET_BYTES, type Traffic } from './wire/channel.js';
export type { CloseReason } from './wire/messages.js';
export { type LinkConditions, SimulatedLink, type SimulatedLinkOptions } from './wire/simulated-link.js';
export type { Clock, Transport } from './wire/transport.js';
