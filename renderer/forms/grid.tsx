import { formatPath } from '../../model/diagnostic.ts';
import { upperFirst } from '../../model/edits/names.ts';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { Control } from './control.tsx';
import { DerivedFlag } from './derived-flag.tsx';
import { FieldProblems } from './field-problems.tsx';
import { problemsAt, useForm, type FieldProps } from './form.ts';
import { ItemMenu } from './item-menu.tsx';
import { isScalar, propertiesOf } from './schema-reading.ts';

/** A list of plain values or of flat objects, one to a row. */
export function Grid({ list, noun }: { list: FieldProps; noun: string }) {
  const form = useForm();
  const items = itemsOf(list.value);
  const item = list.schema.items ?? {};
  if (items.length === 0) return null;
  const cells = isScalar(item)
    ? [{ steps: [], schema: item, label: upperFirst(noun), isRequired: true }]
    : propertiesOf(item).map(({ key, ...property }) => ({ steps: [key], ...property }));
  const isComputed = cells.some(({ schema }) => schema.mark?.role === 'expression');
  const tracks = cells.map(({ schema, steps }) =>
    trackOf(
      schema,
      items.map((value) => textAt(value, steps) ?? ''),
    ),
  );
  return (
    <div className="grid" style={{ gridTemplateColumns: `${tracks.join(' ')} 22px` }}>
      {!isScalar(item) && (
        <div className="grid-row grid-head" aria-hidden>
          {cells.map(({ label, schema }) => (
            <span key={label} className="clip" title={schema.description ?? label}>
              {label === 'Nullable' ? 'Null' : label}
            </span>
          ))}
        </div>
      )}
      {items.map((value, at) => {
        const path = [...list.path, at];
        const title = `${upperFirst(noun)} ${at + 1}`;
        return (
          <div key={at} className="grid-row" role="group" aria-label={title} data-path={formatPath(path)}>
            {cells.map(({ steps, ...cell }) => {
              const Cell =
                isComputed && cell.schema.type === 'boolean' && cell.schema.default === undefined
                  ? DerivedFlag
                  : Control;
              return <Cell key={cell.label} {...cell} path={[...path, ...steps]} value={valueAt(value, steps)} />;
            })}
            <ItemMenu list={list} index={at} title={title} />
            <FieldProblems problems={problemsAt(form, path)} />
          </div>
        );
      })}
    </div>
  );
}

/** Columns share the width by their longest text, in coarse steps so that they seldom move under the caret. */
function trackOf({ type, mark }: SettingSchema, texts: readonly string[]): string {
  if (type === 'boolean') return '32px';
  const [least, most] = mark?.role === 'expression' ? [16, 32] : [4, 16];
  const longest = Math.min(most, Math.max(least, ...texts.map(({ length }) => length)));
  return `minmax(48px, ${Math.ceil(longest / 4) * 4 + 2}fr)`;
}
