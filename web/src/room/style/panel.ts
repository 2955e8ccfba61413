/** The room's panel and its tabs. */
export const PANEL = `
.panel { position: absolute; inset: 0 0 0 auto; z-index: 2; display: flex; flex-direction: column; width: 400px;
  background: var(--surface); box-shadow: 0 0 30px #0007 }
.panel > header { padding: 10px 8px 4px 16px }
.panel h1, .rules { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.rules { font-size: 13px }
.tabs { display: flex; flex: none; padding: 0 8px; border-bottom: 1px solid var(--line) }
.tabs button { flex: 1; height: max(var(--size), 38px); color: var(--muted); font-weight: 600 }
.tabs [aria-selected=true] { color: inherit; box-shadow: inset 0 -2px var(--accent) }
.pages { flex: 1; overflow-y: auto; padding: 12px 14px; overscroll-behavior: contain }
.pages > .stack { gap: 14px }
.panel footer { padding: 10px 14px; border-top: 1px solid var(--line) }
.waiting { overflow-wrap: anywhere }
.teams { display: grid; grid-template-columns: 1fr 1fr; gap: 10px }
.team { padding: 6px; border-radius: 13px; background: color-mix(in srgb, var(--team) 11%, transparent) }
.team > .row { gap: 5px }
.team > .row .button { padding: 0 9px }
.team ul { min-height: 46px; padding-top: 4px }
.team li .row { width: 100%; min-height: max(var(--size), 40px); padding-left: 4px; border-radius: 8px; line-height: 1.2; text-align: left }
.team li svg { margin-left: -6px; color: var(--muted) }
.team li:not(.here) { opacity: .55 }
:is(.red, .blue) .join:enabled, .join:is(.red, .blue) { border-color: transparent; background: var(--team); color: #0b1016 }
.team.spectators { grid-column: span 2; padding-left: 8px; background: #ffffff08 }
.spectators .join { flex: none }
.spectators ul { display: grid; grid-template-columns: 1fr 1fr; gap: 0 20px; min-height: 0; padding: 0 }
.disc { display: grid; flex: none; place-content: center; overflow: hidden; width: 28px; height: 28px; border-radius: 50%;
  background: #44566b; font-size: 11px; font-style: normal; font-weight: 700; white-space: nowrap }
.swatch { display: grid; place-items: center; width: var(--size); height: var(--size); border-radius: 50% }
.swatch[aria-pressed=true] .disc { outline: 2px solid var(--accent); outline-offset: 2px }
.pages .button.grow { padding: 0 6px }
.keys { display: grid; grid-template-columns: auto 1fr; gap: 7px 14px; color: var(--muted); font-size: 13px }
.keys dt { display: flex; gap: 3px; color: #f1eee6 }
@media (pointer: coarse) { .keys { display: none } }
@container (min-width: 601px) { .beside .chat:not(.open) { max-width: calc(100% - 416px) } }
@container (max-width: 600px) {
  .panel { inset: auto 0 0; width: auto; height: min(100%, max(70%, 440px)); border-radius: 18px 18px 0 0 }
}
@container (max-height: 420px) and (min-width: 601px) {
  .panel { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr) auto; width: min(500px, 100% - 110px) }
  .panel > header { display: contents }
  .panel > header > div { grid-area: 3 / 1; align-self: center; padding-left: 14px }
  .panel > header > .icon { grid-area: 1 / 2; justify-self: end; margin-right: 4px }
  .panel h1 { font-size: 15px }
  .rules { font-size: 12px }
  .tabs { grid-area: 1 / 1 / 2 / 3; padding-right: 56px }
  .pages { grid-area: 2 / 1 / 3 / 3; padding: 8px 12px; border-bottom: 1px solid var(--line) }
  .panel footer { grid-area: 3 / 2; width: 260px; padding: 5px 12px; border: 0; font-size: 13px }
  .beside .chat:not(.open) { max-width: calc(100% - 516px) }
}`;
