import { BASE } from './base.js';
import { LOBBY } from './lobby.js';
import { PANEL } from './panel.js';
import { PLAY } from './play.js';

export const STYLE = BASE + LOBBY + PLAY + PANEL;
