// Preloaded into a runner: each step of a wait is skipped, and the clock is put forward by its length.
const timers = require('node:timers/promises');

const [realNow, realWait] = [Date.now, timers.setTimeout];
let skipped = 0;
Date.now = () => realNow() + skipped;
timers.setTimeout = (ms, value, options) => {
  if (!options?.signal) return realWait(ms, value, options);
  skipped += ms;
  return timers.setImmediate(value, options);
};
