import { Arena } from './arena.js';

/** A stadium that comes with carom. */
export interface StadiumFile {
  /** Its name in the `stadium` attribute. */
  id: string;
  name: string;
  /** The text of its .hbs file, for `parseStadium`. */
  source: string;
}

/** Open grass: players may run outside the lines to get behind the ball. */
function meadow(): StadiumFile {
  const pitch = { width: 400, height: 220, corner: 36, mouth: 72, circle: 72 };
  const arena = new Arena({ ...pitch, closed: false, boardColor: 'DDF2E4', bounce: 1.2 });
  const name = 'Meadow';
  const source = arena.file('grass', '44703F', {
    name,
    ballPhysics: { radius: 9 },
    playerPhysics: { acceleration: 0.11, kickingAcceleration: 0.085, kickStrength: 5.6 },
  });
  return { id: 'meadow', name, source };
}

/** A closed rink, where skaters and the puck glide a long way. */
function glacier(): StadiumFile {
  const pitch = { width: 420, height: 230, corner: 120, mouth: 62, circle: 64 };
  const arena = new Arena({ ...pitch, closed: true, boardColor: 'EAF6FF', bounce: 1.1 });
  for (const x of [-150, 150]) {
    arena.path(
      [
        [x, -pitch.height + 2],
        [x, pitch.height - 2],
      ],
      { cMask: [], color: '6F9CBD' },
    );
  }
  arena.markCentre('A9CBE3');
  const name = 'Glacier';
  const source = arena.file('none', '47749A', {
    name,
    ballPhysics: { radius: 8, damping: 0.994, bCoef: 0.7, invMass: 1.2, color: 'FFC94D' },
    playerPhysics: { damping: 0.975, kickingDamping: 0.975, acceleration: 0.085, bCoef: 0.3, kickStrength: 4.8 },
  });
  return { id: 'glacier', name, source };
}

/** Bumpers that only the ball feels, and a sprung keeper in front of each goal. */
function pinball(): StadiumFile {
  const pitch = { width: 400, height: 230, corner: 90, mouth: 92, circle: 66 };
  const arena = new Arena({ ...pitch, closed: false, boardColor: 'B79CFF', bounce: 1.7 });
  const joints = [];
  for (const side of [-1, 1]) {
    for (const y of [-135, 135]) {
      arena.discs.push({ pos: [side * 170, y], radius: 26, invMass: 0, bCoef: 2.6, cMask: ['ball'], color: 'FF5FD2' });
    }
    // The ball is disc 0, so the length after a push is the new disc's number.
    const keeper = arena.discs.push({
      pos: [side * 335, 0],
      radius: 13,
      invMass: 0.6,
      damping: 0.985,
      bCoef: 1,
      color: '4FD6B0',
    });
    for (const y of [-70, 70]) {
      const peg = arena.discs.push({ pos: [side * 335, y], radius: 3, invMass: 0, cMask: [], color: '4FD6B0' });
      joints.push({ d0: peg, d1: keeper, length: 50, strength: 0.006, color: '3B8A80' });
    }
  }
  arena.markCentre('6A5BA8');
  const name = 'Pinball';
  const source = arena.file('none', '2B2352', {
    name,
    joints,
    kickOffReset: 'full',
    ballPhysics: { radius: 10, damping: 0.992 },
    playerPhysics: { acceleration: 0.12, kickingAcceleration: 0.1, kickStrength: 6 },
  });
  return { id: 'pinball', name, source };
}

/** Meadow, Glacier and Pinball. */
export const stadiums: readonly [StadiumFile, ...StadiumFile[]] = [meadow(), glacier(), pinball()];
