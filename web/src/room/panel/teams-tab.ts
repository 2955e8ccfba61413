import { fill, h, setText, whenChanged } from '../../element/dom.js';
import { USUAL_KITS } from '../../element/kit.js';
import type { MatchSummary, MemberView } from '../../net/index.js';
import { type Context, teamOf } from '../context.js';
import type { Answer } from '../frame.js';
import { button, field, icon, row } from '../widgets.js';
import { initials } from '../words.js';
import { dress } from './kits.js';
import type { Tab } from './panel.js';

const TEAMS = ['red', 'blue', 'spectators'] as const;
type Side = (typeof TEAMS)[number];

/** Who is on which team, and the link that brings more. An admin taps anyone to move or remove them. */
export function teamsTab(context: Context): Tab {
  const { client } = context;
  const teams = h('div', 'teams');
  const pings = new Map<number, HTMLElement>();
  const changed = whenChanged();

  function entry(member: MemberView, team: Side, { colors }: MatchSummary): HTMLElement {
    const { player, name, avatar, bot, admin, presence } = member;
    const disc = h('i', 'disc', { ariaHidden: 'true' }, avatar || initials(name));
    if (team !== 'spectators') dress(disc, colors?.[team] ?? USUAL_KITS[team]);
    const role = player === client.host ? 'host' : admin && 'admin';
    const state = bot ? 'bot' : { here: '', away: 'away', dropped: 'offline' }[presence];
    const ping = h('span');
    if (!state) pings.set(player, ping);
    const tags = [player === client.player && 'you', role].flatMap((tag) => (tag ? `${tag} · ` : []));
    const parts = [disc, h('span', 'grow', {}, h('bdi', '', {}, name), h('small', '', {}, ...tags, state || ping))];
    const onclick = () => context.frame.ask(name, '', powersOver(context, member, team));
    const body =
      client.isAdmin && player !== client.player
        ? h('button', 'row', { ariaLabel: `Manage ${name}`, onclick }, ...parts, icon('more'))
        : row(...parts);
    return h('li', presence, {}, body);
  }

  function column(team: Side, summary: MatchSummary): HTMLElement {
    const isOn = ({ player }: MemberView) =>
      summary.members.some((each) => each.player === player && each.team === team);
    const members = client.members.filter(isOn).map((member) => entry(member, team, summary));
    const move = () => client.command({ type: 'team', player: client.player, team });
    const join = button(team === 'spectators' ? 'Spectate' : `Join ${team}`, move, 'join grow');
    join.disabled = teamOf(client) === team || (summary.locked && !client.isAdmin);
    const bot = client.isAdmin && team !== 'spectators' && button('+ Bot', () => client.addBot({ team }));
    if (bot) bot.ariaLabel = `Add a ${team} bot`;
    const title =
      team === 'spectators' && h('h2', 'grow', {}, summary.locked ? 'Watching · teams are locked' : 'Watching');
    return h('section', `team ${team}`, { ariaLabel: team }, row(title, join, bot), h('ul', '', {}, ...members));
  }

  return {
    element: h('div', 'stack', {}, invitation(context), teams),
    refresh() {
      const { summary } = client;
      if (!summary) return;
      changed([summary.members, summary.locked, summary.colors, client.members, client.host], () => {
        pings.clear();
        fill(teams, ...TEAMS.map((team) => column(team, summary)));
      });
      for (const [player, cell] of pings) setText(cell, `${client.pings.get(player) ?? '…'} ms`);
    },
  };
}

function powersOver({ client }: Context, { player, bot, admin }: MemberView, current: Side): Answer[] {
  const answers = TEAMS.filter((team) => team !== current).map(
    (team): Answer => [
      team === 'spectators' ? 'Off the pitch' : `Move to ${team}`,
      () => client.command({ type: 'team', player, team }),
      `join ${team}`,
    ],
  );
  if (client.isHost && !bot) {
    answers.push(['Make host', () => client.handOver(player)]);
    answers.push([admin ? 'No longer admin' : 'Make admin', () => client.setAdmin(player, !admin)]);
  }
  if (player === client.host) return answers;
  answers.push(['Remove', () => client.kick(player), 'danger']);
  if (!bot) answers.push(['Ban', () => client.ban(player), 'danger']);
  return answers;
}

function invitation({ address, client, frame }: Context): HTMLElement | null {
  const value = address.linkTo(client.roomId);
  if (!value) return null;
  const link = field('Link to this room', { readOnly: true, value, onfocus: () => link.select() });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link.value);
      frame.toast('The link is copied. Send it to a friend.');
    } catch {
      // A page on plain http has no clipboard.
      link.focus();
      frame.toast('Copy the selected link.');
    }
  }
  return row(
    link,
    button('Copy link', () => void copy()),
  );
}
