// Columns from a file's own schema. The fields of a struct become columns of their own, found by their paths.

import type { InferenceNote, SampleSize } from '../../../model/inference.ts';
import type { Column } from '../../../model/values/column.ts';
import { FieldFinder, type FieldTree, type MissingColumns } from '../../binary/find-fields.ts';
import { namer } from '../column-names.ts';
import type { Settings } from '../file-format.ts';

export interface FieldFacts {
  readonly nullable: boolean;
  /** The type that holds it whole. Without one, it cannot be read. */
  readonly type?: string;
  /** It follows the column's name. */
  readonly remark?: string;
}

/** What a file that states its types gives as its sample. */
export const FROM_SCHEMA: SampleSize = { rows: 0, isWhole: true, isSchema: true };

/** Beyond these, a struct stays whole. */
const MOST_LEVELS = 4;
const MOST_COLUMNS = 2000;

export function missingColumnsOf({ missingColumns }: Settings): MissingColumns {
  return { missingColumns: missingColumns === 'null' ? 'null' : 'fail' };
}

export function schemaColumns<Field>(tree: FieldTree<Field>, factsOf: (field: Field) => FieldFacts) {
  const finder = new FieldFinder(tree);
  const nameOf = (field: Field) => tree.namesOf(field)[0] ?? '';
  const pathOf = (fields: readonly Field[]) => fields.map(nameOf).join('.');
  const freeName = namer(tree.top.map(nameOf));
  const columns: Column[] = [];
  const notes: InferenceNote[] = [];
  let room = MOST_COLUMNS - tree.top.length;

  function isReachable(fields: readonly Field[]): boolean {
    const [found, other] = finder.find(pathOf(fields));
    return other === undefined && found?.length === fields.length && found.every((field, at) => field === fields[at]);
  }

  function columnName(fields: readonly Field[]): string {
    const stem = fields.map(nameOf).join('_');
    const isUsable = stem.trim() !== '' && stem !== '__proto__';
    if (fields.length === 1 && isUsable) return stem;
    return freeName(isUsable ? stem : `column${columns.length + 1}`);
  }

  function add(above: readonly Field[], field: Field, isOuterNullable: boolean): void {
    const fields = [...above, field];
    const { type, remark, ...facts } = factsOf(field);
    const nullable = isOuterNullable || facts.nullable;
    const inner = tree.fieldsOf(field) ?? [];
    const holdsItself = above.some((outer) => tree.fieldsOf(outer) === inner) || inner === tree.top;
    const mayOpen = inner.length > 0 && inner.length <= room && fields.length < MOST_LEVELS && !holdsItself;
    if (mayOpen && inner.every((child) => isReachable([...fields, child]))) {
      room -= inner.length;
      for (const child of inner) add(fields, child, nullable);
    } else if (type === undefined) {
      notes.push({ kind: 'doubt', message: `\`${pathOf(fields)}\` ${remark ?? ''}, so it is left out.` });
    } else {
      const [name, from] = [columnName(fields), pathOf(fields)];
      columns.push({ name, type, ...(nullable && { nullable }), ...(from !== name && { from }) });
      if (remark) notes.push({ kind: 'remark', column: name, message: `\`${name}\` ${remark}.` });
    }
  }

  for (const field of tree.top) {
    if (nameOf(field) !== '' && isReachable([field])) add([], field, false);
    else {
      const which =
        nameOf(field) === '' ? 'A column has no name' : `\`${nameOf(field)}\` shares its name with another column`;
      notes.push({ kind: 'doubt', message: `${which}, so it is left out. Give it a name of its own in the source.` });
    }
  }
  return { columns, notes };
}
