/** Something has no sure equal here. The message says what, in whole sentences, and what a user could do. */
export class Unconvertible extends Error {}

/** Undefined if the work is refused. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unconvertible) return undefined;
    throw error;
  }
}
