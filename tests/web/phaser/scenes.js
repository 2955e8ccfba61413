// Scenes that must play the same on Arcade and on carom. Each is sent to the page as text, so it uses only its argument.
export const SAME = {
  'a hero among static platforms, bouncing pickups and a hazard': ({ physics, add, texture, sprite, log }) => {
    const platforms = add.staticGroup();
    platforms.create(320, 460, texture(320, 20)).setScale(2).refreshBody();
    platforms.create(500, 330, texture(320, 20));
    const hero = sprite(60, 380, 32, 48).setBounce(0.2).setCollideWorldBounds(true);
    const pickups = add.group({ key: texture(24, 22), repeat: 5, setXY: { x: 130, y: 200, stepX: 70 } });
    pickups.getChildren().forEach((pickup, i) => {
      pickup.setBounceY(0.2 + 0.05 * i);
    });
    add.collider(hero, platforms);
    add.collider(pickups, platforms);
    add.overlap(hero, pickups, (_, pickup) => log('took', pickup.disableBody(true, true).x));
    const hazard = sprite(20, 300, 14).setBounce(1).setCollideWorldBounds(true).setVelocity(-37, 20);
    add.collider(hazard, platforms);
    add.collider(hero, hazard, () => log('stung', physics.pause().isPaused));
    return (frame) => {
      hero.setVelocityX(frame < 20 ? 0 : 161);
      if (frame > 110 && hero.body.touching.down) hero.setVelocityY(-331);
      log(hero.x, hero.y, hero.body.touching.down, hazard.x, hazard.y, ...pickups.getChildren().map(({ y }) => y));
    };
  },
  'acceleration, drag, limits and spin': ({ sprite, log }) => {
    const ship = sprite(100, 100).setDrag(0.4).setDamping(true).setMaxVelocity(150).setAngularVelocity(90);
    return (frame) => {
      ship.setAccelerationX(frame < 50 ? 400 : 0);
      log(ship.x, ship.y, ship.angle, ship.body.velocity.x);
    };
  },
  'world bounds, with their event and an open side': ({ physics, sprite, log }) => {
    physics.world.setBounds(50, 50, 200, 300, true, true, true, false);
    physics.world.on('worldbounds', (_, ...sides) => log(...sides));
    const ball = sprite(400, 100).setVelocity(-311, -507).setCollideWorldBounds(true, 0.9, 0.5, true);
    return () => log(ball.y, ball.body.onWall(), ball.body.onCeiling());
  },
  'a bat, a ball and bricks': ({ add, sprite, wall, log }) => {
    const bricks = [0, 1, 2, 3].map((i) => wall(170 + 100 * i, 200, 100, 20));
    const ball = sprite(200, 300, 10).setVelocity(53, -431).setBounce(1).setCollideWorldBounds();
    const bat = sprite(200, 400, 100, 10).setImmovable().setCollideWorldBounds();
    for (const { body } of [ball, bat]) body.setAllowGravity(false);
    add.collider(ball, bricks, (_, brick) => log('broke', brick.disableBody(true, true).x));
    add.collider(ball, bat, () => log('batted', ball.body.velocity.y));
    return () => log(ball.x, ball.y, bat.setX(ball.x).x);
  },
  'a rider on a moving platform': ({ add, sprite, log }) => {
    const platform = sprite(100, 200, 100, 10).setImmovable().setVelocityX(41);
    platform.body.allowGravity = false;
    const rider = sprite(100, 185);
    add.collider(rider, platform, () => log('rides'));
    return () => log(rider.x, rider.y, rider.body.onFloor(), platform.body.touching.up);
  },
  'one-way platforms, by checkCollision and by a process callback': ({ add, sprite, wall, log }) => {
    const jumpers = [100, 200, 300].map((x) => sprite(x, 300).setVelocityY(-403));
    const ledges = [100, 200, 300].map((x) => wall(x, 230, 60, 10));
    Object.assign(ledges[0].body.checkCollision, { down: false, left: false, right: false });
    ledges[1].body.checkCollision.down = false;
    add.collider(jumpers.slice(0, 2), ledges);
    add.collider(jumpers[2], ledges, null, (jumper) => jumper.body.velocity.y > 0);
    return () => log(...jumpers.flatMap(({ y, body }) => [y, body.blocked.down]));
  },
  'a tile layer that changes, with one-way tiles and tile callbacks': ({ add, layerOf, sprite, log }) => {
    const layer = layerOf(['........', '.1......', '...2..0.', '00000000'], 10, 100).setCollision([0, 1, 2]);
    layer.getTileAt(1, 1).setCollision(false, false, true, false);
    layer.setTileIndexCallback(2, (_, tile) => log('coin', layer.removeTileAt(tile.x, tile.y).x));
    const hero = sprite(58, 180).setVelocityY(-290);
    add.collider(layer, hero, (first, tile) => log(first === hero, tile.y));
    return (frame) => {
      hero.setVelocityX(frame > 50 ? 187 : 0);
      if (frame === 105) for (const column of [4, 5]) layer.removeTileAt(column, 3);
      log(hero.x, hero.y, hero.body.blocked.down, hero.body.blocked.right);
    };
  },
  'an immovable walker on tiles': ({ add, layerOf, sprite, log }) => {
    const walker = sprite(60, 10).setImmovable().setVelocityX(97).setBounceX(1);
    add.collider(walker, layerOf(['0...0', '00000']).setCollision(0));
    return () => log(walker.x, walker.y);
  },
  'pairs with no collider, other categories, and a collider that ends': ({ physics, add, sprite, wall, log }) => {
    const floor = wall(320, 200, 640, 20);
    const bodies = [100, 105, 110, 115].map((x) => sprite(x, 170));
    bodies[1].setCollisionCategory(physics.nextCategory());
    const colliders = bodies.slice(0, 3).map((body) => add.collider(body, floor));
    return (frame) => {
      if (frame === 60) colliders[2].destroy();
      log(...bodies.map(({ y }) => y));
    };
  },
  'a hundred colliders, one for each enemy': ({ add, sprite, wall, log }) => {
    const floor = wall(320, 200, 640, 20);
    const enemies = Array.from({ length: 100 }, (_, i) => sprite(20 + 6 * i, 170 - i));
    for (const enemy of enemies) add.collider(enemy, floor);
    return () => log(enemies[0].y, enemies[99].y);
  },
  'bodies that change their group, category and shape': ({ physics, add, texture, wall, log }) => {
    const [upper, lower] = [add.group(), add.group()];
    const stones = [upper, lower, upper, upper, upper].map((group, i) =>
      group.create(50 + 50 * i, 150, texture(20, 20)),
    );
    add.collider(upper, wall(320, 200, 640, 20));
    add.collider([lower, stones[2]], wall(320, 300, 640, 20));
    return (frame) => {
      if (frame === 40) upper.remove(stones[2]);
      if (frame === 50) stones[3].setCollisionCategory(physics.nextCategory());
      if (frame === 60) stones[4].setCircle(10);
      log(...stones.map(({ y }) => y));
    };
  },
  'a pool of bullets, and the order of arguments': ({ add, texture, sprite, log }) => {
    const bullets = add.group({ defaultKey: texture(6, 6), maxSize: 2, allowGravity: false });
    const target = sprite(200, 100, 30).setImmovable();
    target.body.allowGravity = false;
    add.overlap(bullets, target, (first, bullet) => log(first === target, bullet.disableBody(true, true).x));
    return (frame) => frame % 15 || bullets.get()?.enableBody(true, 100, 100, true, true).setVelocityX(301);
  },
  'shapes, containers, sizes and offsets': ({ scene, add, sprite, wall, log }) => {
    const box = add.existing(scene.add.rectangle(100, 100, 30, 10));
    const holder = add.existing(scene.add.container(200, 100).setSize(16, 40));
    const hero = sprite(300, 100, 32).setOrigin(0.5, 1).setScale(2);
    hero.body.setSize(10, 20).setOffset(4, 6);
    add.collider([box, holder, hero], wall(320, 200, 640, 20));
    return (frame) => {
      if (frame === 80) hero.body.setSize(10, 10, false);
      log(box.y, holder.y, hero.y);
    };
  },
  'collide and overlap called from update': ({ physics, sprite, wall, log }) => {
    const [hero, floor, zone] = [sprite(100, 100), wall(100, 200, 200, 20), wall(100, 140, 20, 20)];
    return () =>
      log(
        physics.collide(hero, floor),
        physics.overlap(hero, zone),
        hero.y,
        physics.overlapRect(0, 0, 200, 130).length,
      );
  },
  'two bodies that bounce off each other': ({ physics, add, sprite, log }) => {
    physics.world.gravity.y = 0;
    const [a, b] = [sprite(100, 100).setVelocityX(120), sprite(200, 100)].map((each) => each.setBounce(0.5));
    a.body.onCollide = true;
    physics.world.on('collide', () => log('event'));
    add.overlap(a, b, () => log('overlap'));
    add.collider(a, b, () => log(a.body.touching.right, b.body.touching.left));
    return () => log(a.x, b.x, a.body.velocity.x, b.body.velocity.x);
  },
  'a round pickup, which a corner just misses': ({ physics, add, sprite, wall, log }) => {
    physics.world.gravity.y = 0;
    const coin = wall(200, 100, 40, 40).setCircle(20);
    const runners = [sprite(100, 72).setVelocityX(101), sprite(100, 100).setVelocityX(101)];
    add.overlap(runners, coin, (runner) => log(runner.y));
  },
  'a ball that bounces on a floor': ({ add, sprite, wall, log }) => {
    const ball = sprite(100, 100).setCircle(10).setBounce(0.7).setVelocityX(31);
    add.collider(ball, wall(320, 300, 640, 20), () => log('bounced'));
    return () => log(ball.x, ball.y, ball.body.blocked.down);
  },
  'a ball within the bounds': ({ sprite, log }) => {
    const ball = sprite(100, 100).setCircle(10).setBounce(1).setVelocity(-311, 407).setCollideWorldBounds();
    return () => log(ball.x, ball.y);
  },
  'slow motion, and a pause': ({ physics, sprite, log }) => {
    const stone = sprite(100, 100);
    return (frame) => {
      physics.world.timeScale = frame < 40 ? 2 : 0.5;
      physics.world.isPaused = frame > 60 && frame < 80;
      log(stone.y);
    };
  },
  'a body that falls out of the world': ({ sprite, log }) => {
    const stone = sprite(100, 3_895_000).setVelocityY(9000);
    return () => log(stone.y);
  },
};
