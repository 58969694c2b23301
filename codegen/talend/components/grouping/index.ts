import type { Converters } from '../../step.ts';
import { aggregateRow } from './aggregate-row.ts';
import { aggregateSortedRow } from './aggregate-sorted-row.ts';
import { bufferInput, bufferOutput } from './buffer.ts';
import { denormalize, denormalizeSortedRow } from './denormalize.ts';
import { hashInput, hashOutput } from './hash.ts';
import { sortRow } from './sort-row.ts';
import { uniqRow } from './uniq-row.ts';

export const GROUPING_CONVERTERS: Converters = {
  tAggregateRow: aggregateRow,
  tAggregateSortedRow: aggregateSortedRow,
  tDenormalize: denormalize,
  tDenormalizeSortedRow: denormalizeSortedRow,
  tSortRow: sortRow,
  tUniqRow: uniqRow,
  tHashOutput: hashOutput,
  tHashInput: hashInput,
  tBufferOutput: bufferOutput,
  tBufferInput: bufferInput,
};
