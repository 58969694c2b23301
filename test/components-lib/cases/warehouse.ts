import { fails, gives, type Cases } from '../../support/compact-case.ts';
import { applied, asOfJob, validated, versioned } from '../warehouse/warehouse-jobs.ts';

const RULES = { checks: [{ column: 'n', min: 1 }], rules: [{ name: 'odd', condition: 'row.n % 2 === 1' }] };
const NUMBERS = { 'in.csv': ['n', '1', '0', '3'] };

export const warehouse: Record<string, Cases> = {
  validate: {
    'a reject names every rule that it breaks': gives(validated(RULES, ['n int']), NUMBERS, {
      'out.csv': ['n', '1', '3'],
      'bad.csv': ['n,broken_rules,error', '0,"n.min,odd","n is 0, but must be at least 1; the rule odd does not hold"'],
    }),
    'showValues gives what a broken rule has read': gives(
      validated({ rules: [{ name: 'even', condition: 'row.n % 2 === 0' }], showValues: true }, ['n int', 's string']),
      { 'in.csv': ['n,s', '1,a'] },
      { 'bad.csv': ['n,s,broken_rules,error', '1,a,even,the rule even does not hold (n is 1)'] },
    ),
    'too many rejects publish nothing': fails(
      validated({ ...RULES, maxRejectPercent: 30 }, ['n int']),
      NUMBERS,
      ['1 of 3 rows (33.33%) broke a rule'],
      { 'out.csv': null, 'bad.csv': null },
    ),
  },
  scd: {
    'a change ends one version and starts the next': gives(
      versioned(
        { changedAt: 'at' },
        ['id int', 'v string', 'at date'],
        ['sk int', 'id int', 'v string(3)', 'from date', 'to date?'],
      ),
      { 'in.csv': ['id,v,at', '1,b,2024-02-01'], 'dim.csv': ['sk,id,v,from,to', '7,1,a,2024-01-01,'] },
      { 'changes.csv': ['sk,id,v,from,to,change_code', '7,1,a,2024-01-01,2024-02-01,3', '8,1,b,2024-02-01,,1'] },
    ),
    'with newVersion always, equal values start a version too, but only one a day': gives(
      versioned(
        { changedAt: 'at', newVersion: 'always' },
        ['id int', 'v string', 'at date'],
        ['sk int', 'id int', 'v string', 'from date', 'to date?'],
      ),
      {
        'in.csv': ['id,v,at', '1,a,2024-01-01', '1,b,2024-02-01', '1,a,2024-02-01'],
        'dim.csv': ['sk,id,v,from,to', '7,1,a,2024-01-01,'],
      },
      { 'changes.csv': ['sk,id,v,from,to,change_code', '7,1,a,2024-01-01,2024-02-01,3', '8,1,a,2024-02-01,,1'] },
    ),
  },
  'apply-changes': {
    'rows are inserted, deleted and edited': gives(
      applied({}, ['k int', 'v string']),
      { 'before.csv': ['k,v', '1,a', '2,b', '3,c'], 'changes.csv': ['k,v,change_code', '4,d,1', '1,a,2', '2,x,3'] },
      { 'out.csv': ['k,v', '2,x', '3,c', '4,d'] },
    ),
  },
  'a lookup as of a date': {
    'each row finds the latest at or before it': gives(
      asOfJob({ until: 'to' }, 'date', 'date'),
      {
        'in.csv': ['k,at', '1,2024-01-31', '1,2024-02-01', '1,2023-01-01'],
        'rates.csv': ['k,from,to,rate', '1,2024-02-01,,b', '1,2024-01-01,2024-02-01,a'],
      },
      { 'out.csv': ['k,rate', '1,a', '1,b', '1,'] },
    ),
  },
};
