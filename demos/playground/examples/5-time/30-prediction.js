// Prediction: your disc answers the arrows at once. The outline is the server's.
import { DiscWorld, init } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';
import { defineGame, NetClient, NetServer, SimulatedLink } from 'carom/net';

await init();
const canvas = document.querySelector('canvas');
const game = defineGame({
  name: 'slide',
  create() {
    const world = new DiscWorld();
    world.addDisc({ x: 100, y: 160, vx: 8, radius: 24, damping: 0.95 });
    return world;
  },
  step(play) {
    const push = (player) => [0, -0.4, 0.4][play.input(player)];
    for (const player of play.players) play.sim.discs[0].vx += push(player);
    play.sim.step();
  },
});
const link = new SimulatedLink({ lag: 150, jitter: 30, loss: 0.05 });
const server = new NetServer(game);
server.accept(link.server);
const client = new NetClient(game, link.client);

addEventListener('keydown', ({ key }) => {
  client.setInput(['ArrowLeft', 'ArrowRight'].indexOf(key) + 1);
});
addEventListener('keyup', () => client.setInput(0));

function step() {
  for (const part of [link, server, client]) part.update();
}
function show() {
  draw(canvas, server.session.sim, { wireframe: true });
  draw(canvas, client.sim, { positions: client.positions, background: false });
}
new Loop({ step, draw: show }).start();
