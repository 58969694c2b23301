// Apart from job-file.ts, so that reading a job whose script is cached does not load the parser and its schemas.

export const MAX_JOB_MIB = 16;
export const MAX_JOB_BYTES = MAX_JOB_MIB * 1024 * 1024;
export const JOB_TOO_LARGE = `is larger than ${MAX_JOB_MIB} MiB, the most that a job may be. Is it a data file?`;
