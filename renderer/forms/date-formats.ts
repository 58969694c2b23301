import type { Option } from './combobox.tsx';

const DATES = [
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
