import { gives, type Cases } from '../../support/compact-case.ts';
import { columns, job, read } from '../../support/job-parts.ts';

export const runCode: Cases = {
  'keeps an exact balance, rejects, and emits at the end': gives(
    job(
      {
        load: read('in.csv', 'item string', 'amount decimal(30,2)?'),
        step: {
          component: 'run-code',
          columns: columns('item string', 'balance decimal(30,2)'),
          start: 'let balance = 0;\nlet least: number | null = null;\nconst kept: Output[] = [];',
          code: `if (row.amount === null) reject('no amount');
            balance += row.amount;
            least = Numbers.least(least, row.amount);
            emit({ item: row.item, balance });`,
          end: 'kept.push({ item: "least", balance: least ?? 0 });\nkept.forEach(emit);\nprint(`total ${balance}`);',
        },
      },
      { a: 'load > step', b: 'step > out.csv', c: 'step.reject > rest.csv' },
    ),
    { 'in.csv': ['item,amount', 'a,9007199254740993.10', 'b,', 'c,0.20'] },
    {
      'out.csv': ['item,balance', 'a,9007199254740993.10', 'c,9007199254740993.30', 'least,0.20'],
      'rest.csv': ['item,amount,error', 'b,,no amount'],
    },
    { stdout: ['total 9007199254740993.3'] },
  ),
  'with no link at all runs once, and masks secrets': gives(
    job(
      { hello: { component: 'run-code', code: 'print("key " + context.key)' } },
      {},
      { context: { key: { type: 'string', secret: true } } },
    ),
    {},
    {},
    { args: ['--set', 'key=hush'], stdout: ['key ***'] },
  ),
};
