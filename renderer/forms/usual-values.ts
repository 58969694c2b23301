// The values that a field offers. Any other can be typed.

import type { Option } from './combobox.tsx';

export const DATES = [
  { value: 'dd.MM.yyyy', detail: '31.01.2024' },
  { value: 'dd/MM/yyyy', detail: '31/01/2024' },
  { value: 'MM/dd/yyyy', detail: '01/31/2024' },
  { value: 'dd-MMM-yy', detail: '31-Jan-24' },
  { value: 'yyyyMMdd', detail: '20240131' },
];

/** Usual patterns, by the type that they read. */
export const DATE_FORMATS: Partial<Record<string, readonly Option[]>> = {
  date: DATES,
  timestamp: DATES.map(({ value, detail }) => ({ value: `${value} HH:mm:ss`, detail: `${detail} 20:05:00` })),
  time: [
    { value: 'HH:mm', detail: '20:05' },
    { value: 'h:mm a', detail: '8:05 PM' },
    { value: 'HHmmss', detail: '200500' },
  ],
};

/** A tab can be neither typed into a field nor seen in one. */
export const WRITTEN_TAB = '\\t';

export const DELIMITERS: readonly Option[] = [
  { value: ',', detail: 'Comma' },
  { value: ';', detail: 'Semicolon' },
  { value: WRITTEN_TAB, detail: 'Tab' },
  { value: '|', detail: 'Bar' },
];

export const ENCODINGS: readonly Option[] = [
  { value: 'utf-8' },
  { value: 'windows-1252', detail: 'Western' },
  { value: 'windows-1250', detail: 'Central European' },
  { value: 'windows-1251', detail: 'Cyrillic' },
  { value: 'utf-16' },
  { value: 'shift_jis', detail: 'Japanese' },
  { value: 'gb18030', detail: 'Chinese' },
];
