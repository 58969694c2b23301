// Edits of named entries that keep the others in their order, which is the file's and decides what runs first.

type Entries<Value> = Readonly<Record<string, Value>>;

export function renameEntry<Value>(entries: Entries<Value>, from: string, to: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(entries).map(([name, value]) => [name === from ? to : name, value]));
}

export function withoutEntries<Value>(entries: Entries<Value>, names: readonly string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(entries).filter(([name]) => !names.includes(name)));
}

export function mapEntries<From, To>(
  entries: Entries<From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(entries).map(([name, value]) => [name, change(value, name)]));
}
