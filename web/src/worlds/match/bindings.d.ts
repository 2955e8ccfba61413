// cpp/bindings/match.cpp. `match` and `checkpoint` are addresses, and `player` is an id.
export {};

/** The address of the reason for a refusal, or 0. */
type Status = number;

declare module '../../runtime/core.js' {
  interface Core {
    _match_storage(match: number): number;
    _match_step(match: number): number;
    _match_begin_step(match: number): number;
    _match_finish_step(match: number): number;
    _match_save(match: number, checkpoint: number): void;
    _match_rewind(match: number, checkpoint: number): Status;
    matchCreate(): number;
    matchDestroy(match: number): void;
    matchScene(match: number): number;
    matchCreateCheckpoint(): number;
    matchDestroyCheckpoint(checkpoint: number): void;
    matchSetPitch(match: number, width: number, spawnDistance: number, resetsEveryDisc: boolean): Status;
    matchAddGoal(match: number, team: number, x0: number, y0: number, x1: number, y1: number): Status;
    matchAddSpawnPoint(match: number, team: number, x: number, y: number): Status;
    matchAddPlayer(match: number, team: number): Status;
    matchSetTeam(match: number, player: number, team: number): Status;
    matchRemovePlayer(match: number, player: number): Status;
    matchStart(match: number): Status;
    matchStop(match: number): void;
    matchSetPhase(match: number, phase: number): Status;
    matchSetPaused(match: number, paused: boolean): void;
    matchSnapshot(match: number): number;
    matchRestore(match: number, version: number): Status;
    matchReleaseWorkspace(match: number): void;
    matchChecksum(match: number): number;
  }
}
