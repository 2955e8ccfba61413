// cpp/bindings/discs.cpp. `world`, `scene` and `checkpoint` are addresses, and walls, discs and joints are ids.
export {};

/** The address of the reason for a refusal, or 0. */
type Status = number;
/** The address of an address and a count. */
type Span = number;
type Surface = [bCoef: number, cGroup: number, cMask: number];
type Filter = [cGroup: number, cMask: number, ignored: number];

declare module '../../runtime/core.js' {
  interface Core {
    _discs_storage(scene: number): number;
    _discs_add(scene: number): Status;
    _discs_remove(scene: number, slot: number): Status;
    _discs_note_reshaped(scene: number, slot: number): void;
    _discs_note_moved(scene: number, slot: number): number;
    _discs_query(
      scene: number,
      left: number,
      top: number,
      right: number,
      bottom: number,
      margin: number,
      ...filter: Filter
    ): Span;
    _discs_nearest(scene: number, x: number, y: number, reach: number, ...filter: Filter): number;
    _discs_cast(scene: number, x: number, y: number, dx: number, dy: number, radius: number, ...filter: Filter): number;
    _discs_step(world: number): void;
    _discs_save(world: number, checkpoint: number): void;
    _discs_rewind(world: number, checkpoint: number): Status;

    discsCreate(): number;
    discsDestroy(world: number): void;
    discsScene(world: number): number;
    discsCreateCheckpoint(): number;
    discsDestroyCheckpoint(checkpoint: number): void;
    discsSnapshot(scene: number): Span;
    discsRestore(world: number, version: number): Status;
    discsChecksum(scene: number): number;

    discsAddVertex(scene: number, x: number, y: number, ...surface: Surface): Status;
    discsAddPlane(scene: number, x: number, y: number, dist: number, ...surface: Surface): Status;
    discsAddSegment(
      scene: number,
      v0: number,
      v1: number,
      curve: number,
      curveF: number,
      bias: number,
      color: number,
      visible: boolean,
      ...surface: Surface
    ): Status;
    discsAddTiles(scene: number, sideCount: number, ...surface: Surface): Status;
    discsAddJoint(
      scene: number,
      d0: number,
      d1: number,
      keepsDistance: boolean,
      minLength: number,
      maxLength: number,
      strength: number,
      color: number,
    ): Status;
    discsRemoveWall(scene: number, wall: number): Status;
    discsRemoveJoint(scene: number, joint: number): Status;
    discsSetSurface(scene: number, wall: number, ...surface: Surface): Status;
    discsMoveVertex(scene: number, vertex: number, x: number, y: number): Status;
    discsCheckCells(scene: number, tiles: number): Status;
    discsTile(scene: number, tiles: number, column: number, row: number): number;
    discsSetTile(scene: number, tiles: number, column: number, row: number, tile: number): Status;
    discsOutline(scene: number, tiles: number): Span;
    discsCompact(scene: number, allWalls: boolean): boolean;
    discsSetNextId(scene: number, id: number): Status;
    discsSetContinuous(scene: number, continuous: boolean): void;
    discsRecord(scene: number, recording: number): void;
    discsReleaseWorkspace(scene: number): void;
    cotangent(radians: number): number;
  }
}
