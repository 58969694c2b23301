// The first rows of links, from a run on a sample that writes nothing.

import type { RunFailure } from './run-event.ts';
import type { TracedRow } from './trace.ts';
import type { Column } from './values/column.ts';

/** A link, or an output port, which need not have a link. */
export type PreviewTarget = { readonly link: string } | { readonly node: string; readonly port: string };

/** A node saw only a part of its input, or does not do its work in a preview, so a real run may give other rows. */
export interface Caveat {
  readonly node: string;
  /** The reader that was cut, if that is why. */
  readonly reader?: string;
  /** A whole sentence, with names in backticks. */
  readonly message: string;
}

export interface PreviewedRows {
  readonly columns: readonly Column[];
  readonly rows: readonly TracedRow[];
  /** A real run may give further rows, or with caveats, other rows. */
  readonly isSample: boolean;
  readonly caveats: readonly Caveat[];
}

export interface JobPreview {
  /** One for each target, in their order. */
  readonly targets: readonly PreviewedRows[];
  readonly isSample: boolean;
  /** The readers that stopped before their end, and how many records each had read. */
  readonly cut: readonly { readonly reader: string; readonly rows: number }[];
  /** With it, the rows are those that came before it. */
  readonly failure?: RunFailure;
  readonly elapsedMs: number;
}
