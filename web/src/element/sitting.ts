import { botInput } from '../bots/index.js';
import { Match } from '../index.js';
import { Loop } from '../loop/index.js';
import type { Face } from './face.js';
import { MatchView } from './match-view.js';
import { HANDS, Pad } from './pad.js';
import type { Settings } from './settings.js';
import { MatchSounds } from './sounds.js';

/** Plays one element's match, again and again, until `signal` aborts. It costs nothing while nobody plays or sees it. */
export function play(face: Face, settings: Settings, signal: AbortSignal): Match {
  const { surface, canvas } = face;
  const { stadium, scoreLimit, timeLimit, teamSize, reaction } = settings;
  const match = new Match(stadium, { scoreLimit, timeLimit });
  for (let place = 0; place < 2 * teamSize; place++) match.addPlayer({ team: place % 2 ? 'blue' : 'red' });
  match.start();
  const own = match.players.slice(0, settings.humans);
  const pad =
    own.length > 0 ? new Pad({ keyboard: surface, hands: HANDS, surface, kickButton: face.kick }, signal) : null;
  const view = new MatchView();
  const sounds = new MatchSounds();
  if (settings.sound) sounds.follow(match);

  const loop = new Loop({
    world: match,
    step() {
      const [left = 0, right = 0] = pad?.read() ?? [];
      const inputs = own.length === 1 ? [left | right] : [left, right];
      if (match.phase === 'stopped') match.start();
      for (const player of match.players)
        player.input = inputs[own.indexOf(player)] ?? botInput(match, player, reaction);
      match.step();
    },
    draw(places, seconds) {
      view.draw(canvas, match, { places, seconds, own });
      face.show(match, pad && !loop.running ? invitation(own.length) : announcement(match));
    },
  });

  let visible = true;
  let focused = surface.matches(':focus');
  function refresh(): void {
    if (visible && (focused || !pad)) loop.start();
    else loop.stop();
    loop.advance(0);
  }
  const onFocus = ({ type }: Event) => {
    focused = type === 'focus';
    // A moment later, since removing a focused element blurs it.
    queueMicrotask(() => signal.aborted || refresh());
  };
  if (pad) surface.tabIndex = 0;
  else surface.removeAttribute('tabindex');
  for (const type of ['focus', 'blur']) surface.addEventListener(type, onFocus, { signal });
  const sight = new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
    if (!signal.aborted) refresh();
  });
  const size = new ResizeObserver(refresh);
  sight.observe(surface);
  size.observe(surface);
  signal.addEventListener('abort', () => {
    loop.stop();
    sounds.close();
    sight.disconnect();
    size.disconnect();
    // A listener of the match may be what removed the element, and a match cannot be freed within its own step.
    queueMicrotask(() => match.dispose());
  });
  face.show(match, '');
  refresh();
  return match;
}

function invitation(humans: number): string {
  if (matchMedia('(pointer: coarse)').matches) return 'Tap to play, then drag to move';
  return `Click to play\n${humans > 1 ? 'Red: WASD and Space. Blue: arrows and Enter' : 'Arrows or WASD move, Space kicks'}`;
}

function announcement({ phase, score }: Match): string {
  if (phase === 'ended') return score.red > score.blue ? 'Red wins' : 'Blue wins';
  return phase === 'goal' ? 'Goal!' : '';
}
