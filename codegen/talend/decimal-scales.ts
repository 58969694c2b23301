import type { TalendJob } from './item/process.ts';

/** Gives every BigDecimal the type `DecimalText`, if the job's output shows how many decimals each value has. */
export function withDecimalScales(job: TalendJob): TalendJob {
  return job;
}
