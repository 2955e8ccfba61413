import { checkLimit } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import type { Claim } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { Disc } from '../discs/disc.js';
import type { DiscStore } from '../discs/store.js';
import { readStorage, TEAMS } from './layout.js';
import { MatchStorage, MOST_PLAYERS, PLAYER_SIZE, PlayerWord } from './offsets.js';
import { Player } from './player.js';
import type { Team } from './types.js';

/** Keeps a match's players, and the handles of their discs, in step with the core. */
export class Lineup {
  /** Replaced, never changed. */
  players: readonly Player[] = [];
  /** Where the core's list starts, in doubles. */
  playersAt = 0;
  readonly #store: DiscStore;
  readonly #match: number;

  constructor(store: DiscStore, match: number) {
    this.#store = store;
    this.#match = match;
  }

  add(team: Team | 'spectators'): Player {
    const store = this.#store;
    store.checkRoom('addPlayer', 'discs');
    checkLimit('players', this.players.length + 1, MOST_PLAYERS);
    const player = new Player(this, store.nextId, this.players.length);
    store.grow(() => core.matchAddPlayer(this.#match, TEAMS.indexOf(team)));
    this.reorder([...this.players, store.handles.add(player)]);
    this.followDiscs();
    return player;
  }

  setTeam(player: Player, team: Team | 'spectators'): void {
    this.#store.checkRoom('team', 'discs');
    this.#store.grow(() => core.matchSetTeam(this.#match, player.id, TEAMS.indexOf(team)));
    this.reorder([...this.players.filter((other) => other !== player), player]);
    this.followDiscs();
  }

  remove(player: Player): void {
    const store = this.#store;
    store.checkEditable('remove');
    core.matchRemovePlayer(this.#match, player.id);
    if (player.ownDisc) store.retire(player.ownDisc);
    store.handles.remove(player);
    this.reorder(this.players.filter((other) => other !== player));
  }

  /** The core's list is now in this order. */
  reorder(players: readonly Player[]): void {
    this.players = players;
    this.playersAt = readStorage(this.#match, MatchStorage.Players) >> 3;
    for (let slot = 0; slot < players.length; slot++) players[slot].slot = slot;
  }

  /** After the core has given or taken discs, which it does in the order of the list. */
  followDiscs(): void {
    const store = this.#store;
    for (const player of this.players) {
      const id = this.#word(player.slot, PlayerWord.DiscId);
      if (id === (player.ownDisc?.id ?? 0)) continue;
      if (player.ownDisc) store.retire(player.ownDisc);
      player.ownDisc = id === 0 ? null : store.admit(store.discs, new Disc(store, id, store.discs.slots.length));
    }
  }

  /** After the store has claimed its discs. */
  claimHandles(claim: Claim): void {
    this.playersAt = readStorage(this.#match, MatchStorage.Players) >> 3;
    const discs = this.#store.discs.slots;
    let next = 0;
    this.players = Array.from({ length: readStorage(this.#match, MatchStorage.PlayerCount) }, (_, slot) => {
      const [id, discId] = [this.#word(slot, PlayerWord.Id), this.#word(slot, PlayerWord.DiscId)];
      const player = claim(id, 'player', slot, () => new Player(this, id, slot));
      while (discs[next].id < discId) next++;
      player.ownDisc = discId === 0 ? null : discs[next];
      return player;
    });
  }

  #word(slot: number, field: PlayerWord): number {
    return heap.i32[2 * (this.playersAt + slot * PLAYER_SIZE) + field];
  }
}
