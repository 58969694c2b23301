// What stands in for a reader in a job's test.

import { readFileSync, writeFileSync } from 'node:fs';
import { typeOf, type AnyRow, type Column } from '../../model/values/column.ts';
import { parseValue } from '../../model/values/text-form.ts';
import { BATCH_ROWS } from '../rows/batch.ts';
import { rowMaker } from '../rows/row-shape.ts';
import { JobError } from '../run/job-error.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';

/** One of the list that a stand-in's file holds. */
export interface GivenBatch {
  readonly port: string;
  /** With it, the rows are for a reader of just this path. */
  readonly path?: string;
  readonly columns: readonly Column[];
  /** Each value in its type's text form. */
  readonly rows: readonly (readonly (string | null)[])[];
}

export interface GivenReader {
  each(stage: Stage, handlers: Readonly<Record<string, RowHandler<AnyRow>>>): Promise<void>;
  where(): string;
}

/** Names a file beside the given one. It tells the host of a path that has no rows, even if the job handles the failure. */
export const UNKNOWN_PATH_SUFFIX = '.unknown';

/** `path` is the one that the real reader would have read. */
export function givenReader(
  subjob: Subjob,
  { node, file, path }: { readonly node: string; readonly file: string; readonly path?: string },
): GivenReader {
  let place = 0;

  function batchesForPath(): GivenBatch[] {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- a host of this same version wrote it
    const all: GivenBatch[] = JSON.parse(readFileSync(file, 'utf8'));
    if (path === undefined) return all;
    const fitting = all.filter((batch) => subjob.resolvePath(batch.path ?? path) === subjob.resolvePath(path));
    if (fitting.some((batch) => batch.path !== undefined)) return fitting;
    writeFileSync(file + UNKNOWN_PATH_SUFFIX, subjob.variables.redact(path));
    throw new JobError(`the test gives no rows for ${path}.`, { node });
  }

  return {
    async each(stage, handlers) {
      let position = 0;
      for (const { port, columns, rows } of batchesForPath()) {
        const [makeRow, types] = [rowMaker<AnyRow>(columns), columns.map(typeOf)];
        for (const [at, texts] of rows.entries()) {
          const values = types.map((type, column) => {
            const text = texts[column] ?? null;
            return text === null ? null : parseValue(text, type);
          });
          place = at + 1;
          subjob.position = position++;
          subjob.totals.read++;
          if (port === 'reject') subjob.totals.rejected++;
          handlers[port]?.(makeRow(values));
          if (position % BATCH_ROWS === 0) await stage.pause();
        }
      }
      await stage.pause();
    },
    where: () => `given row ${place}`,
  };
}
