// What is checked of every node of a project's own component, so that its author need not.

import type { Surroundings } from '../../components-lib/component.ts';
import { firstRepeat, namesOf } from '../../model/column-types.ts';
import type { MarkedSetting } from '../../model/marked-settings.ts';
import { listNames, suggest } from '../../model/suggest.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { kindsWantedBy, typeKindsOf } from './millrace-module.ts';

/** The job's own check has seen the names that are written in the node, but not those that are defaults. */
export function hasWantedColumn(
  { mark, text, path }: MarkedSetting,
  input: readonly Column[],
  surroundings: Surroundings,
): boolean {
  if (mark.role !== 'column') return true;
  const column = input.find(({ name }) => name === text);
  if (column === undefined) {
    const message = `names \`${text}\`, which the input does not have.${suggest(text, namesOf(input))}`;
    surroundings.fault(path, message, 'unknown-column');
    return false;
  }
  const kinds = kindsWantedBy(mark).flatMap(typeKindsOf);
  if (kinds.length === 0 || kinds.includes(typeOf(column).kind)) return true;
  surroundings.fault(path, `names \`${text}\`, which is ${column.type}, but it must be ${listNames(kinds, 'or')}.`);
  return false;
}

export function plainNumbersOf(marks: readonly MarkedSetting[]): string[] {
  return marks.flatMap(({ mark, text }) => (kindsWantedBy(mark).includes('number') ? [text] : []));
}

export function checkOutput(
  port: string,
  columns: readonly Column[],
  marks: readonly MarkedSetting[],
  surroundings: Surroundings,
): void {
  if (columns.length === 0) surroundings.fault([], `has no columns on its output \`${port}\`.`);
  const repeated = columns[firstRepeat(namesOf(columns))]?.name;
  if (repeated === undefined) return;
  const setting = marks.findLast(({ mark, text }) => mark.role === 'name' && text === repeated);
  const twice = `gives the output \`${port}\` a second column \`${repeated}\`.`;
  if (setting) surroundings.fault(setting.path, `${twice} Choose another name.`);
  else surroundings.fault([], `${twice} Rename the input's in a map.`);
}
