import type { SettingPath } from '../../model/diagnostic.ts';
import { upperFirst } from '../../model/edits/names.ts';
import { blankValue, itemsOf, valueAt } from '../../model/edits/setting-values.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { Control } from './control.tsx';
import { FieldProblems } from './field-problems.tsx';
import { isShownInList, labelledProblems, problemsAt, useForm, type FieldProps } from './form.ts';
import { KeyPair } from './key-pair.tsx';
import { Row, RowList } from './row-list.tsx';
import { isScalar, isSortKey, pairOf, propertiesOf } from './schema-reading.ts';
import { SortKey } from './sort-key.tsx';

/** A list of plain values, keys or flat objects, one to a row. */
export function Grid({ list, noun }: { list: FieldProps; noun: string }) {
  const form = useForm();
  const items = itemsOf(list.value);
  const item = list.schema.items ?? {};
  if (items.length === 0) return null;
  const pair = pairOf(item);
  const cells = isScalar(item)
    ? [{ steps: [], schema: item, label: upperFirst(noun), isRequired: true }]
    : propertiesOf(pair ?? item)
        .filter(({ key }) => isShownInList(form, list, key))
        .map(({ key, ...property }) => ({ steps: [key], ...property }));
  const tracks = isSortKey(item) ? 'minmax(0, 1fr) auto auto' : cells.map(({ schema }) => trackOf(schema)).join(' ');

  const cellsOf = (field: FieldProps) => {
    if (pair) return <KeyPair {...field} schema={pair} />;
    if (isSortKey(item)) return <SortKey {...field} />;
    return cells.map(({ steps, ...cell }) => (
      <Control key={cell.label} {...cell} path={[...field.path, ...steps]} value={valueAt(field.value, steps)} />
    ));
  };

  const problemsOf = (row: SettingPath) => [
    ...cells.flatMap(({ steps, label }) => labelledProblems(form, [...row, ...steps], label)),
    ...(isScalar(item)
      ? []
      : problemsAt(
          form,
          row,
          cells.flatMap(({ steps }) => steps),
        )),
  ];

  return (
    <RowList
      className="grid"
      style={{ gridTemplateColumns: `16px ${tracks} 22px` }}
      node={form.node}
      path={list.path}
      count={items.length}
      isRequired={list.isRequired}
      blank={blankValue(item)}
    >
      {!isScalar(item) && !isSortKey(item) && (
        <div className="grid-row grid-head" aria-hidden>
          <span />
          {cells.map(({ label, schema }) => (
            <span key={label} className="clip" title={schema.description ?? label}>
              {label}
            </span>
          ))}
        </div>
      )}
      {items.map((value, at) => {
        const path = [...list.path, at];
        const title = `${upperFirst(noun)} ${at + 1}`;
        return (
          <Row key={at} path={path} title={title} below={<FieldProblems problems={problemsOf(path)} />}>
            {cellsOf({ schema: item, path, value, label: title, isRequired: true })}
          </Row>
        );
      })}
    </RowList>
  );
}

function trackOf({ type, mark, enum: choices }: SettingSchema): string {
  if (type === 'boolean') return '36px';
  if (choices) return `${Math.max(...choices.map(({ length }) => length)) * 6 + 10}px`;
  const share = mark?.role === 'expression' ? 8 : mark?.role === 'type' || type === 'integer' ? 2.5 : 4;
  return `minmax(0, ${share}fr)`;
}
