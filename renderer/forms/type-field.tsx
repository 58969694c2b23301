import type { ComponentProps } from 'react';
import { typeFromName } from '../../model/values/type-names.ts';
import { Combobox, type Option } from './combobox.tsx';

const TYPES: readonly Option[] = [
  { value: 'string', detail: 'Text' },
  { value: 'string(50)', detail: 'Text up to a length' },
  { value: 'int', detail: 'Whole number' },
  { value: 'decimal(12,2)', detail: 'Exact: digits, decimals' },
  { value: 'double', detail: 'Floating point' },
  { value: 'boolean', detail: 'True or false' },
  { value: 'date', detail: '2024-01-31' },
  { value: 'time', detail: '08:05:00' },
  { value: 'timestamp', detail: 'Date and time' },
  { value: 'bytes', detail: 'Base64 in text' },
  { value: 'json', detail: 'Any JSON value' },
];

type Props = Omit<ComponentProps<typeof Combobox>, 'options'> & { readonly isOptional?: boolean };

/** It also understands SQL's and Talend's names, such as `varchar(20)`. */
export function TypeField({ isOptional = false, ...combobox }: Props) {
  const read = (typed: string, [first]: readonly Option[]) => {
    if (typed.trim() === '') return isOptional ? '' : undefined;
    return first?.value.startsWith(typed.trim().toLowerCase()) ? first.value : typeFromName(typed);
  };
  return <Combobox {...combobox} options={TYPES} read={read} refusal="That is no type." />;
}
