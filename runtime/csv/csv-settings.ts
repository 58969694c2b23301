import type { Column } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { JobError } from '../run/job-error.ts';

/** How to read each file of a reader. What is not given is detected. */
export interface CsvFormat {
  readonly columns: readonly Column[];
  readonly header?: boolean;
  readonly delimiter?: string;
  readonly encoding?: string;
  readonly decimalMark?: '.' | ',';
  readonly skipEmpty?: boolean;
}

export function checkDelimiter(node: string, delimiter: string | undefined): void {
  if (delimiter === undefined || /^[^"\r\n]+$/.test(delimiter)) return;
  throw new JobError(`${showValue(delimiter)} cannot be a delimiter. Use text with no quote or line break.`, { node });
}
