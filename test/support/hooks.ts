const pending = [];
let current;

/** Ends the current test as skipped. */
export const skipThisTest = () => current.skip();

/** Has `cleanUp` run when the current test ends, whether it passed or not. */
export function afterThisTest(cleanUp) {
  pending.push(cleanUp);
}

export const mochaHooks = {
  beforeEach() {
    current = this.currentTest;
  },
  async afterEach() {
    for (const cleanUp of pending.splice(0).reverse()) await cleanUp();
  },
};
