/**
 * The `<carom-match>` element, and the parts that it is made of: bots, stadiums and a view that follows the play.
 * @module carom/element
 */
export { botInput } from '../bots/index.js';
export { defineMatchElement, MatchElement } from './match-element.js';
export { type MatchFrame, MatchView } from './match-view.js';
export { type StadiumFile, stadiums } from './stadiums/index.js';
