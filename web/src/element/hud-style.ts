export const HUD_STYLE = `
:host { position: absolute; inset: 0; container-type: size; pointer-events: none; color: #f1eee6;
  font: 600 15px / 1.35 system-ui, sans-serif; font-variant-numeric: tabular-nums; text-align: center }
* { box-sizing: border-box }
.red { --team: #ff6b57 }
.blue { --team: #5aa9ff }
.score { position: absolute; top: 8px; left: 50%; translate: -50%; display: flex; overflow: hidden; height: 36px;
  border-radius: 10px; background: #0b1016e0; box-shadow: 0 2px 10px #0004 }
.score b { width: 42px; border-bottom: 4px solid var(--team); border-image: var(--kit) 1; color: var(--team);
  font-size: 22px; font-weight: 800; line-height: 33px }
.clock { display: grid; place-content: center; min-width: 62px; line-height: 1.1 }
.clock small { color: #ffc94d; font-size: 9px; font-weight: 800; letter-spacing: .06em; text-transform: uppercase }
.late time { color: #ffc94d }
.banner { position: absolute; inset: 22% 12px auto; display: grid; justify-items: center; gap: 6px }
.banner strong { color: var(--team); font-size: clamp(36px, 13cqmin, 76px); font-weight: 850; line-height: 1;
  letter-spacing: -.03em; text-shadow: 0 3px 0 #0b1016, 0 0 3px #0b1016, 0 6px 30px #0b1016; animation: pop .35s }
.banner p, .caption { max-width: 100%; margin: 0; padding: 5px 14px; border-radius: 16px; background: #0b1016d8;
  overflow-wrap: anywhere }
.caption { position: absolute; inset: auto 0 var(--caption-bottom, 12px); width: fit-content; max-width: 86%;
  margin: auto; font-size: 13px; font-weight: 500 }
.caption:empty { display: none }
.result { position: absolute; inset: 0; display: flex; flex-direction: column; gap: 10px; width: min(440px, 100% - 24px);
  height: fit-content; max-height: calc(100% - 16px); margin: auto; padding: 18px 20px; border-radius: 16px;
  border-top: 5px solid var(--team); background: #121a23; box-shadow: 0 12px 50px #0009; pointer-events: auto;
  animation: pop .3s }
h2 { margin: 0; color: var(--team); font-size: 28px; font-weight: 850; letter-spacing: -.02em }
.final { font-size: 44px; font-weight: 850; line-height: 1 }
.final span { margin: 0 14px; color: var(--team) }
.goals { display: grid; grid-template-columns: 1fr 1fr; gap: 22px; overflow-y: auto; font-size: 13px }
ol { min-width: 0; margin: 0; padding: 0; list-style: none; text-align: left; overflow-wrap: anywhere }
ol.red { text-align: right }
li { margin-bottom: 4px }
li time { color: var(--team) }
li small { display: block; color: #93a3b5; font-size: 12px; font-weight: 400 }
slot { display: flex; flex: none; flex-wrap: wrap; gap: 8px; justify-content: center }
@container (max-height: 400px) {
  .score { top: 4px; height: 28px }
  .score b { width: 34px; border-bottom-width: 3px; font-size: 17px; line-height: 26px }
  .clock { font-size: 13px }
  .result { gap: 6px; padding: 10px 16px 12px }
  h2 { font-size: 22px }
  .final { font-size: 30px }
}
@keyframes pop { from { opacity: 0; scale: .7 } 60% { scale: 1.04 } }
@media (prefers-reduced-motion) { * { animation: none !important } }`;
