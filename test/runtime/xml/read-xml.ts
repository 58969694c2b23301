import type { Column } from '../../../model/values/column.ts';
import { xmlSource, type XmlFormat } from '../../../runtime/xml/xml-source.ts';
import { memoryFile, readRecords } from '../records/read-records.ts';

/** Nullable text columns, from these paths. */
export function texts(...paths: string[]): Column[] {
  return paths.map((from, at) => ({ name: `c${at}`, type: 'string', nullable: true, from }));
}

export function readXml(
  content: string | Buffer | Buffer[],
  loop: string,
  columns: readonly Column[],
  format: Partial<XmlFormat> = {},
) {
  return readRecords(memoryFile('in.xml', ...[content].flat()), xmlSource({ loop, ...format }), columns);
}

export async function rowsOf(content: string | Buffer, loop: string, ...paths: string[]) {
  const { rows, errors } = await readXml(content, loop, texts(...paths));
  if (errors.length > 0) throw new Error(errors.join('\n'));
  return rows;
}
