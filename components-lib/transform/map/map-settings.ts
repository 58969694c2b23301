import { z } from 'zod';
import { columnType, expression, identifier, marked, newColumnName } from '../../../model/setting-schemas.ts';
import { flag } from '../../settings/flag.ts';

const lookup = z.strictObject({
  link: marked({ role: 'link', of: ['lookup'] }).describe('The link that brings its rows.'),
  join: z.enum(['left', 'inner']).default('left').describe('On a miss, left gives nulls and inner drops the row.'),
  match: z
    .enum(['unique', 'first', 'last', 'all'])
    .default('unique')
    .describe('Which rows of a repeated key are used. With unique, a repeated key fails the job.'),
  keys: z
    .array(
      z.strictObject({
        column: marked({ role: 'link-column' }).describe('A column of the lookup.'),
        value: expression.describe('What it must equal.'),
      }),
    )
    .describe('Each lookup column, and the value that it must equal.'),
  nullsMatch: z.boolean().optional().describe('A null key finds the rows whose key is null. By default it finds none.'),
  filter: expression.optional().describe('Tests the rows that `match` has chosen. It can read the tables above too.'),
  ifFiltered: z.enum(['skip', 'miss', 'drop']).optional().meta({
    description:
      'For a row that fails the filter. skip passes over it, and it is a miss if none is left. With miss, each is a miss. With drop, none is.',
    default: 'skip',
  }),
  asOf: z
    .strictObject({
      column: marked({ role: 'link-column' }).describe('A row holds from its value in this column.'),
      value: expression.describe('The moment to look at.'),
      until: marked({ role: 'link-column' }).optional().describe('The column at which a row ends. Null is no end.'),
      includesEnd: z.boolean().optional().describe('A row still holds at its end.'),
    })
    .optional()
    .describe('Among the rows of a key, finds the one that holds at the value: the latest at or before it.'),
});

const outputColumn = z.strictObject({
  name: newColumnName.describe('What the output calls it.'),
  value: expression.describe('It can read the main row, the lookups and the variables.'),
  type: columnType.optional().describe('A plain column needs none.'),
  nullable: z.boolean().optional().describe('Unless it is set, a column is nullable if null can reach it.'),
});

const output = z.strictObject({
  name: identifier.describe('Of its port.'),
  filter: expression.optional().describe('Only rows for which it is true go here.'),
  catches: z
    .enum(['unmatched', 'filtered', 'errors'])
    .optional()
    .describe('In place of ordinary rows: those an inner lookup missed, no output took, or that had a row error.'),
  sharesPort: z
    .boolean()
    .optional()
    .describe('Its rows leave by the port of another output, which has the same name and columns.'),
  columns: z.array(outputColumn).min(1).describe('What its rows have.'),
});

const variable = z.strictObject({
  name: marked({ role: 'name' }, identifier).describe('Later expressions read it as vars.name.'),
  value: expression.describe('It can read the rows, and the variables above it.'),
  remember: columnType.optional().describe('Keeps the value as this type. In the next row it is previous.name.'),
});

export const mapSettings = z.strictObject({
  filter: expression
    .optional()
    .meta({ title: 'Filter', description: 'A main row for which it is false reaches no lookup and no output.' }),
  lookups: z.array(lookup).default([]).meta({
    title: 'Lookups',
    description: 'One per link into the lookup port, from the top. A key may use earlier lookups.',
  }),
  vars: z
    .array(variable)
    .default([])
    .meta({ title: 'Variables', description: 'Computed from the top, after the lookups. Read one as vars.name.' }),
  outputs: z.array(output).min(1).meta({ title: 'Outputs', description: 'Each is a port.' }),
  keepUnmatched: flag(
    'Keep unmatched rows whole',
    'A miss of an inner lookup goes through the variables too, and outputs that catch it can read them and the lookups.',
  ),
  onError: z.enum(['fail', 'drop']).optional().meta({
    title: 'On a row error',
    description: 'Where no linked output catches errors. A dropped row is counted as rejected.',
    default: 'fail',
  }),
});

export type MapSettings = z.infer<typeof mapSettings>;
export type MapLookup = z.infer<typeof lookup>;
export type MapOutput = z.infer<typeof output>;
