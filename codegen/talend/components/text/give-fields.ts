// The map that reads fields as values, and where its bad rows go.

import type { Pipe, Step } from '../../step.ts';
import type { Field } from './fields.ts';
import { mapColumn } from './map-columns.ts';

export interface Parsing {
  readonly fields: readonly Field[];
  readonly vars?: readonly { readonly name: string; readonly value: string }[];
  /** The code of why the whole record is bad, or of null. */
  readonly fault?: string;
  readonly role?: string;
}

export function giveFields(step: Step, pipe: Pipe, { fields, vars = [], fault, role }: Parsing): void {
  const dies = step.settings.flag('DIE_ON_ERROR');
  const columns = fields.map(({ column, value }) => mapColumn(column, value));
  const catches = !dies && fields.some(({ source }) => source);
  const outputs = [
    { name: 'out', ...(fault !== undefined && { filter: 'vars.fault === null' }), columns },
    ...(catches
      ? [{ name: 'bad', catches: 'errors', columns: [{ name: 'error', type: 'string', value: 'error' }] }]
      : []),
  ];
  const all = fault === undefined ? vars : [...vars, { name: 'fault', value: fault }];
  const map = pipe.into({ component: 'map', ...(all.length > 0 && { vars: all }), outputs }, role);
  map.give();
  if (catches) map.port('bad').into({ component: 'warn', message: 'row.error' }, 'dropped');
}
