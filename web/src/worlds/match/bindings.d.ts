// cpp/bindings/match.cpp. `match`, `checkpoint` and `scratch` are addresses.
export {};

declare module '../../runtime/core.js' {
  interface Core {
    _match_step(match: number): number;
    _match_begin_step(match: number): number;
    _match_finish_step(match: number): number;
    _match_save(match: number, checkpoint: number): void;
    _match_rewind(match: number, checkpoint: number): void;
    matchCreate(): number;
    matchDestroy(match: number): void;
    matchCreateCheckpoint(): number;
    matchDestroyCheckpoint(checkpoint: number): void;
    matchCreateSnapshot(): number;
    matchDestroySnapshot(scratch: number): void;
    matchWorld(match: number): number;
    matchBoard(match: number): number;
    matchPlayers(match: number): number;
    matchPlayerCount(match: number): number;
    matchEvents(match: number): number;
    matchSetPitch(match: number, width: number, spawnDistance: number, resetsEveryDisc: boolean): number;
    matchAddGoal(match: number, team: number, x0: number, y0: number, x1: number, y1: number): void;
    matchAddSpawnPoint(match: number, team: number, x: number, y: number): void;
    matchAddPlayer(match: number, team: number): number;
    matchSetTeam(match: number, slot: number, team: number): void;
    matchRemovePlayer(match: number, slot: number): void;
    matchStart(match: number): number;
    matchStop(match: number): number;
    matchSetPhase(match: number, phase: number): number;
    matchSetPaused(match: number, paused: boolean): void;
    matchEncode(match: number): void;
    matchDecode(match: number, scratch: number): number;
    matchChecksum(match: number): number;
  }
}
