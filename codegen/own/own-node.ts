// Asks a component's definition about one node: its keys, and the columns of its outputs.

import { z } from 'zod';
import { derived, namesOf } from '../../model/column-types.ts';
import type { SettingPath } from '../../model/diagnostic.ts';
import { findFaults } from '../../model/schema-faults.ts';
import { columnName, columnType } from '../../model/setting-schemas.ts';
import { suggest } from '../../model/suggest.ts';
import type { Column } from '../../model/values/column.ts';
import type { ComponentFile } from './component-file.ts';
import { definitionFault, type Listed, type OutputDefinition } from './definition.ts';
import type { EvaluatedFile } from './evaluate.ts';

export interface OutputColumns {
  readonly columns: readonly Column[];
  /** The input's columns that it has, with the same type and meaning. */
  readonly kept: readonly string[];
}

const column = z.object({ name: columnName, type: columnType, nullable: z.boolean().optional() });
const change = z.union([columnName, column.partial({ type: true })]);
/** A column stands for its name, so that the input's can be filtered and returned. */
const named = z.union([columnName, z.object({ name: columnName }).transform(({ name }) => name)]);

/** Every method throws a ComponentFault if the definition's answer is of no use. */
export class OwnNode {
  constructor(
    private readonly source: ComponentFile & EvaluatedFile,
    private readonly settings: object,
    private readonly input: readonly Column[],
  ) {}

  /** The function gets copies, since the check goes on with the originals. */
  ask(question: (...given: unknown[]) => unknown): unknown {
    return this.source.guarded(() => question(structuredClone(this.settings), structuredClone(this.input)));
  }

  inputColumns(listed: Listed, path: SettingPath): string[] {
    return [...new Set(this.list(listed, named, path).map((name) => this.inputColumn(name, path).name))];
  }

  newColumns(listed: Listed, path: SettingPath): Column[] {
    return this.list(listed, column, path).map(({ name, type, nullable }) => derived(name, type, nullable));
  }

  /** Its names may repeat, which can be the fault of a setting. */
  output(port: string, { keeps, changes = [], adds = [] }: OutputDefinition): OutputColumns {
    const pathOf = (key: string) => ['outputs', port, key];
    const names = keeps ? this.inputColumns(keeps, pathOf('keeps')) : namesOf(this.input);
    const changed = this.list(changes, change, pathOf('changes')).map((one) => {
      const wanted = typeof one === 'string' ? { name: one } : one;
      const before = this.inputColumn(wanted.name, pathOf('changes'));
      if (!names.includes(before.name))
        throw this.fault(pathOf('changes'), `names \`${before.name}\`, which \`keeps\` lacks.`);
      return derived(before.name, wanted.type ?? before.type, wanted.nullable ?? before.nullable);
    });
    const columns = [
      ...names.map((name) => changed.find((one) => one.name === name) ?? this.inputColumn(name, [])),
      ...this.newColumns(adds, pathOf('adds')),
    ];
    const isSame = columns.length === this.input.length && columns.every((one, at) => one === this.input[at]);
    return { columns: isSame ? this.input : columns, kept: names.filter((name) => !namesOf(changed).includes(name)) };
  }

  private inputColumn(name: string, path: SettingPath): Column {
    const found = this.input.find((one) => one.name === name);
    if (found) return found;
    throw this.fault(path, `names \`${name}\`, which the input does not have.${suggest(name, namesOf(this.input))}`);
  }

  private list<Item>(listed: Listed, item: z.ZodType<Item>, path: SettingPath): Item[] {
    const [list, schema] = [typeof listed === 'function' ? this.ask(listed) : listed, z.array(item)];
    const [fault] = findFaults(schema, list);
    if (fault) throw this.fault([...path, ...fault.path], fault.message);
    return schema.parse(list);
  }

  private fault(path: SettingPath, message: string) {
    return definitionFault(this.source, path, message);
  }
}
