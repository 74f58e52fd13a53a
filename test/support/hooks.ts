const pending = [];

/** Has `cleanUp` run when the current test ends, whether it passed or not. */
export function afterThisTest(cleanUp) {
  pending.push(cleanUp);
}

export const mochaHooks = {
  async afterEach() {
    for (const cleanUp of pending.splice(0).reverse()) await cleanUp();
  },
};
