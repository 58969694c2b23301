/** Talend's routines, with their ways with null and their quirks, and how its components read and write values. */

export * from './talend/strings.ts';
export * from './talend/dates.ts';
export * from './talend/fields.ts';
export * from './talend/json.ts';
export * from './talend/cells.ts';
export * from './talend/addresses.ts';
export * from './talend/samples.ts';
export * from './talend/records.ts';
