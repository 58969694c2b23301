// A called job reads the text of each variable that it inherits as a type of its own.

import { isNumberKind, typeOf, type Column, type ColumnType } from '../../model/values/column.ts';
import type { Surroundings } from '../component.ts';

/** `inherited` are the called job's variables that get no value from the node itself. */
export function checkInherited(job: string, inherited: readonly Column[], surroundings: Surroundings): void {
  for (const theirs of inherited) {
    const ours = surroundings.job.variables.find(({ name }) => name === theirs.name);
    const kept = ours && valuesKept(typeOf(ours), typeOf(theirs));
    if (ours === undefined || kept === 'all') continue;
    const clash = `passes on \`${ours.name}\`, which is ${ours.type} here but ${theirs.type} in \`${job}\``;
    const advice = 'Give both one type, or give it a value in `values`.';
    if (kept === 'none') surroundings.fault([], `${clash}. ${advice}`);
    else surroundings.fault([], `${clash}, so a value may be refused or rounded there. ${advice}`, 'inherited-type');
  }
}

/** A length or a precision is a limit that the called job has set on purpose, and is not held against the caller. */
function valuesKept(from: ColumnType, to: ColumnType): 'all' | 'some' | 'none' {
  if (from.kind === 'decimal' && to.kind === 'decimal') return from.scale <= to.scale ? 'all' : 'some';
  if (from.kind === to.kind || to.kind === 'string' || (from.kind === 'date' && to.kind === 'timestamp')) return 'all';
  if (isNumberKind(from.kind) && isNumberKind(to.kind))
    return from.kind === 'int' || to.kind === 'double' ? 'all' : 'some';
  return from.kind === 'string' || from.kind === 'json' || to.kind === 'json' ? 'some' : 'none';
}
