// A form for any setting, made from its schema. These components call each other, and so share a file.

import { Plus, X } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { formatPath } from '../../model/diagnostic.ts';
import { upperFirst } from '../../model/edits/names.ts';
import { blankValue, itemsOf, valueAt } from '../../model/edits/setting-values.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { DatabaseField } from '../sources/database-field.tsx';
import { ReaderColumns } from '../sources/reader-columns.tsx';
import { AddButton, AddColumnsButton } from './add-button.tsx';
import { CellGrid } from './cell-grid.tsx';
import { Control } from './control.tsx';
import { FieldProblems } from './field-problems.tsx';
import { FoldedSettings, sectionsOf } from './folded-settings.tsx';
import { changeSetting } from './form-edits.ts';
import { isShown, labelledProblems, problemsAt, useForm, type FieldProps } from './form.ts';
import { Grid } from './grid.tsx';
import { Hint } from './hint.tsx';
import { ItemMenu } from './item-menu.tsx';
import { ListProblems } from './list-parts.tsx';
import {
  formIndexOf,
  formTitleOf,
  isFieldList,
  isScalar,
  isShort,
  itemNounOf,
  layoutOf,
  propertiesOf,
  type Property,
} from './schema-reading.ts';
import { SelectionGrid } from './selection-grid.tsx';
import { VariableDeclaration } from './variable-field.tsx';

export function Setting(field: FieldProps) {
  switch (layoutOf(field.schema)) {
    case 'scalar':
      return <Scalar {...field} />;
    case 'union':
      return <Union {...field} />;
    case 'members':
      return field.isRequired || field.value !== undefined ? <Members {...field} /> : <Absent {...field} />;
    case 'columns':
      return <ReaderColumns {...field} />;
    case 'selection':
      return <SelectionGrid {...field} />;
    case 'cells':
      return <CellGrid {...field} />;
    case 'grid':
    case 'cards':
      return <List {...field} />;
  }
}

function Scalar(field: FieldProps) {
  const form = useForm();
  const id = useId();
  const { schema, path, label } = field;
  const control = <Control {...field} id={id} />;
  const title = (
    <label htmlFor={id} title={schema.description}>
      {label}
    </label>
  );
  const problems = labelledProblems(form, path, label);
  // In a card, hints would repeat with every item. There they are the label's tooltip.
  const isInCard = path.some((step) => typeof step === 'number');
  const hint = isInCard ? undefined : schema.description;
  return (
    <div className={isInCard && isShort(schema) ? 'field short' : 'field'} data-kind={schema.mark?.role ?? schema.type}>
      {schema.type === 'boolean' && !schema.editor ? (
        <div className="check">
          {control}
          {title}
        </div>
      ) : (
        <>
          {title}
          {control}
        </>
      )}
      {schema.mark?.role === 'variable' && <VariableDeclaration name={field.value} />}
      <FieldProblems problems={problems} />
      <Hint text={hint} />
    </div>
  );
}

/** An optional group of settings that the node does not have. */
function Absent({ schema, path, label }: FieldProps) {
  const form = useForm();
  return (
    <section className="list" role="group" aria-label={label} data-path={formatPath(path)}>
      <h3 className="heading">{label}</h3>
      <Hint text={schema.description} />
      <FieldProblems problems={labelledProblems(form, path, label)} />
      <div className="list-actions">
        <button className="text-button" onClick={() => changeSetting(form.node, path, blankValue(schema))}>
          <Plus /> Add {label.toLowerCase()}
        </button>
      </div>
    </section>
  );
}

function Members({ schema, path, value, label, isRequired }: FieldProps) {
  const form = useForm();
  const properties = propertiesOf(schema);
  // In a card, the short fields share its first line.
  if (path.length > 0) properties.sort((a, b) => Number(isShort(b.schema)) - Number(isShort(a.schema)));
  const url = schema.properties?.connection && properties.find(({ key }) => key === 'url');
  const drawn = properties.filter((property) => property !== url && isShown(form, [...path, property.key]));
  const member = ({ key, ...property }: Property): ReactNode =>
    url && key === 'connection' ? (
      <DatabaseField key={key} urlField={member({ ...url, isRequired: true })} />
    ) : (
      <Setting key={key} {...property} path={[...path, key]} value={valueAt(value, [key])} />
    );
  return (
    <div className="members" data-path={formatPath(path)}>
      {typeof path.at(-1) === 'string' && (
        <div className="heading">
          <h3 className="grow">{label}</h3>
          {!isRequired && (
            <IconButton
              icon={X}
              label={`Remove ${label.toLowerCase()}`}
              onClick={() => changeSetting(form.node, path, undefined)}
            />
          )}
        </div>
      )}
      <FieldProblems
        problems={problemsAt(
          form,
          path,
          properties.map(({ key }) => key),
        )}
      />
      {path.length > 0
        ? drawn.map(member)
        : sectionsOf(drawn).map((section, at) => (
            <FoldedSettings key={`${form.node} ${at}`} properties={section} draw={member} />
          ))}
    </div>
  );
}

function Union(field: FieldProps) {
  const { node } = useForm();
  const forms = field.schema.anyOf ?? [];
  const chosen = formIndexOf(forms, field.value);
  const schema = forms[chosen] ?? {};
  return (
    <div className="members">
      <select
        className="input"
        aria-label={`Form of ${field.label}`}
        value={chosen}
        onChange={({ target }) => changeSetting(node, field.path, blankValue(forms[Number(target.value)] ?? {}))}
      >
        {forms.map((one, at) => (
          <option key={at} value={at}>
            {formTitleOf(one)}
          </option>
        ))}
      </select>
      <Setting {...field} schema={schema} label={isScalar(schema) ? 'Name' : field.label} />
    </div>
  );
}

function List(list: FieldProps) {
  const { schema, path, label } = list;
  const items = itemsOf(list.value);
  const item = schema.items ?? {};
  const noun = itemNounOf(label, item);
  return (
    <section className="list" role="group" aria-label={label} data-path={formatPath(path)}>
      <h3 className="heading" title={schema.description}>
        {label}
      </h3>
      <Hint text={path.length === 1 ? schema.description : undefined} />
      {layoutOf(schema) === 'grid' ? (
        <Grid list={list} noun={noun} />
      ) : (
        items.map((value, at) => {
          const title = `${upperFirst(noun)} ${at + 1}`;
          return (
            <div key={at} className="card" role="group" aria-label={title}>
              <header>
                <h4>{title}</h4>
                <ItemMenu list={list} index={at} title={title} />
              </header>
              <Setting schema={item} path={[...path, at]} value={value} label={title} isRequired />
            </div>
          );
        })
      )}
      <ListProblems list={list} />
      <div className="list-actions">
        <AddButton list={list} noun={noun} />
        {isFieldList(schema) && <AddColumnsButton list={list} />}
      </div>
    </section>
  );
}
