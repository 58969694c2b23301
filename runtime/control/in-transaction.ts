import { PassedOn } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { Transaction } from '../run/transaction.ts';

/** Inside another transaction, the body joins that one. */
export function inTransaction({ control }: Subjob): void {
  control?.last(async (flow) => {
    const transaction = flow.transaction ? undefined : new Transaction();
    try {
      const failure = await flow.runBody({ transaction });
      if (failure) throw new PassedOn(failure);
      await transaction?.commit();
    } catch (error) {
      await transaction?.rollBack();
      throw error;
    }
  });
}
