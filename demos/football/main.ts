import { Match, type Player, parseStadium, type Stadium } from 'carom';
import {
  botInput,
  GoalLog,
  MatchControls,
  MatchHud,
  MatchSounds,
  MatchView,
  parsePlayableStadium,
  stadiums,
} from 'carom/element';
import {
  button,
  choice,
  Demo,
  fileOpener,
  keyHelp,
  note,
  Pointer,
  row,
  section,
  setText,
  slider,
  toggle,
} from '../shell/index.js';
import { Inspector } from './inspector.js';

const BOT_NAMES = ['Ada', 'Bo', 'Cleo', 'Dex', 'Edda', 'Finn', 'Gil', 'Hana'];

const demo = await Demo.open('football');
const settings = { stadium: parseStadium(stadiums[0].source), humans: 1, teamSize: 2, reaction: 7, debug: false };
const sounds = new MatchSounds();
let { match, humans, log } = newMatch();

function nameOf(player: Player): string {
  if (!humans.includes(player)) return BOT_NAMES[match.players.indexOf(player)];
  return humans.length === 1 ? 'You' : `Player ${humans.indexOf(player) + 1}`;
}

function newMatch(): { match: Match; humans: Player[]; log: GoalLog } {
  const match = new Match(settings.stadium, { scoreLimit: 3, timeLimit: 3 });
  for (let place = 0; place < settings.teamSize; place++) {
    match.addPlayer({ team: 'red' });
    match.addPlayer({ team: 'blue' });
  }
  match.start();
  sounds.follow(match);
  return { match, humans: match.players.slice(0, settings.humans), log: new GoalLog(match, nameOf) };
}

function restart(change: Partial<typeof settings> = {}): void {
  Object.assign(settings, change);
  const old = match;
  ({ match, humans, log } = newMatch());
  loop.world = match;
  loop.paused = false;
  old.dispose();
}

const controls = new MatchControls();
const pause = button('Pause', () => {
  loop.paused = !loop.paused;
});
const view = new MatchView();
let hasMoved = false;
const hud = new MatchHud();
const inspector = new Inspector();
const loop = demo.run({
  world: match,
  step() {
    const [left, right] = controls.read();
    hasMoved ||= left + right > 0;
    const inputs = humans.length === 1 ? [left | right] : [left, right];
    // The result stays until it is answered, unless only bots play.
    if (match.phase === 'stopped' && humans.length === 0) match.start();
    for (const player of match.players) {
      player.input = inputs[humans.indexOf(player)] ?? botInput(match, player, settings.reaction);
    }
    demo.step(match);
  },
  draw(loop, seconds) {
    const insets = { top: hud.covered, bottom: controls.covered };
    view.draw(demo.canvas, match, { places: loop, seconds, own: humans, name: nameOf, insets, debug: settings.debug });
    inspector.draw(demo.context, view.camera, match, (disc) => loop.positionOf(disc));
    const result = match.phase === 'ended' || match.phase === 'stopped';
    const needsHelp = humans.length > 0 && !hasMoved && matchMedia('(pointer: fine)').matches;
    const caption = needsHelp ? 'Arrows or WASD move, Space kicks' : '';
    hud.show(match, { goals: log.goals, caption, paused: loop.paused, result });
    controls.element.hidden = result || humans.length === 0;
    setText(pause, loop.paused ? 'Resume' : 'Pause');
  },
});

const pointer = new Pointer(demo.canvas);
pointer.onPress = () => {
  // A thumb that misses the stick must not darken the pitch.
  if (pointer.byTouch && !inspector.shown) return;
  inspector.pick(match, view.camera.toWorld(pointer.x, pointer.y), 14 / view.camera.zoom);
};

const warnings = note();
function useStadium(stadium: Stadium): void {
  // Build the match first, so that a stadium which is refused leaves the game as it was.
  new Match(stadium).dispose();
  restart({ stadium });
  warnings.textContent = stadium.warnings.join(' ');
}

const stadiumChoice = choice(
  'Stadium',
  stadiums.map(({ source, name }) => [source, name] as const),
  stadiums[0].source,
  (source) => useStadium(parseStadium(source)),
);
const opener = fileOpener(demo, {
  label: 'Open a .hbs file…',
  hint: 'Drop a .hbs stadium',
  accept: '.hbs,.json,.json5',
  async open([file]) {
    const stadium = parsePlayableStadium(new Uint8Array(await file.arrayBuffer()), file.name);
    useStadium(stadium);
    stadiumChoice.select(null);
    demo.toast(`Now playing in ${stadium.name || file.name}`);
  },
});

const again = button('Play again', () => restart());
again.classList.add('primary');
hud.element.append(again);
demo.hud.append(controls.element, hud.element);
function fullScreen(): Promise<void> {
  // A phone's sheet is outside the stage, and must stay within reach.
  const part = demo.sheet.opener.offsetWidth > 0 ? document.documentElement : demo.stage;
  return document.fullscreenElement ? document.exitFullscreen() : part.requestFullscreen();
}
demo.panel.append(
  section(
    'Match',
    choice(
      'Who plays',
      [
        [1, 'You v bots'],
        [2, 'Two players'],
        [0, 'Watch'],
      ],
      settings.humans,
      (humans) => restart({ humans }),
    ),
    choice(
      'Team size',
      [1, 2, 3, 4].map((size) => [size, `${size} v ${size}`] as const),
      settings.teamSize,
      (teamSize) => restart({ teamSize }),
    ),
    choice(
      'Bots',
      [
        [16, 'Sleepy bots'],
        [7, 'Steady'],
        [1, 'Sharp'],
      ],
      settings.reaction,
      (reaction) => {
        settings.reaction = reaction;
      },
    ),
    row(
      button('Restart', () => restart()),
      pause,
    ),
  ),
  section('Stadium', stadiumChoice, row(opener), warnings),
  section(
    'View',
    toggle('Sound', !sounds.muted, (on) => {
      sounds.muted = !on;
    }),
    slider('Zoom', { min: 60, max: 200, step: 10, value: 100, format: (percent) => `${percent}%` }, (percent) => {
      view.zoom = percent / 100;
    }),
    document.fullscreenEnabled && row(button('Full screen', () => void fullScreen())),
  ),
  inspector.element,
  section(
    'Controls',
    keyHelp([
      ['W A S D', 'Move; Space kicks'],
      ['↑ ← ↓ →', 'Move; Enter kicks'],
    ]),
    note('You are the red star. With two players, the arrow keys are blue. Gamepads work too. First to three wins.'),
    toggle('Contacts, speeds, hidden walls', settings.debug, (debug) => {
      settings.debug = debug;
    }),
  ),
);
demo.expose({
  loop,
  camera: view.camera,
  get match() {
    return match;
  },
});
