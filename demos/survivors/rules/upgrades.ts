export const UPGRADES = {
  volley: { name: 'Volley', text: 'Two more bolts in each shot', icon: '⋔' },
  pierce: { name: 'Pierce', text: 'Bolts go through four more', icon: '➹' },
  haste: { name: 'Haste', text: 'You and your turrets fire faster', icon: '»' },
  blades: { name: 'Blades', text: 'One more blade', icon: '✣' },
  reach: { name: 'Reach', text: 'Longer blades, and a wider pull on gems', icon: '◎' },
  turrets: { name: 'Turrets', text: 'One more turret, and each is ready sooner', icon: '♜' },
  might: { name: 'Might', text: 'Every blow does more harm', icon: '✸' },
  vigor: { name: 'Vigor', text: 'Run faster, and heal 40', icon: '✚' },
};
export type Upgrade = keyof typeof UPGRADES;
/** How often each has been taken. */
export type Ranks = Record<Upgrade, number>;
export const MOST_RANK = 4;

export function noRanks(): Ranks {
  return { volley: 0, pierce: 0, haste: 0, blades: 0, reach: 0, turrets: 0, might: 0, vigor: 0 };
}

/** Up to three different upgrades that can still be taken. */
export function drawOffer(ranks: Ranks, random: () => number): Upgrade[] {
  const open = (Object.keys(ranks) as Upgrade[]).filter((upgrade) => ranks[upgrade] < MOST_RANK);
  return [0, 1, 2].flatMap(() => open.splice(Math.floor(random() * open.length), 1));
}

/** The experience that leads from a level to the next. */
export const costOfLevel = (level: number): number => 10 + 10 * level * level + level * level * level;
