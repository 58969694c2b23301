// What looking at the start of a source tells about it.

import type { Column } from './values/column.ts';
import { counted } from './values/counted.ts';

/** One answer to a doubt: what it sets in the column, and in the reader. */
export interface Answer {
  readonly label: string;
  readonly column: Pick<Column, 'type' | 'format'>;
  readonly settings?: Readonly<Record<string, string>>;
}

export interface InferenceNote {
  /** A doubt needs the user's word. A remark only says what was found. */
  readonly kind: 'doubt' | 'remark';
  /** Whole sentences, with names in backticks. */
  readonly message: string;
  readonly column?: string;
  readonly answers?: readonly Answer[];
}

export interface SampleSize {
  readonly rows: number;
  /** Whether these are all the rows there are. */
  readonly isWhole: boolean;
  /** Whether the source states its types, so that no row was looked at. */
  readonly isSchema?: boolean;
}

export interface Inference {
  readonly columns: readonly Column[];
  /** The reader's other settings, where it could not do without them. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly notes: readonly InferenceNote[];
  readonly sample: SampleSize;
}

export interface PreviewCell {
  /** The value's text form, or with a `fault` the source's own text. */
  readonly text: string | null;
  readonly fault?: string;
}

export interface PreviewRow {
  readonly line: number;
  /** None where the fault is the whole record's. */
  readonly cells: readonly PreviewCell[];
  readonly fault?: string;
}

export interface Preview {
  /** The first rows, and the first of the later ones that would be rejected. */
  readonly rows: readonly PreviewRow[];
  readonly rejected: number;
  /** For each column, how many of its values would be rejected, and how many would lose decimals. */
  readonly faults: readonly number[];
  readonly rounded: readonly number[];
  readonly sample: SampleSize;
}

export function sampleWords({ rows, isWhole, isSchema }: SampleSize): string {
  if (isSchema) return 'the schema';
  const count = counted(rows, 'row');
  return isWhole ? `${rows > 1 ? 'all ' : ''}${count}` : `the first ${count}`;
}
