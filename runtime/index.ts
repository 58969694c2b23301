// Everything that generated code may import.

export type { Columns } from '../model/values/column.ts';
export * as exact from '../model/values/exact.ts';
export type { Exact } from '../model/values/exact.ts';
export * as storeOrNull from '../model/values/store-or-null.ts';
export * as store from '../model/values/store.ts';
export { csvReader } from './csv/csv-reader.ts';
export { csvWriter } from './csv/csv-writer.ts';
export { dbReader } from './db/db-reader.ts';
export { dbWriter } from './db/db-writer.ts';
export { mysql } from './db/mysql/mysql.ts';
export { sqlite } from './db/sqlite/sqlite.ts';
export { collector, partitioner } from './exchange/exchange.ts';
export { queue } from './flow/queue.ts';
export { sorter } from './flow/sorter.ts';
export { hashAggregate, sortedAggregate } from './nodes/aggregate.ts';
export { changeCapture } from './nodes/change-capture.ts';
export { keepFirst, keepLast, sortedDedupe } from './nodes/dedupe.ts';
export { lookupTable, spread } from './nodes/lookup-table.ts';
export { mergeJoin } from './nodes/merge-join.ts';
export { fitDecimal, rejectRow, rowFailure } from './nodes/row-failure.ts';
export { ignore, verifySortedBy } from './nodes/sorted-by.ts';
export { tableLog } from './nodes/table-log.ts';
export { union } from './nodes/union.ts';
export { exactMethods, notNull, sameValue } from './rows/expression-support.ts';
export { runJob } from './run/run-job.ts';
export type { Subjob } from './run/subjob.ts';
