// Usable names for the columns of a source that finds them by name.

import type { InferenceNote } from '../../model/inference.ts';
import { showValue } from '../../model/values/row-error.ts';

export interface NamedField {
  readonly field: number;
  readonly name: string;
  readonly from?: string;
}

/** A reader ignores outer spaces, so this finds the fields of a header that have no name. */
const NO_NAME = ' ';

export function numberedNames(width: number): NamedField[] {
  return Array.from({ length: width }, (_, field) => ({ field, name: `column${field + 1}` }));
}

/** Gives out each name once, and none that is reserved: `phone`, `phone_2` and so on. */
export function namer(reserved: readonly string[]): (wanted: string) => string {
  const taken = new Set(reserved);
  const nextCounts = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    let count = nextCounts.get(wanted) ?? 2;
    while (taken.has(name)) name = `${wanted}_${count++}`;
    nextCounts.set(wanted, count);
    taken.add(name);
    return name;
  };
}

interface Source {
  /** Whether its reader tells fields of the very same name apart by their order. If not, they are left out. */
  readonly goesByOrder: boolean;
  readonly isEmpty: (field: number) => boolean;
}

export function usableNames(header: readonly string[], { goesByOrder, isEmpty }: Source) {
  const fieldsOf = new Map<string, number[]>();
  header.forEach((text, field) => {
    const key = text.trim() === '' ? '' : text;
    if (fieldsOf.get(key)?.push(field) === undefined) fieldsOf.set(key, [field]);
  });
  const trimmed = header.map((text) => text.trim());
  const counts = new Map<string, number>();
  for (const name of trimmed) counts.set(name, (counts.get(name) ?? 0) + 1);

  const freeName = namer(trimmed);
  const named: NamedField[] = [];
  const notes: InferenceNote[] = [];
  for (const [text, fields] of fieldsOf) {
    const name = text.trim();
    if (name === '' && fields.every(isEmpty)) continue;
    if (fields.length > 1 && !goesByOrder) {
      notes.push(leftOut(name, fields));
      continue;
    }
    const differsBySpaces = (counts.get(name) ?? 0) > fields.length;
    const from = differsBySpaces ? text : name || NO_NAME;
    const alike = fields.map((field, at): NamedField => {
      if (name === '' || name === '__proto__') return { field, name: freeName(`column${field + 1}`), from };
      return at === 0 && from === name ? { field, name } : { field, name: freeName(name), from };
    });
    for (const one of alike) named.push(one);
    if (alike.length > 1) notes.push(takenInOrder(name, alike));
  }
  return { named: named.sort((a, b) => a.field - b.field), notes };
}

function takenInOrder(name: string, alike: readonly NamedField[]): InferenceNote {
  const fields = alike.map(({ field }) => field);
  const columns = alike.map((one) => `\`${one.name}\``).join(', ');
  return { kind: 'remark', message: `${sameness(name, fields)}, and are read in that order as ${columns}.` };
}

function leftOut(name: string, fields: readonly number[]): InferenceNote {
  const message = `${sameness(name, fields)}, so a reader cannot tell them apart, and they are left out. Give each its own name in the source.`;
  return { kind: 'doubt', message };
}

function sameness(name: string, fields: readonly number[]): string {
  const which = `Fields ${fields.map((field) => field + 1).join(', ')}`;
  return name === '' ? `${which} have no name` : `${which} share the name ${showValue(name)}`;
}
