import { z } from 'zod';
import { columnOf, marked, newColumnName } from '../../model/setting-schemas.ts';

const attributes = z.array(columnOf('in')).optional();
const ownColumn = newColumnName.optional();

export const scdSettings = z.strictObject({
  keys: z.array(columnOf('in')).min(1).meta({
    title: 'Keys',
    description: 'The business key. A column that no setting lists is type 2: a change to it starts a version.',
  }),
  type1: attributes.meta({ title: 'Type 1 columns', description: 'The newest value overwrites all versions.' }),
  type0: attributes.meta({ title: 'Type 0 columns', description: 'The first value stays for good.', more: 'Changes' }),
  untracked: attributes.meta({
    title: 'Untracked columns',
    description: 'Stored along with a change, but never one themselves, such as a batch number.',
    more: 'Changes',
  }),
  newVersion: z.enum(['on-change', 'always']).optional().meta({
    title: 'New version',
    description: 'With always, a row starts a version even if no type 2 value differs.',
    default: 'on-change',
    more: 'Changes',
  }),
  changedAt: columnOf('in').optional().meta({
    title: 'Changed at',
    description: 'The date or timestamp from which a row holds. Without it, all rows hold from the load time.',
  }),
  loadTime: marked({ role: 'text' })
    .optional()
    .meta({
      title: 'Load time',
      description: 'A date or a timestamp, such as ${day}. Unless set, it is the time of the run in UTC.',
      more: 'Times',
      when: { changedAt: 'unset' },
    }),
  surrogateKey: newColumnName.meta({
    title: 'Surrogate key',
    description: 'An int column that numbers the versions, on from the greatest in the dimension.',
  }),
  validFrom: ownColumn.meta({ title: 'Valid from', description: 'A column for the time at which a version starts.' }),
  validTo: ownColumn.meta({ title: 'Valid to', description: 'A column for the time at which the next one starts.' }),
  openEnd: z.string().min(1).optional().meta({
    title: 'Open end',
    description: 'Where the current version ends, such as 9999-12-31. Unless set, its end is null.',
    more: 'Times',
  }),
  current: ownColumn.meta({
    title: 'Current',
    description: 'A boolean column that is true in the current version.',
    more: 'Further columns',
  }),
  version: ownColumn.meta({
    title: 'Version',
    description: 'An int column that counts a key’s versions from 1.',
    more: 'Further columns',
  }),
  lastSeen: ownColumn.meta({
    title: 'Last seen',
    description: 'A column for the time of a version’s newest row. With it, every late row is recognised.',
    more: 'Further columns',
  }),
  timeType: z.enum(['date', 'timestamp']).optional().meta({
    title: 'Time type',
    description: 'That of valid from and to. Unless set: the dimension’s, or that of changed at, or timestamp.',
    more: 'Times',
    unset: 'auto',
  }),
});

export type ScdSettings = z.infer<typeof scdSettings>;
