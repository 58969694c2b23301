import { HTTPException } from 'hono/http-exception';
import { unblamed } from '../../../runtime/infer/unblamed.ts';
import { JobError } from '../../../runtime/run/job-error.ts';
import type { Variables } from '../../../runtime/run/variables.ts';

/** A fault in the user's data or settings becomes a refusal, with no secret in it. */
export async function refusingFaults<Result>(work: () => Promise<Result>, variables?: Variables): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof JobError || error instanceof HTTPException)) throw error;
    error.message = variables?.redact(unblamed(error)) ?? unblamed(error);
    throw error instanceof HTTPException ? error : new HTTPException(400, { message: error.message });
  }
}
