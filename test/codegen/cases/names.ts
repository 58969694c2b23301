// Users' names against those of the language, the runtime and the generated code.

import { gives, refused, type Cases } from '../../support/compact-case.ts';
import { columns, job, output, read, through, write } from '../../support/job-parts.ts';

const RUNTIME_NAMES =
  'exact store row step stage subjob thrown taken passes rowFailure csvReader csvWriter runJob sorter';
const LANGUAGE_NAMES =
  'constructor toString Object Promise Array Exact Columns Subjob Context NaN require async of string größe $ _';
const USABLE = `${RUNTIME_NAMES} ${LANGUAGE_NAMES}`.split(' ');
const EVERY = [...USABLE, ...'Math class new this await undefined arguments context vars error'.split(' ')];
/** Context variables must differ by more than case. */
const LOWER_CASE = EVERY.filter((name) => !/^[A-Z]/.test(name));

/** A chain of nodes, in which each name is given to a node and to the link into it. */
function chain(names: string[], nodeFor: (name: string) => object) {
  const nodes = ['load', ...names];
  return job(
    { load: read('in.csv', 'n int'), ...Object.fromEntries(names.map((name) => [name, nodeFor(name)])) },
    {
      ...Object.fromEntries(names.map((name, at) => [name, `${nodes[at]} > ${name}`])),
      b: `${names.at(-1)} > out.csv`,
    },
  );
}

const ODD_COLUMNS = ['__proto__', 'constructor', '2', '1', 'a.b', "it's", '*/', '${x}', '`', '\\', 'a\u2028b', '😀'];
const ODD_ROWS = [ODD_COLUMNS.join(), ODD_COLUMNS.map((_name, at) => at).join()];
const ODD_SPECS = ODD_COLUMNS.map((name) => `${name} int`);
const HOSTILE = '*/ ` ${x} \' " \\\nthrow 1;\u2028throw 2; //';

export const names: Cases = {
  'any identifier can name a node and a link': gives(
    chain(EVERY, (name) =>
      name.length % 4 === 0
        ? { component: 'dedupe', keys: ['n'] }
        : { component: 'filter', condition: 'Math.sqrt(row.n + 1) > 1' },
    ),
    { 'in.csv': ['n', '0', '3'] },
    { 'out.csv': ['n', '3'] },
  ),
  "a map reads a link by any name but a keyword's": gives(
    chain(USABLE, (name) => ({
      component: 'map',
      vars: [{ name, value: `${name}.n + 1` }],
      outputs: [output(name, [`n int = Math.abs(vars.${name})`])],
    })),
    { 'in.csv': ['n', '0'] },
    { 'out.csv': ['n', String(USABLE.length)] },
  ),
  'any identifier can name a variable, a context variable and a column': gives(
    through(
      ['n int'],
      {
        component: 'map',
        vars: EVERY.map((name) => ({ name, value: `a.n + context.${LOWER_CASE.includes(name) ? name : '_'}` })),
        outputs: [
          output(
            'out',
            EVERY.map((name) => `${name} int = Math.sign(vars.${name})`),
          ),
        ],
      },
      {
        context: Object.fromEntries(LOWER_CASE.map((name) => [name, { type: 'int', value: 1 }])),
      },
    ),
    { 'in.csv': ['n', '0'] },
    { 'out.csv': [EVERY.join(), EVERY.map(() => 1).join()] },
  ),
  'a map refuses a link that expressions could not name': refused(
    chain(['class'], () => ({ component: 'map', outputs: [output('out', ['n int = 1'])] })),
    'invalid-setting',
    'Rename the link',
  ),
  'any text names a column, through every kind of node': gives(
    job(
      {
        load: read('in.csv', ...ODD_SPECS),
        copy: {
          component: 'map',
          outputs: [
            {
              name: 'out',
              columns: columns(...ODD_SPECS).map((one) => ({ ...one, value: `a[${JSON.stringify(one.name)}] * 1` })),
            },
          ],
        },
        pair: { component: 'join', keys: ODD_COLUMNS },
        all: { component: 'union' },
        order: { component: 'sort', keys: ODD_COLUMNS.map((column) => ({ column })) },
        once: { component: 'dedupe', keys: ODD_COLUMNS, keep: 'last' },
        group: { component: 'aggregate', groupBy: ODD_COLUMNS },
      },
      {
        a: 'load > copy',
        l: 'copy > pair.left',
        r: 'load > pair.right',
        c: 'pair > all',
        d: 'load > all',
        e: 'all > order',
        f: 'order > once',
        g: 'once > group',
        b: 'group > out.csv',
      },
    ),
    { 'in.csv': ODD_ROWS },
    { 'out.csv': ODD_ROWS },
  ),
  'descriptions, values and conditions cannot break out of the code': gives(
    job(
      {
        load: { ...read('in.csv', 'n int'), description: HOSTILE },
        step: { component: 'filter', condition: `context.text === ${JSON.stringify(HOSTILE)} /* a */ // b` },
        save: write("it's `here`.csv"),
      },
      { a: 'load > step', b: 'step > save' },
      { description: HOSTILE, context: { text: { type: 'string', value: HOSTILE, description: HOSTILE } } },
    ),
    { 'in.csv': ['n', '1'] },
    { "it's `here`.csv": ['n', '1'] },
  ),
};
