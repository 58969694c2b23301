/** The most that a job, a test or the command line may ask for. */
export const MAX_PARTITIONS = 256;
