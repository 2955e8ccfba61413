// The whole game, written for Arcade Physics.
import Phaser from 'phaser';
import { paintTextures } from './art.js';
import { HEIGHT, placesOf, TILE, TILES, WIDTH } from './level.js';

type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
export type Action = 'left' | 'right' | 'jump' | 'fire';

const START = { x: 30, y: 280 };
const BOLT_SPEED = 3000;
const RELOAD_MS = 400;

export class Cavern extends Phaser.Scene {
  /** The page says which actions are held. */
  held: (action: Action) => boolean = () => false;
  tally = { gems: 0, panes: 0, stings: 0 };
  miner!: Sprite;
  crates!: Phaser.Physics.Arcade.Group;
  private lift!: Sprite;
  private bolts!: Phaser.Physics.Arcade.Group;
  private reloading = 0;

  create(): void {
    const { add, world } = this.physics;
    paintTextures(this.textures);
    this.tally = { gems: 0, panes: 0, stings: 0 };
    world.setBounds(0, 0, WIDTH, HEIGHT);

    const map = this.make.tilemap({ data: TILES, tileWidth: TILE, tileHeight: TILE });
    const rock = map.createLayer(0, map.addTilesetImage('tiles') ?? []) as Phaser.Tilemaps.TilemapLayer;
    rock.setCollisionBetween(0, 2);
    const ledges = this.fill(add.staticGroup(), '-', 'ledge');
    for (const { body } of ledges.getChildren() as Sprite[]) {
      Object.assign(body.checkCollision, { down: false, left: false, right: false });
    }
    this.lift = add.sprite(205, 230, 'lift').setImmovable().setVelocityY(-40);
    this.lift.body.setAllowGravity(false);

    const gems = this.fill(add.group({ bounceY: 0.4 }), 'g', 'gem');
    const beetles = this.fill(add.group({ velocityX: 50, bounceX: 1 }), 'b', 'beetle');
    const panes = this.fill(add.staticGroup(), '|', 'pane');
    this.crates = this.fill(add.group({ dragX: 600, collideWorldBounds: true }), 'c', 'crate');
    this.bolts = add.group({ allowGravity: false });
    this.miner = add.sprite(START.x, START.y, 'miner').setCollideWorldBounds();

    add.collider([this.miner, gems, beetles, this.crates], [
      rock,
      ledges,
      this.lift,
    ] as Phaser.GameObjects.GameObject[]);
    add.collider(this.miner, [this.crates, panes]);
    add.collider(this.crates, this.crates);
    add.collider(this.bolts, rock, (bolt) => (bolt as Sprite).destroy());
    add.overlap(this.miner, gems, (_, gem) => {
      (gem as Sprite).disableBody(true, true);
      this.tally.gems++;
    });
    add.overlap(this.bolts, panes, (bolt, pane) => {
      for (const each of [bolt, pane] as Sprite[]) each.destroy();
      this.tally.panes++;
    });
    add.collider(this.miner, beetles, (_, beetle) => this.meet(beetle as Sprite));
    this.cameras.main.setBounds(0, 0, WIDTH, HEIGHT).startFollow(this.miner);
  }

  override update(_time: number, delta: number): void {
    const { miner, lift, held } = this;
    const way = Number(held('right')) - Number(held('left'));
    miner.setVelocityX(130 * way);
    if (way !== 0) miner.flipX = way < 0;
    if (held('jump') && (miner.body.blocked.down || miner.body.touching.down)) miner.setVelocityY(-370);
    if (lift.y < 125 || lift.y > 235) lift.setVelocityY(lift.y < 125 ? 40 : -40);

    this.reloading -= delta;
    if (held('fire') && this.reloading <= 0) {
      this.reloading = RELOAD_MS;
      const bolt: Sprite = this.bolts.create(miner.x, miner.y, 'bolt');
      bolt.setVelocityX(miner.flipX ? -BOLT_SPEED : BOLT_SPEED);
      this.time.delayedCall(1000, () => bolt.destroy());
    }
  }

  private fill<Group extends Phaser.GameObjects.Group>(group: Group, mark: string, texture: string): Group {
    for (const { x, y } of placesOf(mark)) group.create(x, y, texture);
    return group;
  }

  /** A beetle is squashed from above, and stings from the side. */
  private meet(beetle: Sprite): void {
    if (beetle.body.touching.up) {
      beetle.destroy();
      this.miner.setVelocityY(-220);
    } else {
      this.tally.stings++;
      beetle.setVelocityX(beetle.x < this.miner.x ? -50 : 50);
      this.miner.body.reset(START.x, START.y);
    }
  }
}
