/** One key of an order. `nulls` does not flip with `order`. */
export interface SortKey {
  readonly column: string;
  /** Ascending, unless it says otherwise. */
  readonly order?: 'asc' | 'desc';
  /** First, unless it says otherwise. */
  readonly nulls?: 'first' | 'last';
}

export function ascending(columns: readonly string[]): SortKey[] {
  return columns.map((column) => ({ column }));
}

export function sameSortKey(a: SortKey, b: SortKey): boolean {
  return (
    a.column === b.column && (a.order ?? 'asc') === (b.order ?? 'asc') && (a.nulls ?? 'first') === (b.nulls ?? 'first')
  );
}

/** `price desc, name nulls last` */
export function describeOrder(keys: readonly SortKey[]): string {
  return keys
    .map((key) => `${key.column}${key.order === 'desc' ? ' desc' : ''}${key.nulls === 'last' ? ' nulls last' : ''}`)
    .join(', ');
}
