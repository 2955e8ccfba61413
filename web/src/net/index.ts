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
  TypesOf,
} from './game/game.js';
export { defineGame } from './game/game.js';
export { defineInputs, type InputKind, type Inputs, type InputValues } from './game/inputs.js';
export { Session, type SessionEvents, type SessionOptions } from './game/session.js';
export type { SmoothingOptions } from './game/smoother.js';
export { SyncError } from './game/sync-test.js';
export { createIdentity, type Identity, loadIdentity } from './identity.js';
export type { MatchCommand } from './match/commands.js';
export {
  type AnyMatchGame,
  type MatchGameOptions,
  type MatchGameTypes,
  type MatchHooks,
  matchGame,
} from './match/match-game.js';
export type { Referee, RefereeCall } from './match/referee.js';
/** @internal For the game server's thread. */
export { buildStadium, type StadiumPlan } from './match/stadium-change.js';
export { MAX_STADIUM_BYTES } from './match/stadium-file.js';
export type { MatchGameEvent, MatchState, MatchSummary, Member, TeamColors, Touch } from './match/state.js';
export { type Credit, creditGoals } from './match/touches.js';
export { overDataChannel } from './peer/data-channel.js';
export { type KeepTimeOptions, keepTime } from './peer/keep-time.js';
export { answerPeer, dialPeer, type PeerOptions } from './peer/peer-connection.js';
export { type ReplayInfo, type ReplayMark, replayInfo } from './replay/format.js';
export { Recorder, type RecorderOptions } from './replay/recorder.js';
export { type ReplayEvents, ReplayPlayer } from './replay/replay-player.js';
export { type Ban, BanList, type BanOptions } from './room/bans.js';
export type { RoomAdmission, RoomApplicant } from './room/door.js';
export {
  findGame,
  type Games,
  type Lobby,
  type NewRoom,
  type RoomDescription,
  type RoomListing,
  type RoomOf,
  type RoomTransport,
} from './room/lobby.js';
export { LocalLobby, type LocalLobbyOptions } from './room/local-lobby.js';
export { Room } from './room/room.js';
export { RoomClient, type RoomClientEvents, type RoomClientOptions } from './room/room-client.js';
export type { Goal, HostChange, MemberView, PastMatch, Presence, RoomView } from './room/room-messages.js';
export type { BotOptions, ChatCommand, RoomEvents, RoomOptions } from './room/room-options.js';
export type { RoomMember } from './room/roster.js';
export { type ColyseusClient, type ColyseusRoom, ServerLobby } from './room/server-lobby.js';
export type { Admission, Admit, Applicant } from './server/admission.js';
export type { ServerLimits } from './server/limits.js';
export { NetServer, type NetServerEvents, type NetServerOptions } from './server/net-server.js';
export { MAX_PACKET_BYTES, type Traffic } from './wire/channel.js';
export { type CloseReason, reasonOf } from './wire/messages.js';
export { type LinkConditions, SimulatedLink, type SimulatedLinkOptions } from './wire/simulated-link.js';
export type { Clock, Transport } from './wire/transport.js';
