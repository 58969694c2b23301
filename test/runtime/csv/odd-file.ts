// Seeded delimited files that are mostly sound, with every kind of oddity here and there.

import { randomSource } from '../../partitioning/random-job.ts';

/** For each type: the usual values, and then odd ones. */
const VALUES = {
  int: [
    [
      '0',
      '7',
      '-12',
      '007',
      '2147483648',
      '999999999999999',
      '9007199254740991',
      '-9007199254740992',
      '8999999999999999999',
    ],
    [
      '-0',
      '-0000000000000000',
      '00000000000000012',
      '10000000000000000000',
      '+4',
      ' 5',
      '1.0',
      '1,000',
      '9223372036854775807',
      '9223372036854775808',
      '-',
      '1e3',
      '4x',
      '$5',
      '€5',
      '-999',
    ],
  ],
  'decimal(7,3)': [
    ['1', '2.5', '-0.25', '1234.50', '0.125'],
    ['1.234', '1,234', '2,5', '12345.1', '1.2345', '.5', '5.', '-0.0', '(3.00)', '1.2.3', '2.50 €', '£2.50'],
  ],
  'decimal(38,24)': [
    [
      '1.5',
      '12.500000000000000000',
      '-1234567890.123456',
      '0.0000000000000000000001',
      '0.00000000000000000000001',
      '7.0000000000000000',
    ],
    [
      '-0.0000000000000000',
      '0.0000000000000000',
      '012.3456789012345678',
      '123456789012345.5',
      '1,2345678901234567',
      '1234.567',
      '0.1234567890123456789012345',
    ],
  ],
  'decimal(20,0)': [
    ['5', '-12345678901234567890', '9007199254740993'],
    ['99999999999999999999', '1.0', '123456789012345678901'],
  ],
  double: [
    ['31.423204342320435', '-12345678901234567890', '1.5', '-3', '0.1', '123456.789012'],
    [
      '-0',
      '-0.0000000000000000',
      `1${'0'.repeat(310)}`,
      '1,2345678901234567',
      '1.5e-7',
      '1e400',
      'NaN',
      '0.1234567890123456789',
      '1.250',
      '0,5',
    ],
  ],
  'string(6)': [
    ['a', 'plain', 'x y', 'sixsix', 'Total'],
    ['seven77', 'é', '😀😀😀😀😀😀', ' lead', '5" a', 'a\rb', 'a\\b', '\\N', '#x', "it's"],
  ],
  string: [
    ['text', 'a longer text than thirteen', 'Zürich', '¬¢¼ż»‰܊'],
    ['a\nb', 'a\r\nb', '\n1,2\n', 'say "hi"', '"', 'a,b;c\td', '\r', 'x\r"y', '  ', '語'.repeat(30)],
  ],
  date: [
    ['2024-01-31', '1999-12-01', '2023-02-28'],
    [
      '2024-02-29',
      '2023-02-29',
      '0000-01-01',
      '2024-13-01',
      '2024-1-5',
      '01/02/2024',
      '13/02/2024',
      '02/13/2024',
      '20a4-01-01',
    ],
  ],
  time: [
    ['08:05:00', '23:59:59'],
    ['24:00:00', '8:05', '08:05:00.50', '08:05:000'],
  ],
  timestamp: [
    [
      '2024-01-31T08:05:00.120Z',
      '2024-01-31 08:05:00.000',
      '2024-01-31 08:05:00.000001',
      '2024-01-31 08:05:00',
      '2020-06-30 23:59:59',
    ],
    [
      '2024-01-31T08:05:00.',
      '2024-01-31 08:05:00.1234567',
      '2024-01-31T08:05:00.1234560',
      '2024-01-31x08:05:00',
      '2024-01-31 08:05:00Z',
      '2024-01-31T08:05:00+01:00',
      '2024-01-31T08:05:00',
      '2024-01-31 24:00:00',
      '2024-01-31 08:05:00.50',
      '2024-01-31',
      '2024-01-31 08:60:00',
    ],
  ],
  json: [
    ['1', '[]', '{"a":1}'],
    ['{', ' 1'],
  ],
  boolean: [
    ['true', 'false'],
    ['Y', 'maybe', 'TRUE', 'truest', 'fals', 'falsey'],
  ],
};
const ANY = ['', '', 'NULL', 'N/A'];
const LINES = ['', ' ', '(3 rows)', 'Total', '# note', '\\.', 'a"b', '"open', '1\r2'];

export function oddFile(seed: number, rows = 60, widths = [1, 2, 3, 5]) {
  const { pick, below } = randomSource(seed);
  const chance = (share: number) => below(10_000) < 10_000 * share;
  const width = pick(widths);
  const oddness = pick([0, 0.01, 0.03, 0.15]) / Math.ceil(width / 5);
  const delimiter = pick([',', ',', ';', '\t', '|']);
  const lineEnd = pick(['\n', '\n', '\r\n']);
  const [quoting, between, trailing] = [pick([0, 0, 0.2, 1]), chance(0.1) ? `${delimiter} ` : delimiter, chance(0.1)];
  const all = Array.from({ length: width }, (_unused, at) => ({
    name: `c${at}`,
    type: pick(Object.keys(VALUES)),
    nullable: chance(0.6),
  }));

  function field({ type }) {
    const [usual, odd] = VALUES[type];
    const text = chance(type === 'string' ? 0.3 : oddness) ? pick(odd) : pick(chance(oddness) ? ANY : usual);
    const needsQuotes = /["\r\n]/.test(text) || text.includes(delimiter);
    if (chance(needsQuotes ? oddness : 1 - quoting)) return text;
    const quoted = `"${text.replaceAll('"', '""')}"`;
    return chance(oddness) ? pick([` ${quoted}`, `${quoted} `, `${quoted}x`, ` ${quoted}x`, `\r${quoted}`]) : quoted;
  }
  function record() {
    if (chance(oddness)) return pick([...LINES, delimiter.repeat(all.length - 1)]);
    const fields = [...all, ...(chance(oddness / 2) ? all : [])].map(field);
    return fields.join(between) + (trailing ? delimiter : '');
  }
  const records = Array.from(
    { length: rows },
    () => record() + (chance(oddness / 3) ? pick(['\r', '\r\r\n']) : lineEnd),
  );
  const text =
    all.map(({ name }) => name).join(between) + lineEnd + records.join('') + pick(['', '', record(), '(9 rows)\n']);
  const declared = all.filter((_column, at) => at === 0 || chance(0.8));
  const settings = pick([
    ...[{}, {}, {}, {}, {}, {}],
    { nullValues: ['-999', 'a'] },
    { quotedNulls: true },
    { decimalMark: pick(['.', ',']) },
    { escape: 'backslash' },
    { comment: '#' },
    { quote: 'none' },
    { skipEmpty: false },
    { footerLines: 1 },
  ]);
  return { text, format: { columns: chance(0.2) ? declared.toReversed() : declared, delimiter, ...settings } };
}
