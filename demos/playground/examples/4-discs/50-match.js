// A match: you are red. The arrow keys move, and space kicks.
import { Input, init, Match, parseStadium } from 'carom';
import { draw } from 'carom/draw';
import { botInput, stadiums } from 'carom/element';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const match = new Match(parseStadium(stadiums[0].source), { scoreLimit: 0 });
const you = match.addPlayer({ team: 'red' });
const bots = ['red', 'blue', 'blue'].map((team) => match.addPlayer({ team }));
match.on('goal', () => console.log(`${match.score.red} : ${match.score.blue}`));
match.start();

const { left, right, up, down, kick } = Input;
const keys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', ' '];
const bitOf = (key) => [left, right, up, down, kick][keys.indexOf(key)];
let held = 0;
addEventListener('keydown', ({ key }) => {
  held |= bitOf(key);
});
addEventListener('keyup', ({ key }) => {
  held &= ~bitOf(key);
});

function step() {
  you.input = held;
  for (const bot of bots) bot.input = botInput(match, bot);
  match.step();
}
const show = ({ positions }) => draw(canvas, match, { positions });
new Loop({ world: match, step, draw: show }).start();
