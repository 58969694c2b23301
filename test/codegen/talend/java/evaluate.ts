// Translates Java expressions, has them checked, and runs them on a few rows.

import { parsed, stored } from '../../../../codegen/talend/java/column-values.ts';
import { asText } from '../../../../codegen/talend/java/conversions.ts';
import { translate } from '../../../../codegen/talend/java/translate.ts';
import { columnValue } from '../../../../codegen/talend/java/values.ts';
import { columnOf } from '../../../../codegen/talend/schema.ts';
import { job } from '../../../support/job-parts.ts';
import { runIn } from '../../expressions/in-project.ts';

const TYPES = { s: 'String', t: 'String', i: 'Integer', n: 'Integer!', l: 'Long', f: 'Float', d: 'Double' };
const MORE_TYPES = { c: 'Character', b: 'Boolean', m: 'DecimalText', p: 'BigDecimal', w: 'Date' };

/** The columns of `row1`. */
const COLUMNS = Object.entries({ ...TYPES, ...MORE_TYPES }).map(([name, type]) => ({
  name,
  type: type.replace('!', ''),
  nullable: !type.endsWith('!'),
  isKey: false,
  pattern: '"yyyy-MM-dd HH:mm:ss.SSS"',
}));

/** As text. */
const ROWS = [
  [
    ' Ab,c ',
    '12',
    '7',
    '2',
    '9007199254740993',
    '0.1',
    '2.675',
    'x',
    'true',
    '1.50',
    '19.9',
    '2024-02-29 17:05:09.120',
  ],
  [
    'é$1',
    '-3.50',
    '-2147483648',
    '-1',
    '-5',
    '16777217',
    '1e21',
    '7',
    'false',
    '-1E+2',
    '-0.005',
    '1999-12-26 00:00:00.000',
  ],
  [null, null, null, '0', null, null, null, null, null, null, null, null],
];

const variable = (name) => ({ code: `context.${name}`, type: 'String', mayBeNull: true, pieces: [{ variable: name }] });

export const SCOPE = {
  rows: { row1: { name: 'row', columns: COLUMNS } },
  context: variable,
  global: (key) => variable(key.replace('.', '_')),
  jobField: () => undefined,
};

export const codeOf = (source) => translate(source, SCOPE).code;

/** For each expression or value, its text on each row with ` | ` between. A row error is `!`. */
export async function evaluate(sources) {
  const texts = COLUMNS.map((column) => ({ ...column, type: 'String', nullable: true }));
  const read = COLUMNS.map((column, at) => ({
    ...columnOf(column),
    value: stored(parsed(columnValue('a', texts[at]), column), column),
  }));
  const attempts = sources.map(
    (source) =>
      `try { emit({ text: encodeURI(${asText(source.code ? source : translate(source, SCOPE)).code}) }); } catch { emit({ text: "!" }); }`,
  );
  const nodes = {
    load: { component: 'read-csv', path: 'in.csv', columns: texts.map(columnOf) },
    typed: { component: 'map', outputs: [{ name: 'out', columns: read }] },
    run: { component: 'run-code', columns: [{ name: 'text', type: 'string' }], code: attempts.join('\n') },
  };
  const lines = [COLUMNS.map(({ name }) => name), ...ROWS].map((row) =>
    row.map((field) => field && `"${field}"`).join(),
  );
  const result = await runIn(job(nodes, { a: 'load > typed', b: 'typed > run', c: 'run > out.csv' }), {
    'in.csv': lines,
  });
  if (result.failure) throw new Error(result.failure);
  const values = result['out.csv'].map((line) => decodeURI(line.replaceAll('"', '')));
  return sources.map((_source, at) => ROWS.map((_row, row) => values[row * sources.length + at]).join(' | '));
}
