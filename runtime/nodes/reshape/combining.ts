// What both ways of combining share.

import type { Column, Value } from '../../../model/values/column.ts';
import { jsonSpeller } from '../../json/json-writer.ts';
import { UnwritableValue } from '../../records/record-writer.ts';
import type { Subjob } from '../../run/subjob.ts';
import { refuseRow, type Reshaping } from './reshaping.ts';

/** It throws an UnwritableValue. */
export type Writer = (value: Value) => string;

export function jsonValueWriter(column: Column): Writer {
  const spell = jsonSpeller(column);
  return (value) => (value === null ? 'null' : spell(value));
}

export function refuseUnwritable<In extends object, Out>(
  subjob: Subjob,
  settings: Reshaping<In, Out>,
  row: In,
  thrown: unknown,
): void {
  if (!(thrown instanceof UnwritableValue)) throw thrown;
  refuseRow(subjob, settings, row, `column ${thrown.column}`, thrown);
}
