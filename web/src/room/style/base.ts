import { naturalWidth } from '../../element/dom.js';

/** The host, the widgets, messages and questions. */
export const BASE = `
:host { display: block; position: relative; height: min(94svh, 720px); overflow: hidden; border-radius: 12px;
  background: #0b1016; color: #f1eee6; color-scheme: dark; font: 14px / 1.4 system-ui, sans-serif; text-align: left }
:host(:fullscreen) { border-radius: 0 }
${naturalWidth(1100)}
* { box-sizing: border-box; min-width: 0; margin: 0; scrollbar-color: #33465a transparent; scrollbar-width: thin }
.frame, .layer, .broken { position: absolute; inset: 0 }
.frame { container-type: size; outline: 0; -webkit-tap-highlight-color: transparent;
  --accent: var(--carom-accent, #ffc94d); --surface: var(--carom-surface, #121a23);
  --raised: #ffffff12; --line: #ffffff1c; --muted: #9dadbf; --size: 34px }
.broken { display: grid; place-content: center; padding: 24px; text-align: center; overflow-wrap: anywhere }
.red { --team: #ff6b57 }
.blue { --team: #5aa9ff }
ul, ol, fieldset { padding: 0; border: 0; list-style: none }
h1 { font-size: 18px; line-height: 1.25; letter-spacing: -.01em }
h2 { color: var(--muted); font-size: 11px; font-weight: 700; letter-spacing: .08em; text-transform: uppercase }
small, .muted { color: var(--muted) }
small { font-size: 12px }
output { font-variant-numeric: tabular-nums; white-space: nowrap }
svg { flex: none; width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 2;
  stroke-linecap: round; stroke-linejoin: round }
kbd { padding: 1px 6px; border: 1px solid #fff3; border-bottom-width: 2px; border-radius: 5px; font: inherit; font-size: 11px }
button, input, select { color: inherit; font: inherit }
button { padding: 0; border: 0; background: none; cursor: pointer; touch-action: manipulation }
:is(button, input, select):focus-visible { outline: 2px solid var(--accent); outline-offset: -1px }
.row { display: flex; gap: 8px; align-items: center }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; align-content: start }
.stack:empty, p:empty { display: none }
.grow > :is(bdi, small) { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.grow > bdi { font-weight: 600 }
.button, .field, .icon, label.row { min-height: var(--size); border-radius: 9px }
.button { flex: none; min-width: var(--size); padding: 0 13px; border: 1px solid var(--line); background: var(--raised);
  font-weight: 600; white-space: nowrap }
.grow { flex: 1 1 auto }
@media (hover: hover) { button:enabled:hover { filter: brightness(1.2) } :is(.icon, button.row):hover { background: var(--raised) } }
.button:disabled { opacity: .4; cursor: default }
.button[aria-pressed=true] { border-color: var(--accent); color: var(--accent) }
.primary { border-color: transparent; background: var(--accent); color: #221803; font-weight: 700 }
.danger { border-color: #ff6b5780; color: #ff9686 }
.icon { display: inline-flex; flex: none; gap: 6px; align-items: center; justify-content: center; min-width: var(--size) }
.field { flex: 1; width: 100%; padding: 0 11px; border: 1px solid var(--line); background: #0b1016; text-overflow: ellipsis }
.field.short { flex: none; width: 64px; text-align: center }
label.row { cursor: pointer }
.switch { flex: none; width: 38px; height: 22px; border-radius: 11px; appearance: none; cursor: pointer; transition: background .15s;
  background: radial-gradient(circle, #f1eee6 7.5px, transparent 8.5px) 0 0 / 22px 22px no-repeat #33465a }
.switch:checked { background-color: #25a683; background-position: 16px 0 }
.card { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; margin: auto; padding: 22px;
  border: 1px solid var(--line); border-radius: 18px; background: var(--surface); box-shadow: 0 16px 60px #0008 }
.veil { position: absolute; inset: 0; z-index: 4; display: flex; overflow-y: auto; padding: 10px; background: #05080ba0 }
.question { width: 360px; overflow-wrap: anywhere }
.question h2 { color: inherit; font-size: 18px; letter-spacing: 0; text-transform: none }
.answers { display: flex; flex-wrap: wrap; gap: 8px }
.answers .button { flex: 1 0 45%; min-width: fit-content }
.toast { position: absolute; inset: 56px 0 auto; z-index: 5; width: fit-content; max-width: min(92%, 560px); margin: auto;
  padding: 9px 16px; border: 1px solid #fff3; border-radius: 10px; background: #0b1016f4; overflow-wrap: anywhere;
  pointer-events: none }
.toast[data-kind=error] { border-color: #ff6b57 }
@media (pointer: coarse) { .frame { --size: 44px } .field { font-size: 16px } }`;
