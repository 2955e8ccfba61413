import { h, part } from '../element/dom.js';
import { type Insets, type MatchFrame, MatchHud, MatchView } from '../element/index.js';
import type { Match, Player } from '../index.js';
import type { MatchState } from '../net/index.js';
import { initials } from './words.js';

/** A RoomClient or a ReplayPlayer. */
type Source = MatchFrame['places'] & { sim: Match; state: MatchState };

/** A match with its scoreboard: what one player sees. */
export class Pitch {
  readonly hud = new MatchHud();
  readonly #canvas = part('canvas', 'pitch');
  readonly #view = new MatchView();
  readonly element = h('div', 'layer', {}, this.#canvas, this.hud.element);

  draw(source: Source, seconds: number, zoom: number, insets: Insets, own?: Player): void {
    const { sim, state } = source;
    const memberOf = ({ id }: Player) => state.members.find(({ handle }) => handle === id);
    const name = (player: Player) => memberOf(player)?.name ?? '';
    const label = (player: Player) => memberOf(player)?.avatar || initials(name(player));
    this.#view.zoom = zoom;
    this.#view.draw(this.#canvas, sim, {
      places: source,
      seconds,
      own: own ? [own] : [],
      name,
      label,
      kits: state.colors,
      insets: { top: this.hud.covered, ...insets },
    });
  }
}
