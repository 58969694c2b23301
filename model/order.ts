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

/** `price desc, name nulls last` */
export function describeOrder(keys: readonly SortKey[]): string {
  return keys
    .map((key) => `${key.column}${key.order === 'desc' ? ' desc' : ''}${key.nulls === 'last' ? ' nulls last' : ''}`)
    .join(', ');
}
