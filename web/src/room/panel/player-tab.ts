import { h, setText } from '../../element/dom.js';
import { type Context, toggleFullScreen } from '../context.js';
import { field, form, iconButton, setting, toggle } from '../widgets.js';
import type { Tab } from './panel.js';

const KEYS = [
  ['← ↑ ↓ →', 'Move, or W A S D'],
  ['Space X', 'Kick'],
  ['Enter', 'Chat'],
  ['Esc', 'This panel'],
  ['+ − M', 'Zoom, mute'],
];

/** A player's own settings. */
export function playerTab(context: Context): Tab {
  const { client, preferences, frame, host } = context;
  const avatar = field('Avatar', { placeholder: 'AB', value: preferences.get('avatar'), maxLength: 8 });
  avatar.classList.add('short');
  avatar.onchange = () => {
    avatar.value = [...avatar.value.trim()].slice(0, 2).join('');
    preferences.set('avatar', avatar.value);
    client.setAvatar(avatar.value);
  };
  const sound = toggle('Sound', () => preferences.toggleSound());
  const full = toggle('Full screen', () => toggleFullScreen(context));
  const zoom = h('output');
  const keys = KEYS.flatMap(([names, meaning]) => [
    h('dt', '', {}, ...names.split(' ').map((name) => h('kbd', '', {}, name))),
    h('dd', '', {}, meaning),
  ]);
  return {
    element: h(
      'div',
      'stack',
      {},
      form('', () => frame.focus(), setting('Two letters or emoji on your disc', avatar)),
      sound.element,
      document.fullscreenEnabled && full.element,
      setting(
        'Zoom',
        iconButton('out', 'Further out', () => preferences.zoomBy(-1)),
        zoom,
        iconButton('in', 'Closer in', () => preferences.zoomBy(1)),
      ),
      h('dl', 'keys', {}, ...keys),
      h('p', 'muted', {}, 'A gamepad works too: press any of its buttons.'),
    ),
    refresh() {
      sound.input.checked = !preferences.sounds.muted;
      full.input.checked = host.matches(':fullscreen');
      setText(zoom, `${Math.round(100 * preferences.zoom)}%`);
    },
  };
}
