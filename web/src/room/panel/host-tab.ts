import { fill, h, setText, whenChanged } from '../../element/dom.js';
import { stadiums } from '../../element/index.js';
import { USUAL_KITS } from '../../element/kit.js';
import type { Team } from '../../index.js';
import type { Context } from '../context.js';
import { button, field, filePicker, form, row, setting, toggle } from '../widgets.js';
import { counted } from '../words.js';
import { dress, KITS } from './kits.js';
import type { Tab } from './panel.js';
import { changeStadium } from './stadium.js';

const LIMITS = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30];

/** The settings of a room, for its host and admins. */
export function hostTab(context: Context): Tab {
  const parts = [stadiumChoice, limits, access, kitChoice].map((make) => make(context));
  return {
    element: h('div', 'stack', {}, ...parts.map(({ element }) => element)),
    refresh() {
      for (const each of parts) each.refresh();
    },
  };
}

const group = (title: string, ...children: Node[]) => h('section', 'stack', {}, h('h2', '', {}, title), ...children);

function stadiumChoice(context: Context): Tab {
  const current = () => context.client.summary?.stadium;
  const buttons = stadiums.map(({ name, source }) =>
    button(name, () => name !== current() && changeStadium(context, name, source), 'grow'),
  );
  const file = filePicker('File…', '.hbs,.json,.json5', context.open);
  file.ariaLabel = 'Open a .hbs file';
  return {
    element: group('Stadium', row(...buttons, file)),
    refresh() {
      for (const each of buttons) each.ariaPressed = String(each.textContent === current());
    },
  };
}

function limits({ client }: Context): Tab {
  const onchange = () =>
    client.command({ type: 'limits', scoreLimit: Number(score.value), timeLimit: Number(time.value) });
  const [score, time] = ['Score limit', 'Time limit'].map((ariaLabel) => h('select', 'field', { ariaLabel, onchange }));
  const offer = (select: HTMLSelectElement, chosen: number, noun: string) => {
    const values = [...new Set([...LIMITS, chosen])].sort((a, b) => a - b);
    const label = (value: number) => (value ? counted(value, noun) : `No ${noun === 'goal' ? 'score' : 'time'} limit`);
    fill(select, ...values.map((value) => new Option(label(value), `${value}`, false, value === chosen)));
  };
  const changed = [whenChanged(), whenChanged()];
  return {
    element: group('Limits', row(score, time)),
    refresh() {
      const { scoreLimit = 0, timeLimit = 0 } = client.summary ?? {};
      changed[0](scoreLimit, () => offer(score, scoreLimit, 'goal'));
      changed[1](timeLimit, () => offer(time, timeLimit, 'minute'));
    },
  };
}

function access({ client, frame }: Context): Tab {
  const lock = toggle('Lock the teams', (locked) => client.command({ type: 'lock', locked }));
  const password = field('Room password', { maxLength: 64 });
  const submit = h('button', 'button');
  const setPassword = () => {
    if (!password.value && !client.locked) return password.focus();
    client.setPassword(password.value);
    frame.toast(password.value ? 'The password is set.' : 'The password is removed.');
    password.value = '';
    frame.focus();
  };
  const bans = h('div', 'stack bans');
  const changed = [whenChanged(), whenChanged()];
  return {
    element: group('Who may play', lock.element, form('row', setPassword, password, submit), bans),
    refresh() {
      const locked = client.summary?.locked ?? false;
      password.placeholder = client.locked ? 'It has a password' : 'No password';
      setText(submit, client.locked && !password.value ? 'Remove' : 'Set');
      changed[0](locked, () => Object.assign(lock.input, { checked: locked }));
      changed[1](client.bans, () =>
        fill(
          bans,
          ...client.bans.map(({ id, name }) =>
            setting(
              `${name} is banned`,
              button('Lift', () => client.unban(id)),
            ),
          ),
        ),
      );
    },
  };
}

function kitChoice({ client }: Context): Tab {
  const swatches = (['red', 'blue'] as const).map((team: Team) =>
    [[`Plain ${team}`, null] as const, ...Object.entries(KITS[team])].map(([title, colors]) => {
      const disc = h('i', 'disc');
      dress(disc, colors ?? USUAL_KITS[team]);
      const onclick = () => client.command({ type: 'colors', team, colors });
      return { team, colors, element: h('button', 'swatch', { title, ariaLabel: title, onclick }, disc) };
    }),
  );
  const [red, blue] = swatches.map((list) => list.map(({ element }) => element));
  return {
    element: group('Team colours', setting('Red', ...red), setting('Blue', ...blue)),
    refresh() {
      for (const { team, colors, element } of swatches.flat()) {
        element.ariaPressed = String(`${client.summary?.colors?.[team]?.stripes}` === `${colors?.stripes}`);
      }
    },
  };
}
