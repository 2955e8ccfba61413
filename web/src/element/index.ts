/**
 * The `<carom-match>` element, and the parts of a football game: view, scoreboard, controls, sounds, bots, stadiums.
 * @module carom/element
 */
export { botInput } from '../bots/index.js';
export type { Insets } from './camera-rig.js';
export { GoalLog } from './goal-log.js';
export type { Kit, Kits } from './kit.js';
export { MatchControls, type MatchControlsOptions } from './match-controls.js';
export { defineMatchElement, MatchElement } from './match-element.js';
export { type HudFrame, MatchHud, type ScoredGoal, type Standing } from './match-hud.js';
export { type MatchFrame, MatchView } from './match-view.js';
export type { KeyMap } from './pad.js';
export { parsePlayableStadium } from './playable.js';
export { MatchSounds, type SoundName } from './sounds.js';
export { type StadiumFile, stadiums } from './stadiums/index.js';
