/** Keeps track of the work that the client does by itself, so that it can say when there is none. */

const underWay = new Set<PromiseLike<unknown>>();

/** Counts as activity until it settles. Work that waits for the user's answer does not belong here. */
export async function track<Result>(work: PromiseLike<Result>): Promise<Result> {
  underWay.add(work);
  try {
    return await work;
  } finally {
    underWay.delete(work);
  }
}

/** Settles once all tracked work has ended, with the work that it has led to. */
export async function idle(): Promise<void> {
  do {
    await Promise.allSettled(underWay);
    // Whoever awaited that work gets a turn in which to start more.
    await new Promise(setImmediate);
  } while (underWay.size > 0);
}
