// What each feature of a World costs, against the same scene without it.
import { FEATURES } from '../games/features.js';
import { duration, times } from '../report/format.js';
import type { FeatureCost } from '../tasks/time-feature.js';
import type { Group } from './group.js';

const MOST = { walkers: 4, crowd: 2 };
const CASTS = ['walkers', 'crowd'] as const;

export const features: Group = {
  name: 'features',
  columns: ['1,000 walkers', '1,000 crates pushing'],
  rows: Object.entries(FEATURES).map(([name, { about }]) => ({
    name,
    about,
    async measure(lab) {
      const job = { task: 'timeFeature', subject: name, n: 1000 } as const;
      const costs = await lab.run<FeatureCost>(job);
      await lab.profile(job);
      const ratioOf = (cast: keyof FeatureCost) => costs[cast].us / costs[cast].plainUs;
      const missed = CASTS.filter((cast) => ratioOf(cast) > MOST[cast]);
      return {
        cells: CASTS.map((cast) => `${duration(costs[cast].us)} (${times(ratioOf(cast))})`),
        goal: { text: `≤ ${MOST.walkers}×, ≤ ${MOST.crowd}×`, met: missed.length === 0, by: missed.join(' and ') },
      };
    },
  })),
};
