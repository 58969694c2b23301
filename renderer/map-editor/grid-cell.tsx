import type { ComponentProps } from 'react';
import type { Field } from './sheet.ts';

interface Props extends ComponentProps<'div'> {
  readonly field: Field;
  /** The field that the pane's cursor is on, if it is in this row. */
  readonly cursor: Field | undefined;
}

export function GridCell({ field, cursor, ...cell }: Props) {
  return <div role="gridcell" tabIndex={field === cursor ? 0 : -1} data-field={field} {...cell} />;
}
