/** What lies over the pitch: the toolbar, the chat, and the replay viewer. */
export const PLAY = `
.pitch { position: absolute; width: 100%; height: 100% }
.room { -webkit-user-select: none; user-select: none }
.playing .pitch { touch-action: none }
.toolbar { position: absolute; top: 8px; left: 8px; display: flex; border-radius: 10px; background: #0b1016c8; font-weight: 600 }
.toolbar > .roomy { display: flex }
.toolbar > :first-child { padding: 0 10px }
.ping { position: absolute; right: 10px; bottom: 8px; color: #fffc; font-size: 12px; font-variant-numeric: tabular-nums;
  text-shadow: 0 1px 3px #000 }
.chat { position: absolute; left: 8px; bottom: 8px; display: flex; flex-direction: column; gap: 5px; align-items: start;
  width: min(400px, 100% - 16px); border-radius: 12px; pointer-events: none }
.chat ol { display: grid; gap: 2px; justify-items: start; width: 100% }
.chat:not(.open) li { max-height: 58px; overflow: hidden }
.chat:not(.open) li:nth-last-child(n + 7) { display: none }
.chat li { padding: 2px 8px; border-radius: 7px; background: #0b1016b8; font-size: 13px; line-height: 18px;
  overflow-wrap: anywhere }
.chat b, .chat .notice { color: var(--team, #c3cedb) }
.chat .script { color: var(--accent) }
.chat form, .chat.open .hint { display: none }
.hint { padding: 3px 9px 4px 4px; border-radius: 7px; background: #0b101690; color: #fffd; font-size: 12px; pointer-events: auto }
.chat.open { z-index: 3; padding: 6px; background: #0b1016e8; pointer-events: auto; -webkit-user-select: text; user-select: text }
.chat.open ol { max-height: min(240px, 42cqh); overflow-y: auto }
.chat.open form { display: flex; gap: 4px; width: 100% }
.playing .chat:not(.open) li { animation: linger var(--linger, 12s) forwards }
.chat.open li { background: none }
@keyframes linger { 90% { opacity: 1 } 98% { opacity: 0; max-height: 58px } to { opacity: 0; max-height: 0; margin-top: -6px } }
.viewer { z-index: 3; background: #0b1016 }
.badge { position: absolute; top: 10px; left: 10px; max-width: 28%; padding: 4px 10px; border-radius: 8px;
  background: var(--accent); color: #221803; font-size: 12px; text-transform: uppercase }
.live { position: absolute; top: 8px; right: 8px; padding: 4px 4px 4px 12px; border-radius: 12px; background: #0b1016ee; font-weight: 600 }
.transport { position: absolute; inset: auto 0 0; display: flex; flex-wrap: wrap; gap: 0 16px; padding: 6px 12px;
  background: var(--surface) }
.transport > :first-child { flex: 9999 1 300px }
.transport > :last-child, .transport .button { flex: 1 0 auto }
.transport select { flex: none; width: auto }
.timeline { position: relative; flex: 1 }
.timeline div { position: absolute; inset: 0 8px; pointer-events: none }
.timeline input { display: block; width: 100%; height: var(--size); accent-color: var(--accent) }
.mark { position: absolute; top: calc(50% - 17px); width: 9px; height: 9px; border-radius: 50%; background: var(--team); translate: -50% }
@media (pointer: coarse) {
  .hint, .ping { display: none }
  /* The thumbs are below, and so is the keyboard. */
  .chat { top: 58px; bottom: auto; width: min(340px, 100% - 16px) }
  .chat li { --linger: 6s }
  .chat:not(.open) li:is(:nth-last-child(n + 3), .notice.red, .notice.blue) { display: none }
  .decided .chat:not(.open) li { display: none }
  .chat.open { top: 6px; width: min(440px, 100% - 16px) }
  .chat.open ol { max-height: 24cqh }
}
@container (max-width: 760px) or (max-height: 420px) {
  .toolbar .roomy { display: none }
  .toolbar > :first-child { padding: 0 }
  .toolbar { top: 4px; left: 6px }
}
@container (max-height: 420px) { .playing .chat:not(.open) { width: 25% } .playing .chat:not(.open) li { font-size: 12px } }
@container (max-width: 760px) { .live { top: 52px; right: 50%; translate: 50%; white-space: nowrap } }
@container (max-width: 1080px) { .beside .toolbar .roomy { display: none } }`;
