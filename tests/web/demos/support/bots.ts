// Simple players for the two arcade games.

/** Shoots with a random pull, and flips when a ball comes near a flipper, after a random delay. */
export function pinballBot(game, random) {
  let pull = 0;
  const raised = [0, 0];
  return () => {
    if (pull > 0) pull--;
    else if (game.waiting && game.plunger.power === 0) pull = 2 + Math.floor(128 * random());
    for (const [i, flipper] of game.flippers.entries()) {
      const inReach = ({ x, y, vy }) => Math.abs(x - flipper.x - (i ? -38 : 38)) < 34 && y + 2 * vy > 600 && y < 645;
      if (raised[i] > -8) raised[i]--;
      else if (game.balls.some(inReach) && random() < 0.4) raised[i] = 10;
    }
    return { left: raised[0] > 0, right: raised[1] > 0, plunger: pull > 1 };
  };
}

/** Backs away from what is near, and otherwise makes for the nearest pickup. */
export function survivorsBot({ world, hero }) {
  const way = { x: 0, y: 0, build: true };
  const lean = (to, weight) => {
    const distance = Math.hypot(to.x - hero.x, to.y - hero.y) || 1;
    way.x += ((to.x - hero.x) / distance) * weight(distance);
    way.y += ((to.y - hero.y) / distance) * weight(distance);
  };
  for (const { entity, radius } of world.queryCircle(hero.x, hero.y, 70, { groups: ['enemy'] })) {
    lean(entity, (distance) => (-12 * radius) / (distance - radius));
  }
  const pickup = world.nearest(hero.x, hero.y, { groups: ['pickup'] });
  if (pickup) lean(pickup.entity, () => 1.5);
  lean({ x: 1152, y: 1152 }, (distance) => distance / 800);
  return way;
}
