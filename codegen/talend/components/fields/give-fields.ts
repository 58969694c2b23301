// The map that reads fields as values, and where its bad rows go.

import { call, member } from '../../../../components-lib/code.ts';
import { freeName } from '../../names.ts';
import type { Pipe, Step } from '../../step.ts';
import { BAD_OUTPUT, warnOf } from '../bad-rows.ts';
import { mapColumn, type MapColumn } from '../reshape.ts';
import type { Field } from './fields.ts';
import { firstFault, rejectPlan, type MapVariable, type RecordFaults } from './reject-flow.ts';

export interface Parsing extends RecordFaults {
  readonly fields: readonly Field[];
  readonly vars?: readonly MapVariable[];
  /** Changes a column of the rejects. */
  readonly rejected?: (column: MapColumn) => MapColumn;
}

export interface Records {
  readonly pipe: Pipe;
  /** The names of its columns. */
  readonly names: readonly string[];
  readonly role?: string;
}

export function hasRejects(step: Step): boolean {
  return step.outputs('REJECT').length > 0;
}

/** `plan` gets the name of the link that the map reads. */
export function giveFields(step: Step, records: Records, plan: (link: string) => Parsing): void {
  if (hasRejects(step) && !step.settings.flag('DIE_ON_ERROR')) giveWithRejects(step, records, plan);
  else giveSoundRows(step, records, plan(records.pipe.link));
}

function giveSoundRows(step: Step, { pipe, role }: Records, { fields, vars = [], mismatch, miscount }: Parsing): void {
  const fault = firstFault([mismatch?.fault, miscount]);
  const catches = !step.settings.flag('DIE_ON_ERROR') && (fault !== undefined || fields.some(({ risk }) => risk));
  const columns = fields.map(({ column, value }) => mapColumn(column, value));

  const outputs = [{ name: 'out', ...(fault !== undefined && { filter: call('Talend.isSound', fault) }), columns }];
  const map = pipe.into(
    { component: 'map', ...(vars.length > 0 && { vars }), outputs: catches ? [...outputs, BAD_OUTPUT] : outputs },
    role,
  );
  map.give();
  if (catches) warnOf(map.port('bad'), 'dropped');
}

function giveWithRejects(step: Step, { pipe, names, role }: Records, plan: (link: string) => Parsing): void {
  const line = freeName('line', new Set(names));
  const numbered = pipe.into({ component: 'number-rows', name: line, start: 0 }, 'lines');
  const parsing = plan(numbered.link);
  const rejects = rejectPlan(step, parsing, member(numbered.link, line));
  const columns = parsing.fields.map(({ column, value }) => mapColumn(column, value));
  const outputs = [
    { name: 'out', filter: `${rejects.fault} === null`, columns },
    {
      name: 'reject',
      filter: `${rejects.fault} !== null`,
      columns: rejects.columns.map((one) => parsing.rejected?.(one) ?? one),
    },
  ];
  const map = numbered.into({ component: 'map', vars: [...(parsing.vars ?? []), ...rejects.vars], outputs }, role);
  map.give();
  map.port('reject').give(step.outputs('REJECT'));
}
