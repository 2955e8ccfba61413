// Arcade games with `count` bodies, for tests/web/phaser/page.js. Each is sent to the page as text, and returns its update.
export const SCENES = {
  'walkers on a tile layer': ({ add, layerOf, texture }, count) => {
    const columns = Math.ceil(count / 10) + 2;
    const mark = (column, row) =>
      column % (columns - 1) === 0 || row === 40 || (row % 4 === 0 && (column + row) % 9 < 6);
    const rows = Array.from({ length: 41 }, (_, row) =>
      Array.from({ length: columns }, (_, column) => (mark(column, row) ? '0' : '.')).join(''),
    );
    const group = add.group();
    const walkers = Array.from({ length: count }, (_, i) =>
      group.create(48 + 32 * Math.floor(i / 10), 80 + 128 * (i % 10), texture(14, 24)),
    );
    add.collider(group, layerOf(rows).setCollision(0));
    const ways = walkers.map((_, i) => (i % 3 ? 90 : -90));
    return (frame) => {
      walkers.forEach(({ body }, i) => {
        if (body.blocked.left || body.blocked.right) ways[i] = body.blocked.left ? 90 : -90;
        body.setVelocityX(ways[i]);
        if (body.blocked.down && (frame + i) % 90 === 0) body.setVelocityY(-420);
      });
    };
  },
  'walkers on static platforms': ({ physics, add, texture }, count) => {
    physics.world.setBounds(0, 0, 3.2 * count, 1300);
    const platforms = add.staticGroup();
    for (let i = 0; i < count / 10; i++) platforms.create(32 * i, 128 + 128 * ((7 * i) % 10), texture(200, 16));
    const group = add.group({ collideWorldBounds: true, bounceX: 1 });
    const walkers = Array.from({ length: count }, (_, i) =>
      group.create(10 + 32 * Math.floor(i / 10), 80 + 128 * (i % 10), texture(14, 24)).setVelocityX(i % 3 ? 90 : -90),
    );
    add.collider(group, platforms);
    return (frame) => {
      walkers.forEach(({ body }, i) => {
        if (body.blocked.down && (frame + i) % 90 === 0) body.setVelocityY(-420);
      });
    };
  },
  'enemies and pooled bullets': ({ physics, add, texture }, count) => {
    const side = 80 * Math.sqrt(count);
    physics.world.setBounds(0, 0, side, side).gravity.y = 0;
    const enemies = add.group({ collideWorldBounds: true, bounceX: 1, bounceY: 1 });
    const bullets = add.group();
    let shots = 0;
    const launch = (thing, speed) => {
      shots++;
      thing.enableBody(true, side * ((shots * 0.7549) % 1), side * ((shots * 0.5698) % 1), true, true);
      return thing.setVelocity(speed * Math.cos(shots), speed * Math.sin(shots));
    };
    for (let i = 0; i < count / 2; i++) launch(enemies.create(0, 0, texture(20, 20)), 60);
    const pool = Array.from({ length: count / 2 }, () => launch(bullets.create(0, 0, texture(4, 4)), 400));
    add.overlap(bullets, enemies, (bullet) => bullet.disableBody(true, true));
    return (frame) => {
      pool.forEach((bullet, i) => {
        if ((frame + i) % 60 === 0) launch(bullet, 400);
      });
    };
  },
  'a crowd that collides with itself': ({ physics, add, texture }, count) => {
    const across = Math.ceil(Math.sqrt(count));
    physics.world.setBounds(0, 0, 40 * across, 40 * across).gravity.y = 0;
    const crowd = add.group({ collideWorldBounds: true, bounceX: 1, bounceY: 1 });
    for (let i = 0; i < count; i++) {
      const body = crowd.create(20 + 40 * (i % across), 20 + 40 * Math.floor(i / across), texture(16, 16));
      body.setVelocity(80 * Math.cos(i), 80 * Math.sin(i));
    }
    add.collider(crowd, crowd);
  },
  'bodies with no collider': ({ physics, add, texture }, count) => {
    physics.world.gravity.y = 0;
    for (let i = 0; i < count; i++) {
      const mote = add.image(20 + ((37 * i) % 600), 20 + ((53 * i) % 440), texture(4, 4));
      mote.setCollideWorldBounds(true, 1, 1).setVelocity(80 * Math.cos(i), 80 * Math.sin(i));
    }
  },
};
