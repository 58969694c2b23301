// NB_LINE_INSERTED and its kin, where the rows on a link tell them. How many rows an update changed is not known.

import { offer, rowsOn } from '../../control/offers.ts';
import type { Step } from '../../step.ts';
import type { Refusals } from './outcomes.ts';

export function offerCounts(step: Step, action: string, refusals: Refusals): void {
  const none = rowsOn();
  const rejected = rowsOn(...step.outputs('REJECT').map(({ name }) => name));
  offer(step, 'NB_LINE_REJECTED', refusals === 'reject' ? rejected : none);
  if (action !== 'DELETE' && action !== 'REPLACE') offer(step, 'NB_LINE_DELETED', none);
  if (action === 'DELETE' || action === 'UPDATE') offer(step, 'NB_LINE_INSERTED', none);
  if (action === 'DELETE') offer(step, 'NB_LINE_UPDATED', none);
  if (action !== 'INSERT' || step.settings.flag('ON_DUPLICATE_KEY_UPDATE')) return;

  const taken = rowsOn(step.input().name);
  const { links } = step.conversion.draft;
  const refused = [...links].flatMap(([name, { from }]) => (from === `${step.node.name}.reject` ? [name] : []));
  offer(step, 'NB_LINE_UPDATED', none);
  offer(
    step,
    'NB_LINE_INSERTED',
    refused.length === 0 ? taken : { ...taken, code: `(${taken.code} - ${rowsOn(...refused).code})` },
  );
}
