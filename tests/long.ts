/** Whether this is `npm run test:long`, which plays the files that vitest.config.ts lists for it at their full length. */
export const IS_LONG = import.meta.env.MODE === 'long';
