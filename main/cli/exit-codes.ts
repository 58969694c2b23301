export const EXIT_FAILED = 1;
/** The job or the call is at fault, and nothing was run. */
export const EXIT_INVALID = 2;
export const EXIT_CANCELLED = 130;
