/** Gives a function that starts each change once the one before has ended, whether that one failed or not. */
export function takingTurns(): <Result>(change: () => Promise<Result> | Result) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (change) => {
    const done = last.then(change);
    last = done.catch(() => undefined);
    return done;
  };
}
