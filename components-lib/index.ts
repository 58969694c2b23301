import type { ComponentOutline } from '../model/outline.ts';
import type { Component } from './component.ts';
import { lookupDb } from './read/lookup-db.ts';
import { readAvro } from './read/read-avro.ts';
import { readCsv } from './read/read-csv.ts';
import { readDb } from './read/read-db.ts';
import { readFixedWidth } from './read/read-fixed-width.ts';
import { readHttp } from './read/read-http.ts';
import { readJson } from './read/read-json.ts';
import { readLines } from './read/read-lines.ts';
import { readParquet } from './read/read-parquet.ts';
import { readXlsx } from './read/read-xlsx.ts';
import { readXml } from './read/read-xml.ts';
import { runCode } from './rows-code/run-code.ts';
import { aggregate } from './transform/aggregate.ts';
import { changeCapture } from './transform/change-capture.ts';
import { dedupe } from './transform/dedupe.ts';
import { filter } from './transform/filter.ts';
import { join } from './transform/join.ts';
import { map } from './transform/map/map.ts';
import { sort } from './transform/sort.ts';
import { union } from './transform/union.ts';
import { logRows } from './write/log-rows.ts';
import { runSql } from './write/run-sql.ts';
import { writeAvro } from './write/write-avro.ts';
import { writeCsv } from './write/write-csv.ts';
import { writeDb } from './write/write-db.ts';
import { writeFixedWidth } from './write/write-fixed-width.ts';
import { writeJson } from './write/write-json.ts';
import { writeLines } from './write/write-lines.ts';
import { writeParquet } from './write/write-parquet.ts';
import { writeXlsx } from './write/write-xlsx.ts';
import { writeXml } from './write/write-xml.ts';

/** In the palette's order. */
export const COMPONENTS: readonly Component[] = [
  readCsv,
  readXlsx,
  readJson,
  readXml,
  readParquet,
  readAvro,
  readFixedWidth,
  readLines,
  readHttp,
  readDb,
  map,
  filter,
  join,
  lookupDb,
  aggregate,
  sort,
  dedupe,
  changeCapture,
  union,
  runCode,
  writeCsv,
  writeXlsx,
  writeJson,
  writeXml,
  writeParquet,
  writeAvro,
  writeFixedWidth,
  writeLines,
  writeDb,
  runSql,
  logRows,
];

export function componentOutlines(): ComponentOutline[] {
  return COMPONENTS.map(({ outline }) => outline);
}
