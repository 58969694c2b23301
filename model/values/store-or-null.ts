// As `store.ts`, for nullable columns: null and undefined are stored as null.

import * as store from './store.ts';

function orNull<Given, Limits extends unknown[], Stored>(gate: (value: Given, ...limits: Limits) => Stored) {
  return (value: Given | null | undefined, ...limits: Limits): Stored | null =>
    value === null || value === undefined ? null : gate(value, ...limits);
}

export const int = orNull(store.int);
export const decimal = orNull(store.decimal);
export const double = orNull(store.double);
export const string = orNull(store.string);
export const boolean = orNull(store.boolean);
export const date = orNull(store.date);
export const time = orNull(store.time);
export const timestamp = orNull(store.timestamp);
export const bytes = orNull(store.bytes);
export const json = orNull(store.json);
