// Gives each row statements of its own, for where their order matters. A batch is still one round trip.

import type { Miss, WriteAction } from '../driver.ts';
import { insertHead, sameKey, updateHead, type Destination, type Source, type WrittenColumn } from './batch-sql.ts';
import type { BatchSender } from './batches.ts';
import { countIn, pipeline, type Step } from './round-trip.ts';
import type { Session } from './session.ts';

const PROTECTED = 'a row-level security policy does not let this user change the row with these keys';

export function rowSender(
  session: Session,
  action: WriteAction,
  destination: Destination,
  hasPolicies: boolean,
): BatchSender {
  const { table, columns, keys, others } = destination;
  const where = (source: Source) => `where ${sameKey(destination, source)}`;
  const lookUp = (source: Source) => `select from ${table} as target ${where(source)}`;

  // The count of a change cannot tell if the row is there, since a trigger or a rule may skip it.
  const find = action === 'update' || action === 'delete' || (action === 'upsert' && hasPolicies);
  const change = action === 'delete' || (action !== 'insert' && others.length > 0);
  const head = (source: Source) =>
    action === 'delete' ? `delete from ${table} as target` : updateHead(destination, source);
  const unlessFound = (source: Source) => (action === 'upsert' ? ` where not exists (${lookUp(source)})` : '');
  const adds = action === 'insert' || action === 'upsert';
  const steps = [
    ...(find ? [step(keys, lookUp)] : []),
    ...(change ? [step(columns, (source) => `${head(source)} ${where(source)}`)] : []),
    ...(adds ? [step(columns, (source) => insertHead(destination, source) + unlessFound(source))] : []),
  ];

  return async (rows) => {
    const tags = await session.send(
      pipeline(
        steps,
        rows.map(({ values }) => values),
      ),
    );
    if (!find) return [];
    return rows.flatMap(({ at }, index): Miss[] => {
      const count = (stepIndex: number) => countIn(tags[index * steps.length + stepIndex]);
      if (count(0) === 0) return adds ? [] : [{ at, refusal: undefined }];
      return hasPolicies && change && count(1) === 0 ? [{ at, refusal: PROTECTED }] : [];
    });
  };
}

function step(bound: readonly WrittenColumn[], write: (source: Source) => string): Step {
  return {
    sql: write((column) => `$${bound.indexOf(column) + 1}::text`),
    arrange: (row) => bound.map(({ at }) => row[at] ?? null),
  };
}
