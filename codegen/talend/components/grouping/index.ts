import type { Converters } from '../../step.ts';
import { tAggregateRow } from './aggregate-row.ts';
import { tAggregateSortedRow } from './aggregate-sorted-row.ts';
import { tBufferInput, tBufferOutput } from './buffer.ts';
import { tDenormalize, tDenormalizeSortedRow } from './denormalize.ts';
import { tHashInput, tHashOutput } from './hash.ts';
import { tSortRow } from './sort-row.ts';
import { tUniqRow } from './uniq-row.ts';

export const GROUPING_CONVERTERS: Converters = {
  tAggregateRow,
  tAggregateSortedRow,
  tDenormalize,
  tDenormalizeSortedRow,
  tSortRow,
  tUniqRow,
  tHashOutput,
  tHashInput,
  tBufferOutput,
  tBufferInput,
};
