// The file formats whose columns can be inferred. Another format joins with one entry.

import type { Inference, Preview } from '../../model/inference.ts';
import type { Column } from '../../model/values/column.ts';
import { checkDelimiter } from '../csv/csv-settings.ts';
import type { SourceFile } from '../files/source-file.ts';
import { inferCsv, type GivenFormat } from './csv/infer-csv.ts';
import { previewCsv } from './csv/preview-csv.ts';

/** A reader's settings as a job file has them, unchecked. */
export type Settings = Readonly<Record<string, unknown>>;

export interface FileFormat {
  /** The component that reads it. */
  readonly component: string;
  readonly names: RegExp;
  infer(file: SourceFile, settings: Settings): Promise<Inference>;
  preview(file: SourceFile, settings: Settings, columns: readonly Column[]): Promise<Preview>;
}

const CSV: FileFormat = {
  component: 'read-csv',
  names: /\.(csv|tsv|psv|tab|txt|dat|tbl)(\.gz)?$/i,
  infer: (file, settings) => inferCsv(file, csvFormat(file, settings)),
  preview: (file, settings, columns) => previewCsv(file, { ...csvFormat(file, settings), columns }),
};

export const FILE_FORMATS: readonly FileFormat[] = [CSV];

/** Delimited text goes by any name, so it is tried where no format claims one. */
export function formatOfFile(name: string): FileFormat {
  return FILE_FORMATS.find(({ names }) => names.test(name)) ?? CSV;
}

function csvFormat(
  { node }: SourceFile,
  { header, delimiter, encoding, decimalMark, skipEmpty }: Settings,
): GivenFormat {
  const text = (value: unknown) => (typeof value === 'string' ? value : undefined);
  const flag = (value: unknown) => (typeof value === 'boolean' ? value : undefined);
  checkDelimiter(node, text(delimiter));
  return {
    header: flag(header),
    delimiter: text(delimiter),
    encoding: text(encoding),
    decimalMark: decimalMark === '.' || decimalMark === ',' ? decimalMark : undefined,
    skipEmpty: flag(skipEmpty),
  };
}
