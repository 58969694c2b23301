// What the checker tells an editor about the expressions being written.

export type Span = readonly [start: number, end: number];

/** A likely way to mend an expression: other text for a part of it, or another setting for its column. */
export type Repair =
  | { readonly kind: 'text'; readonly span: Span; readonly text: string }
  | { readonly kind: 'type'; readonly type: string }
  | { readonly kind: 'nullable' };

export interface CellFault {
  readonly message: string;
  readonly span?: Span;
  readonly repairs?: readonly Repair[];
}

export interface CellCheck {
  /** The text that was checked. */
  readonly source: string;
  /** The column type that suits its value. */
  readonly type?: string;
  readonly nullable?: boolean;
  /** It is computed and its column names no type, which is all that is wrong with it. */
  readonly lacksType?: boolean;
  readonly fault?: CellFault;
}

/** By each expression's formatted path. */
export type CellChecks = Readonly<Record<string, CellCheck>>;

export interface Completion {
  readonly label: string;
  readonly kind: 'row' | 'column' | 'variable' | 'method' | 'property' | 'global';
  /** Its type or its signature. */
  readonly detail: string;
  readonly documentation?: string;
  /** Stands in place of the characters in `span`. */
  readonly text: string;
  readonly span: Span;
  /** What the typed characters are matched against, if not `text`. */
  readonly matches?: string;
}

export interface Explanation {
  readonly span: Span;
  readonly detail: string;
  readonly documentation?: string;
}

export function withReplacement(source: string, [start, end]: Span, text: string): string {
  return source.slice(0, start) + text + source.slice(end);
}
