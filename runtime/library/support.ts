// What generated code needs around calls of the library, and around routines.

/** Calls a function of the library, unless an argument is null. */
export function orNull<Given extends unknown[], Result>(
  call: (...given: Given) => Result,
  ...given: { [At in keyof Given]: Given[At] | null | undefined }
): Result | null {
  return given.some((value) => value === null || value === undefined) ? null : call(...(given as Given));
}

/** A routine's top level runs before the job does, and must not see the machine's zone either. */
export function useUtc(): void {
  process.env.TZ = 'UTC';
}
