/** Lets callers through one at a time, in the order in which they came. */
export class Turnstile {
  private last: Promise<void> = Promise.resolve();

  /** Waits for its turn, and returns the way out. */
  enter(): Promise<() => void> {
    const before = this.last;
    return new Promise((admit) => {
      this.last = new Promise((leave) => void before.then(() => admit(leave)));
    });
  }

  async pass<T>(use: () => Promise<T>): Promise<T> {
    const leave = await this.enter();
    try {
      return await use();
    } finally {
      leave();
    }
  }
}
