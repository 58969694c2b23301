import type { ColumnType } from '../../../model/values/column.ts';
import type { TableColumn, TableShape } from '../driver.ts';
import { quote } from './session.ts';

const BYTES_PER_CHARACTER = 4;
/** InnoDB's limit on the columns of an index, together. */
export const MAX_KEY_BYTES = 3072;
const MAX_ROW_BYTES = 65_535;
/** Half a page, less a row's header. A VARCHAR of up to 255 bytes must fit there, and a longer one can move out. */
const MAX_PAGE_BYTES = 8000;
const LONGEST_IN_PAGE = 255;
/** What any column may take of a row or a page: the widest fixed type, or a pointer to a value stored elsewhere. */
const SMALL_COLUMN_BYTES = 44;
const MAX_DECIMAL_SCALE = 30;

/** `collation` compares by code point, and counts trailing spaces. */
export function createTableSql({ columns, keys, definition }: TableShape, name: string, collation: string): string {
  if (definition !== undefined) return `create table ${quote(name)} (${definition}\n) engine = InnoDB`;
  const lengths = keyLengths(columns.filter((column) => keys.includes(column.name)));
  addVarcharLengths(columns, lengths);
  const lines = columns.map((column) => {
    const isNullable = column.nullable && !keys.includes(column.name);
    return `${quote(column.name)} ${declaredType(column.type, lengths.get(column))}${isNullable ? '' : ' not null'}`;
  });
  if (keys.length > 0) lines.push(`primary key (${keys.map(quote).join(', ')})`);
  const options = `engine = InnoDB row_format = dynamic character set utf8mb4 collate ${collation}`;
  return `create table ${quote(name)} (${lines.join(', ')}) ${options}`;
}

function declaredType(type: ColumnType, length: number | undefined): string {
  switch (type.kind) {
    case 'int':
      return 'bigint';
    case 'decimal':
      // As text it also needs room for a sign, a leading zero and a point.
      return type.scale > MAX_DECIMAL_SCALE
        ? `varchar(${type.precision + 3}) character set ascii`
        : `decimal(${type.precision},${type.scale})`;
    // MySQL's own JSON type would reorder keys and round long numbers.
    case 'json':
    case 'string':
      return length === undefined ? 'longtext' : `varchar(${length})`;
    case 'bytes':
      return length === undefined ? 'longblob' : `varbinary(${length * BYTES_PER_CHARACTER})`;
    case 'time':
      return 'time(6)';
    case 'timestamp':
      return 'datetime(6)';
    default:
      return type.kind;
  }
}

const declaredLength = ({ type }: TableColumn) => (type.kind === 'string' ? (type.length ?? Infinity) : Infinity);

/** A key must have a length. Short strings get theirs, and the others share what is left of the index. */
function keyLengths(keys: readonly TableColumn[]): Map<TableColumn, number> {
  const varying = keys.filter(({ type }) => type.kind === 'string' || type.kind === 'json' || type.kind === 'bytes');
  let left = (MAX_KEY_BYTES - (keys.length - varying.length) * SMALL_COLUMN_BYTES) / BYTES_PER_CHARACTER;
  const lengths = new Map<TableColumn, number>();
  for (const column of varying.sort((a, b) => declaredLength(a) - declaredLength(b) || 0)) {
    const length = Math.min(declaredLength(column), Math.floor(left / (varying.length - lengths.size)));
    lengths.set(column, length);
    left -= length;
  }
  return lengths;
}

/** A bounded string is a VARCHAR while the row has room for it. */
function addVarcharLengths(columns: readonly TableColumn[], lengths: Map<TableColumn, number>): void {
  const reserved = columns.length * SMALL_COLUMN_BYTES + MAX_KEY_BYTES;
  let rowLeft = MAX_ROW_BYTES - reserved;
  let pageLeft = MAX_PAGE_BYTES - reserved;
  for (const column of columns.filter((other) => !lengths.has(other))) {
    const bytes = declaredLength(column) * BYTES_PER_CHARACTER;
    const inPage = bytes <= LONGEST_IN_PAGE ? Math.max(0, bytes - SMALL_COLUMN_BYTES) : 0;
    if (bytes > rowLeft || (inPage > 0 && inPage > pageLeft)) continue;
    lengths.set(column, declaredLength(column));
    rowLeft -= bytes;
    pageLeft -= inPage;
  }
}
