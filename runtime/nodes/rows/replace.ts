import { typeOf, type Column } from '../../../model/values/column.ts';
import { replacement, type ReplaceRule } from '../../../model/values/replacement.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { writtenValue } from '../../../model/values/written-value.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import { changedRows, type Change, type RowChange } from './changed-rows.ts';
import { fromSettings } from './late-settings.ts';

export function replaceInRows<In extends object, Out>(
  subjob: Subjob,
  settings: RowChange<In, Out> & { readonly rules: readonly (ReplaceRule & { readonly column: string })[] },
): RowHandler<In> {
  const { node, output, rules } = settings;
  const textOf = (variable: string) => subjob.variables.fill(`\${${variable}}`);
  const sources = output.map((column: Column) => {
    const steps = rules.flatMap((rule, at) =>
      rule.column === column.name ? [fromSettings(node, `rules[${at}]`, () => replacement(rule, textOf))] : [],
    );
    return { name: column.name, change: steps.length > 0 ? changeOf(column, steps) : undefined };
  });
  return changedRows(subjob, settings, sources);
}

/** Only what the last rule leaves must fit the column. */
function changeOf(column: Column, steps: readonly ((text: string) => string | null)[]): Change {
  const type = typeOf(column);
  return (value) => {
    if (value === null) return null;
    const original = formatValue(value, type);
    let text: string | null = original;
    for (const step of steps) if (text !== null) text = step(text);
    if (text === original) return value;
    if (text !== null && (text !== '' || type.kind === 'string')) return writtenValue(text, type);
    if (column.nullable) return null;
    throw new RowError('nothing is left of the value, and the column is not nullable');
  };
}
