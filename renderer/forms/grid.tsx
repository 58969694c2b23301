import { formatPath } from '../../model/diagnostic.ts';
import { upperFirst } from '../../model/edits/names.ts';
import { itemsOf, valueAt } from '../../model/edits/setting-values.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { Control } from './control.tsx';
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
  const tracks = cells.map(({ schema, isRequired }) => trackOf(schema, isRequired));
  return (
    <div className="grid" style={{ gridTemplateColumns: `${tracks.join(' ')} 22px` }}>
      {!isScalar(item) && (
        <div className="grid-row grid-head" aria-hidden>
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
          <div key={at} className="grid-row" role="group" aria-label={title} data-path={formatPath(path)}>
            {cells.map(({ steps, ...cell }) => (
              <Control key={cell.label} {...cell} path={[...path, ...steps]} value={valueAt(value, steps)} />
            ))}
            <ItemMenu list={list} index={at} title={title} />
            <FieldProblems problems={problemsAt(form, path)} />
          </div>
        );
      })}
    </div>
  );
}

function trackOf({ type, mark, enum: choices }: SettingSchema, isRequired: boolean): string {
  if (type === 'boolean') return 'auto';
  if (mark?.role === 'expression') return 'minmax(0, 7fr)';
  if (mark?.role === 'type') return isRequired ? 'minmax(0, 4.5fr)' : 'minmax(0, 3fr)';
  return isRequired || choices || mark ? 'minmax(0, 4fr)' : 'minmax(0, 2.5fr)';
}
