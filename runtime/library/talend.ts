/** Talend's routines, with their ways with null and their quirks, and how its components read and write values. */

export * from './talend/strings.ts';
export * from './talend/dates.ts';
export * from './talend/fields.ts';
export * from './talend/formats.ts';
export * from './talend/samples.ts';
export * from './talend/records.ts';
