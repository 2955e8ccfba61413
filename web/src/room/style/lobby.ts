/** The screen before a room. Its backdrop is a pitch. */
export const LOBBY = `
.lobby { position: absolute; inset: 0; display: flex; overflow-y: auto; padding: 12px;
  background: radial-gradient(closest-side, transparent, #0b101690 150%),
    radial-gradient(circle, transparent 42cqmin, #fff3 0 calc(42cqmin + 3px), transparent 0),
    linear-gradient(90deg, transparent calc(50% - 1.5px), #fff3 0 calc(50% + 1.5px), transparent 0),
    repeating-linear-gradient(90deg, #3f7547 0 10%, #397041 0 20%) }
.lobby .card { width: 720px }
.lobby.invited .card { width: 430px }
.lobby header { display: flex; gap: 14px; align-items: center }
.lobby:not(.invited) header h2 { display: none }
.lobby h1 { font-size: 24px; overflow-wrap: anywhere }
.lobby fieldset { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px }
.lobby fieldset:disabled { opacity: .55 }
.lobby fieldset:disabled .button { opacity: 1 }
.crest { flex: none; width: 62px; height: 48px;
  background: radial-gradient(circle at 31px 39px, #fff 7px, #0b1016 8px 9px, transparent 10px),
    radial-gradient(circle at 16px 16px, #ff6b57 14px, transparent 15px),
    radial-gradient(circle at 46px 16px, #5aa9ff 14px, transparent 15px) }
.browse { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 16px 22px }
.browse > :first-child { grid-template-rows: auto 1fr }
.rooms { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; align-content: start }
.lobby .rooms { max-height: 232px; overflow-y: auto }
.rooms:empty { display: none }
.rooms .row { padding: 6px 6px 6px 12px; border-radius: 11px; background: #ffffff0a }
.empty { display: grid; place-items: center; padding: 18px; border: 1px dashed var(--line); border-radius: 11px; text-align: center }
.lock { display: flex; flex: none; color: var(--muted) }
.complaint, .busy { padding: 9px 12px; border-radius: 11px; background: #ff6b5722; overflow-wrap: anywhere }
.complaint { color: #ffb3a8 }
.busy { padding-block: 6px; background: var(--raised) }
.busy i { width: 18px; height: 18px; border: 2px solid var(--line); border-top-color: var(--accent); border-radius: 50%;
  animation: spin .8s linear infinite }
@keyframes spin { to { rotate: 1turn } }
@container (max-width: 560px) { .browse { grid-template-columns: minmax(0, 1fr) } .lobby .card { padding: 16px } }
@container (max-height: 420px) {
  .lobby { padding: 6px }
  .lobby .card, .lobby fieldset { gap: 8px }
  .lobby .card { padding: 10px 16px 14px }
  .lobby:not(.invited) header, .browse h2 { display: none }
  .browse > :first-child { grid-template-rows: 1fr }
  .browse .stack { gap: 5px }
}`;
