import { normalizeStadium, type Stadium, type StadiumOptions } from '../../loaders/hbs/index.js';
import { checkBoolean, checkChoice, checkFunction, checkInteger, checkObject } from '../../runtime/check.js';
import { core, requireCore } from '../../runtime/core.js';
import type { SnapshotContent } from '../../runtime/envelope.js';
import { CaromError } from '../../runtime/errors.js';
import type { Claim } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { Activity, Simulation, type SimulationClass } from '../../runtime/simulation.js';
import type { ContactOptions } from '../discs/contacts.js';
import type { Disc } from '../discs/disc.js';
import { DiscWorld } from '../discs/disc-world.js';
import type { Joint } from '../discs/joint.js';
import { SNAPSHOT_VERSION } from '../discs/offsets.js';
import { checkSize } from '../discs/options.js';
import { restoreState, takeState } from '../discs/snapshots.js';
import { DiscStore } from '../discs/store.js';
import type { Wall } from '../discs/walls.js';
import { CONTACT_EVENT, EVENT_NAMES, type QueuedEvent, readEvents } from './events.js';
import { PLAYER_OPTIONS } from './known-options.js';
import { PHASES, readStorage, TEAMS } from './layout.js';
import { Lineup } from './lineup.js';
import { BoardDouble, BoardWord, EventType, MatchStorage, PAUSED } from './offsets.js';
import type { Player } from './player.js';
import { buildStadium, checkMatchOptions, checkScoreLimit } from './set-up.js';
import { isSameStadium, readStoredStadium, type StoredStadium, storeStadium } from './stored-stadium.js';
import type { MatchEvents, MatchOptions, MatchPhase, Team } from './types.js';

const MOST_GOALS = 1_000_000;

const MATCH: SimulationClass<MatchEvents> = {
  name: 'Match',
  snapshotVersion: SNAPSHOT_VERSION,
  eventTypes: EVENT_NAMES,
  create: () => requireCore().matchCreate(),
  destroy: (address) => core.matchDestroy(address),
  createCheckpoint: () => core.matchCreateCheckpoint(),
  destroyCheckpoint: (address) => core.matchDestroyCheckpoint(address),
};

/** A game of football on a stadium: players, kicks, goals and limits, as in HaxBall. `Data` is the type of the players' and discs' `data`. */
export class Match<Data = unknown> extends Simulation<
  MatchEvents<Data>,
  Player<Data> | Disc<Data> | Wall | Joint<Data>
> {
  /**
   * The stadium's discs, the ball first, then the players' and any that the game adds. Stepping, restoring or disposing
   * it is refused, and so is removing the ball or a player's disc.
   */
  readonly world: DiscWorld<Data>;
  readonly #store: DiscStore;
  readonly #lineup: Lineup;
  /** Where the core's scoreboard is, in doubles. */
  readonly #boardAt: number;
  /** A game that sorts the list must not reorder ours. */
  #shownPlayers: { of: readonly Player[]; copy: readonly Player[] } | undefined;
  #stadium: Stadium;
  #stored: StoredStadium | null = null;
  #onKick: ((player: Player, disc: Disc) => void) | null = null;
  readonly #queue: QueuedEvent[] = [];

  /** It starts out stopped, with no players. */
  constructor(stadium: Stadium | StadiumOptions, options?: MatchOptions);
  /** @internal For a match that takes the place of another, and must use none of its ids. */
  constructor(stadium: Stadium, options: MatchOptions, firstId: number);
  constructor(stadium: Stadium | StadiumOptions, options: MatchOptions = {}, firstId = 1) {
    const checked = normalizeStadium(stadium);
    const { scoreLimit, timeLimit, kickWords, continuous } = checkMatchOptions(options);
    super(MATCH);
    const { address } = this.memory;
    this.#stadium = checked;
    this.#store = new DiscStore(this, core.matchScene(address));
    this.#store.nextId = firstId;
    this.#lineup = new Lineup(this.#store, address);
    this.#boardAt = readStorage(address, MatchStorage.Board) >> 3;
    this.world = new DiscWorld({ continuous }, this.#store);
    this.#store.roleOf = (disc) => {
      if (disc.slot === 0) return 'the ball';
      return this.#lineup.players.some((player) => player.ownDisc === disc) ? "a player's disc" : undefined;
    };
    heap.i32.set([scoreLimit, ...kickWords], 2 * this.#boardAt + BoardWord.ScoreLimit);
    this.timeLimit = timeLimit;
    try {
      buildStadium(address, this.#store, checked);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** A new match with the stadium and the state of a snapshot. */
  static from<Data = unknown>(snapshot: Uint8Array): Match<Data> {
    return new Match<Data>({}).restoredOrDisposed(snapshot);
  }

  /** Counts every step, also while the match is stopped or paused. */
  get tick(): number {
    return this.world.tick;
  }

  /** A copy of the stadium that it was made with. Changes to `world` do not show here. */
  get stadium(): Stadium {
    return this.#stadium;
  }

  /** @internal */
  get nextId(): number {
    return this.#store.nextId;
  }

  get ball(): Disc<Data> {
    this.checkLive();
    return this.#store.discs.slots[0] as Disc<Data>;
  }

  /** In the order in which they act. The list never changes once read. */
  get players(): readonly Player<Data>[] {
    this.checkLive();
    const { players } = this.#lineup;
    if (this.#shownPlayers?.of !== players) this.#shownPlayers = { of: players, copy: players.slice() };
    return this.#shownPlayers.copy as readonly Player<Data>[];
  }

  /** Assigning it in a running match begins that phase afresh, with its event; "goal" adds no goal and has none. */
  get phase(): MatchPhase {
    return PHASES[this.#word(BoardWord.Phase)];
  }
  set phase(phase: MatchPhase) {
    checkChoice('phase', phase, this.phase === 'stopped' ? ['stopped'] : PHASES);
    this.#store.checkEditable('phase');
    const { red, blue } = this.score;
    if (phase === 'ended' && red === blue) throw new CaromError('bad-argument', 'a level match has no winner: stop it');
    this.#store.grow(() => core.matchSetPhase(this.memory.address, PHASES.indexOf(phase)));
    this.#announce();
  }

  /** A copy. */
  get score(): Readonly<Record<Team, number>> {
    return { red: this.#word(BoardWord.RedScore), blue: this.#word(BoardWord.BlueScore) };
  }
  set score(score: Readonly<Record<Team, number>>) {
    const { red, blue } = checkObject('score', score);
    const goals = [checkInteger('score.red', red, 0, MOST_GOALS), checkInteger('score.blue', blue, 0, MOST_GOALS)];
    heap.i32.set(goals, 2 * this.#board + BoardWord.RedScore);
  }

  /** The team that kicks off now, or next. */
  get kickoffTeam(): Team {
    return TEAMS[this.#word(BoardWord.KickoffTeam)] as Team;
  }
  set kickoffTeam(team: Team) {
    heap.i32[2 * this.#board + BoardWord.KickoffTeam] = TEAMS.indexOf(
      checkChoice('kickoffTeam', team, ['red', 'blue']),
    );
  }

  /** Seconds played. */
  get time(): number {
    return heap.f64[this.#board + BoardDouble.Seconds];
  }
  set time(seconds: number) {
    heap.f64[this.#board + BoardDouble.Seconds] = checkSize('time', seconds);
  }

  /** Goals to win; 0 is no limit. */
  get scoreLimit(): number {
    return this.#word(BoardWord.ScoreLimit);
  }
  set scoreLimit(goals: number) {
    heap.i32[2 * this.#board + BoardWord.ScoreLimit] = checkScoreLimit('scoreLimit', goals);
  }

  /** In minutes; 0 is no limit. */
  get timeLimit(): number {
    return heap.f64[this.#board + BoardDouble.MinutesLimit];
  }
  set timeLimit(minutes: number) {
    heap.f64[this.#board + BoardDouble.MinutesLimit] = checkSize('timeLimit', minutes);
  }

  /** After unpausing, 119 steps only count down. */
  get paused(): boolean {
    return this.#word(BoardWord.Pause) === PAUSED;
  }
  set paused(paused: boolean) {
    this.checkLive();
    core.matchSetPaused(this.memory.address, checkBoolean('paused', paused));
  }

  /** How many steps of that countdown are left. */
  get resumesIn(): number {
    return this.#word(BoardWord.Pause) % PAUSED;
  }

  /**
   * A rule, not an event: it runs inside every step that has a kick, replayed ones too, after all kicks and before
   * anything moves. It may only read and set discs.
   */
  get onKick(): ((player: Player, disc: Disc) => void) | null {
    return this.#onKick;
  }
  set onKick(rule: ((player: Player<Data>, disc: Disc<Data>) => void) | null) {
    this.#onKick = rule === null ? null : (checkFunction('onKick', rule) as Match['onKick']);
  }

  /** The team defaults to "spectators". */
  addPlayer(options: { team?: Team | 'spectators' } = {}): Player<Data> {
    const { team = 'spectators' } = checkObject('options', PLAYER_OPTIONS.check(options));
    return this.#lineup.add(checkChoice('team', team, TEAMS)) as Player<Data>;
  }

  /** Begins a new game, also if one is running: 0-0, with red to kick off. */
  start(): void {
    this.#store.checkRoom('start', 'discs', this.#lineup.players.length);
    this.#store.grow(() => core.matchStart(this.memory.address));
    this.#announce();
  }

  /** Takes the players' discs away. Until the next `start`, a step moves nothing. */
  stop(): void {
    this.#store.checkEditable('stop');
    core.matchStop(this.memory.address);
    this.#announce();
  }

  /** Returns the function that stops listening. `options` are for `contact` alone. */
  override on<K extends keyof MatchEvents>(
    type: K,
    handler: (event: MatchEvents<Data>[K]) => void,
    options: ContactOptions = {},
  ): () => void {
    return this.#store.contacts.listen(type, handler, options, (filtered) => super.on(type, filtered));
  }

  /** @internal */
  protected advance(): void {
    const store = this.#store;
    store.compact();
    const count = this.#onKick === null ? core._match_step(this.memory.address) : this.#stepWithRule();
    if (heap.i32[store.fixedPairAt] !== 0) store.contacts.warnOfFixedPair();
    if (count !== 0 || store.contacts.isWanted) this.#deliverStep(count);
  }

  /** @internal */
  protected hash(): number {
    this.#store.compact(true);
    return core.matchChecksum(this.memory.address);
  }

  /** @internal */
  protected encode(): Pick<SnapshotContent, 'extra' | 'state'> {
    this.#stored ??= storeStadium(this.#stadium);
    const { address } = this.memory;
    const release = () => core.matchReleaseWorkspace(address);
    return { extra: this.#stored, state: takeState(this.#store, () => core.matchSnapshot(address), release) };
  }

  /** @internal */
  protected decode(content: SnapshotContent): boolean {
    const { extra } = content;
    const { address } = this.memory;
    const serial = readStorage(address, MatchStorage.Serial);
    this.#stored ??= storeStadium(this.#stadium);
    const isSame = isSameStadium(this.#stored, extra);
    const stadium = isSame ? this.#stadium : readStoredStadium(extra);
    restoreState(this.#store, content, core.matchRestore, () => core.matchReleaseWorkspace(address));
    this.#stadium = stadium;
    if (!isSame) this.#stored = null;
    return isSame && serial === readStorage(address, MatchStorage.Serial);
  }

  /** @internal */
  protected save(address: number): readonly Player[] {
    this.#store.compact(true);
    core._match_save(this.memory.address, address);
    return this.#lineup.players;
  }

  /** @internal */
  protected load(address: number, players: unknown): void {
    core._match_rewind(this.memory.address, address);
    this.#store.noteRewind();
    // A team change can reorder the players and leave every handle as it was.
    if (players !== this.#lineup.players) this.#lineup.reorder(players as readonly Player[]);
  }

  /** @internal */
  protected claimHandles(claim: Claim): void {
    this.#store.claimHandles(claim);
    this.#lineup.claimHandles(claim);
  }

  /** @internal */
  protected listenersChanged(): void {}

  get #board(): number {
    this.checkLive();
    return this.#boardAt;
  }

  #word(field: BoardWord): number {
    return heap.i32[2 * this.#board + field];
  }

  /** Returns the number of events. */
  #stepWithRule(): number {
    const { address } = this.memory;
    const count = core._match_begin_step(address);
    if (count < 0) return 0;
    if (count > 0) this.#applyKickRule(count);
    return this.disposed ? 0 : core._match_finish_step(address);
  }

  #applyKickRule(count: number): void {
    const kicks: QueuedEvent[] = [];
    readEvents(this.memory.address, count, 1 << EventType.Kick, this.handles, kicks);
    this.activity = Activity.MidStep;
    for (const { event } of kicks) {
      const { player, disc } = event as MatchEvents['kick'];
      try {
        this.#onKick?.(player, disc);
      } catch (error) {
        this.defer(error);
      }
      if (this.disposed) return;
    }
    this.activity = Activity.Stepping;
  }

  #deliverStep(count: number): void {
    if (this.disposed) return;
    const queue = this.#queue;
    const { world } = this;
    this.#enqueue(count);
    while (queue[0]?.type === EventType.Kick) this.#emitNext();
    if (this.#store.contacts.isWanted) {
      this.#store.contacts.deliver((contact, isCurrent) => {
        world.listeners.emit(0, contact, this, isCurrent);
        this.listeners.emit(CONTACT_EVENT, contact, this, isCurrent);
      });
    }
    while (queue.length > 0) this.#emitNext();
  }

  /** Delivers the events of `start` or `stop`: now, or from a handler after those that are waiting. */
  #announce(): void {
    this.#enqueue(readStorage(this.memory.address, MatchStorage.EventCount));
    if (this.activity !== Activity.Idle) return;
    this.whileDelivering(() => {
      while (this.#queue.length > 0) this.#emitNext();
    });
  }

  #enqueue(count: number): void {
    if (count === 0) return;
    if (this.listeners.mask !== 0)
      readEvents(this.memory.address, count, this.listeners.mask, this.handles, this.#queue);
    this.#lineup.followDiscs();
  }

  #emitNext(): void {
    const { type, event } = this.#queue.shift() as QueuedEvent;
    this.listeners.emit(type, event, this);
  }
}
