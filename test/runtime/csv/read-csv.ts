import type { AnyRow, Column, Value } from '../../../model/values/column.ts';
import { csvReader, type CsvReject } from '../../../runtime/csv/csv-reader.ts';
import type { CsvFormat } from '../../../runtime/csv/csv-settings.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';

/** `id:int note:string?`, where `?` means nullable. */
export function columnsOf(schema: string): Column[] {
  return schema.split(' ').map((word) => {
    const [name = '', type = 'string'] = word.replace('?', '').split(':');
    return { name, type, nullable: word.endsWith('?') };
  });
}

type Options = Partial<CsvFormat> & { path?: string; rejects?: CsvReject[] };

export async function readFrom(subjob: FakeSubjob, columns: readonly Column[], options: Options = {}) {
  const { rejects, ...settings } = options;
  const rows: Value[][] = [];
  const reader = csvReader<AnyRow>(subjob, { node: 'load', path: 'in.csv', columns, ...settings });
  const onRow = (row: AnyRow) => rows.push(columns.map(({ name }) => row[name] ?? null));
  await subjob.run((stage) => reader.each(stage, onRow, rejects && ((reject) => rejects.push(reject))));
  return rows;
}

export function read(content: string | Uint8Array, schema: string, options: Options = {}): Promise<Value[][]> {
  return readFrom(new FakeSubjob({ 'in.csv': content }), columnsOf(schema), options);
}
