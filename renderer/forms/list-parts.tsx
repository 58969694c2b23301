// What the forms of lists have in common.

import type { ReactNode } from 'react';
import { itemsOf } from '../../model/edits/setting-values.ts';
import { FieldProblems } from './field-problems.tsx';
import { labelledProblems, useForm, type FieldProps } from './form.ts';
import { Hint } from './hint.tsx';

/** Its `children` are the list's tools. The description makes way once there are items. */
export function ListHeading({ list: { label, schema, value }, children }: { list: FieldProps; children?: ReactNode }) {
  const { length } = itemsOf(value);
  return (
    <>
      <div className="heading">
        <h3 className="grow" title={schema.description}>
          {label} {length > 0 && <span className="count">{length}</span>}
        </h3>
        {children}
      </div>
      {length === 0 && <Hint text={schema.description} />}
    </>
  );
}

/** Those of the list as a whole. Its items show their own. */
export function ListProblems({ list: { path, label, value } }: { list: FieldProps }) {
  return <FieldProblems problems={labelledProblems(useForm(), path, label, [...itemsOf(value).keys()])} />;
}

/** Gives an empty list something that can have the focus, for a paste. */
export function PasteTarget({ label, placeholder }: { label: string; placeholder: string }) {
  return (
    <input
      className="input paste-target"
      aria-label={label}
      placeholder={placeholder}
      value=""
      onChange={() => undefined}
    />
  );
}
