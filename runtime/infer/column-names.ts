// Usable names for the columns of a source that finds them by name.

import type { InferenceNote } from '../../model/inference.ts';
import { showValue } from '../../model/values/row-error.ts';

export interface NamedField {
  readonly field: number;
  readonly name: string;
  readonly from?: string;
}

/** A reader ignores outer spaces, so this finds the one field of a header that has no name. */
const NO_NAME = ' ';

export function numberedNames(width: number): NamedField[] {
  return Array.from({ length: width }, (_, field) => ({ field, name: `column${field + 1}` }));
}

/** Fields that have the very same name cannot be told apart by a reader, and are left out with a note. */
export function usableNames(header: readonly string[], isEmpty: (field: number) => boolean) {
  const fieldsOf = new Map<string, number[]>();
  header.forEach((text, field) => {
    const key = text.trim() === '' ? '' : text;
    fieldsOf.set(key, [...(fieldsOf.get(key) ?? []), field]);
  });
  const trimmed = header.map((text) => text.trim());
  const taken = new Set(trimmed);
  const freeName = (wanted: string) => {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`;
    taken.add(name);
    return name;
  };

  const named: NamedField[] = [];
  const notes: InferenceNote[] = [];
  for (const [text, fields] of fieldsOf) {
    const [field = 0] = fields;
    const name = text.trim();
    if (name === '' && fields.every(isEmpty)) continue;
    if (fields.length > 1) notes.push(leftOut(name, fields));
    else if (name === '' || name === '__proto__') {
      named.push({ field, name: freeName(`column${field + 1}`), from: name || NO_NAME });
    } else if (trimmed.indexOf(name) === trimmed.lastIndexOf(name)) named.push({ field, name });
    else named.push({ field, name: text === name ? name : freeName(name), from: text === name ? undefined : text });
  }
  return { named, notes };
}

function leftOut(name: string, fields: readonly number[]): InferenceNote {
  const which = `Fields ${fields.map((field) => field + 1).join(', ')}`;
  const fault = name === '' ? 'have no name' : `are all named ${showValue(name)}`;
  const message = `${which} ${fault}, so a reader cannot tell them apart, and they are left out. Give each its own name in the source.`;
  return { kind: 'doubt', message };
}
