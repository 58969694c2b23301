import { describe, expect, it } from 'vitest';
import { imported, run, sharedJob } from '../import-job.ts';
import { connect, fileNode, item, node, rowsNode, schema } from '../item.ts';

/** A case is one subjob: its rows go through the component, and into a file named after the case. */
interface Case {
  from: [columns: unknown[], ...lines: string[]];
  through: [component: string, settings: object, columns?: unknown[]];
  connector?: string;
  gives?: string[];
}

function parts({ from: [columns, ...lines], through: [component, settings, out = columns], connector }: Case, n = 1) {
  const name = `${component}_${n}`;
  return [
    rowsNode(`tFixedFlowInput_${n}`, columns, lines),
    node(name, settings, schema(out), connector ? schema(out, connector) : ''),
    fileNode(`tFileOutputDelimited_${n}`, out, `${n}.csv`),
    connect(`tFixedFlowInput_${n}`, name, `in${n}`),
    connect(name, `tFileOutputDelimited_${n}`, `out${n}`, connector),
  ];
}

const shared = sharedJob();
/** The numbers up to this are for subjobs that are no `Case`. */
let subjobs = 100;

function describeRows(subject: string, cases: Record<string, Case>) {
  describe(subject, () => {
    for (const [behaviour, one] of Object.entries(cases)) {
      const number = ++subjobs;
      shared.add(parts(one, number));
      it(behaviour, async () => expect((await shared.result()).lines(`${number}.csv`)).toEqual(one.gives));
    }
  });
}

const converted = (one: Case) => imported(item(parts(one)));
const remarksOf = (one: Case) =>
  converted(one)
    .remarks.map(({ kind, text }) => `${kind}: ${text}`)
    .join('\n');

/** Each operation is `function input Type`, with `?` after the function to ignore null. Columns are o0, o1 and so on. */
function aggregating(component, keys: string[], operations: string[], settings = {}): Case['through'] {
  const words = operations.map((operation) => operation.split(' '));
  const OPERATIONS = words.map(([fn, INPUT_COLUMN], at) => ({
    OUTPUT_COLUMN: `o${at}`,
    FUNCTION: fn.replace('?', ''),
    INPUT_COLUMN,
    IGNORE_NULL: fn.endsWith('?'),
  }));
  const GROUPBYS = keys.map((key) => ({ OUTPUT_COLUMN: key.split(' ')[0], INPUT_COLUMN: key.split(' ')[0] }));
  const columns = words.map(([, , type, precision], at) => [`o${at} ${type}`, { precision }]);
  return [component, { GROUPBYS, OPERATIONS, ...settings }, [...keys, ...columns]];
}
const hashed = (keys, operations, settings?) => aggregating('tAggregateRow', keys, operations, settings);
const sorted = (keys, operations, count) => aggregating('tAggregateSortedRow', keys, operations, { ROW_COUNT: count });

const SCORES: Case['from'] = [['g', 'n Integer'], 'a;', 'a;4', 'a;1', 'a;4', 'b;', 'c;7', 'c;'];
const FLOATS: Case['from'] = [['g', 'f Float', 'd Double'], 'a;0.1;0.1', 'a;0.2;0.2', 'a;0.4;0.4'];
const PLAIN = { USE_FINANCIAL_PRECISION: false };
const DAY = ['day Date', { pattern: '"dd/MM/yyyy"' }];

describeRows('tAggregateRow', {
  'null counts, unless it is ignored': {
    from: SCORES,
    through: hashed(['g'], ['count n Integer', 'count? n Long', 'distinct n Integer', 'distinct? n Double']),
    gives: ['a;4;3;3;2.0', 'b;1;0;1;0.0', 'c;2;1;2;1.0'],
  },
  'the first and the last may be null': {
    from: SCORES,
    through: hashed(['g'], ['first n Integer', 'first? n Integer', 'last n Integer', 'last? n Integer!']),
    gives: ['a;;4;4;4', 'b;;;;0', 'c;7;7;;7'],
  },
  'sums and averages of nothing are null or 0, and nulls may be in the divisor': {
    from: SCORES,
    through: hashed(
      ['g'],
      [
        'sum n Integer',
        'sum? n Long',
        'sum? n Double!',
        'avg n Double',
        'avg? n Float',
        'avg n Integer',
        'avg? n Long',
      ],
    ),
    gives: ['a;9;9;9.0;2.25;3.0;2;3', 'b;0;;0.0;0.0;0.0;0;0', 'c;7;7;7.0;3.5;7.0;3;7'],
  },
  'a primitive minimum competes with 0 if its group begins with null': {
    from: SCORES,
    through: hashed(['g'], ['min? n Integer', 'min? n Integer!', 'max? n Integer!']),
    gives: ['a;1;0;4', 'b;;0;0', 'c;7;7;7'],
  },
  'lists print as Java does': {
    from: [['g', 'd Double'], 'a;1', 'a;', 'a;1e7', 'b;'],
    through: hashed(['g'], ['list d String', 'list? d String', 'list_object d List', 'list_object? d List'], {
      LIST_DELIMITER: '"|"',
    }),
    gives: ['a;1.0|null|1.0E7;1.0|1.0E7;[1.0, null, 1.0E7];[1.0, 1.0E7]', 'b;null;;[null];[]'],
  },
  'financial precision adds the printed values, and rounds an average': {
    from: FLOATS,
    through: hashed([], ['sum d Double', 'sum f Double', 'sum f Float', 'avg d Double', 'avg f Float 2']),
    gives: ['0.7;0.7;0.7;0.2333333333;0.23'],
  },
  'without it, each step rounds to the type of the output': {
    from: FLOATS,
    through: hashed([], ['sum d Double', 'sum f Double', 'sum f Float', 'avg d Double', 'sum d Integer!'], PLAIN),
    gives: ['0.7000000000000001;0.7000000104308128;0.70000005;0.23333333333333336;0'],
  },
  'a whole sum wraps around': {
    from: [['n Integer'], '2147483647', '1'],
    through: hashed([], ['sum n Integer', 'sum n Long']),
    gives: ['-2147483648;2147483648'],
  },
  'BigDecimals keep their decimals': {
    from: [['x BigDecimal', 'n Integer', 'd Double'], '10.50;1;0.5', '9.125;2;0.25', ';;'],
    through: hashed(
      [],
      [
        'sum? x BigDecimal',
        'avg? x BigDecimal',
        'min? x BigDecimal',
        'max? x BigDecimal',
        'sum? n BigDecimal 2',
        'sum? d BigDecimal',
        'sum? x Double',
        'count x BigDecimal',
      ],
    ),
    gives: ['19.625;9.8125000000;9.125;10.50;3.00;0.75;19.625;3'],
  },
  'the deviation of one value is NaN, or null as a BigDecimal': {
    from: SCORES,
    through: hashed(['g'], ['std_dev? n Double', 'std_dev? n BigDecimal 3']),
    gives: ['a;1.7320508075688772;1.732', 'b;NaN;', 'c;NaN;'],
  },
  'a key of another type goes through text, and a function that does not fit stays empty': {
    from: [['n Integer', 'g'], '2;a', ';b'],
    through: hashed(['n String'], ['count g String', 'max g String']),
    gives: ['null;;b', '2;;a'],
  },
  'no rows give no row': { from: [['n Integer']], through: hashed([], ['count n Integer']), gives: [] },
});

const listing = (INPUT_COLUMN, MERGE) => ({ INPUT_COLUMN, DELIMITER: '"+"', MERGE });
const WORDS: Case['from'] = [['g', 's', 'n Integer'], 'b;;1', 'b;x+y;', 'b;x+y;1', 'a;z;2', 'b;w;3'];

describeRows('adjacent rows and lists', {
  'tAggregateSortedRow takes runs, and has arithmetic of its own': {
    from: [['g', 'n Integer'], 'b;', 'b;3', 'a;', 'b;2', 'b;5'],
    through: sorted(
      ['g'],
      ['sum? n String', 'avg n Float', 'list? n String', 'first n String', 'sum? n BigDecimal', 'avg? n BigDecimal 1'],
      '5',
    ),
    gives: ['b;3.0;1.5;,3;null;3.0;3.0', 'a;0.0;0.0;;null;0.0;0.0', 'b;7.0;3.5;2,5;2;7.0;3.5'],
  },
  'it adds BigDecimals exactly': {
    from: [['x BigDecimal'], '1.10', '2.2'],
    through: sorted([], ['sum x BigDecimal', 'avg x Double', 'max x String'], '2'),
    gives: ['3.30;1.65;2.2'],
  },
  'tDenormalize writes null, quotes nothing, and merges per column': {
    from: WORDS,
    through: ['tDenormalize', { DENORMALIZE_COLUMNS: [listing('s', false), listing('n', true)] }, ['g', 's', 'n']],
    gives: ['a;z;2', 'b;null+x+y+x+y+w;1+null+3'],
  },
  'it writes dates by their pattern, and may take null for empty': {
    from: [[DAY], '02/01/2024', '01/01/2024', '02/01/2024'],
    through: ['tDenormalize', { DENORMALIZE_COLUMNS: [listing('day', true)], NULL_AS_EMPTY: true }, ['day']],
    gives: ['02/01/2024+01/01/2024'],
  },
  'tDenormalizeSortedRow takes runs': {
    from: WORDS,
    through: [
      'tDenormalizeSortedRow',
      { ROW_COUNT: '5', DENORMALIZE_COLUMNS: [listing('s', true), listing('n', false)] },
      ['g', 's', 'n'],
    ],
    gives: ['b;null+x+y;1+null+1', 'a;z;2', 'b;w;3'],
  },
});

const by = (COLNAME, SORT, ORDER = 'asc') => ({ CRITERIA: [{ COLNAME, SORT, ORDER }], EXTERNAL: true });
const NUMBERS: Case['from'] = [['n Integer', 's'], '9;a', ';b', '10;c', '9;d'];
const NAMES: Case['from'] = [['s', 'n Integer'], 'Ann;1', 'ann;2', 'Bo;3', 'ANN;4', 'Bo;5'];
const uniq = (SCHEMA_COLUMN, CASE_SENSITIVE, more = {}): Case['through'] => [
  'tUniqRow',
  { UNIQUE_KEY: [{ SCHEMA_COLUMN, KEY_ATTRIBUTE: true, CASE_SENSITIVE }], ...more },
];

describeRows('tSortRow and tUniqRow', {
  'null is the smallest, and ties keep their order': {
    from: NUMBERS,
    through: ['tSortRow', by('n', 'num', 'desc')],
    gives: ['10;c', '9;a', '9;d', ';b'],
  },
  'alpha compares printed numbers': {
    from: NUMBERS,
    through: ['tSortRow', by('n', 'alpha')],
    gives: ['10;c', '9;a', '9;d', ';b'],
  },
  'alpha compares printed dates': {
    from: [[DAY], '02/01/2020', '01/02/2024'],
    through: ['tSortRow', by('day', 'alpha')],
    gives: ['01/02/2024', '02/01/2020'],
  },
  'BigDecimals sort by value': {
    from: [['x BigDecimal'], '10.0', '9.50'],
    through: ['tSortRow', by('x', 'num')],
    gives: ['9.50', '10.0'],
  },
  'a key ignores case': { from: NAMES, through: uniq('s', false), connector: 'UNIQUE', gives: ['Ann;1', 'Bo;3'] },
  'or minds it': {
    from: NAMES,
    through: uniq('s', true, { IS_VIRTUAL_COMPONENT: true }),
    connector: 'DUPLICATE',
    gives: ['Bo;5'],
  },
  'each duplicated key can come only once': {
    from: NAMES,
    through: uniq('s', false, { ONLY_ONCE_EACH_DUPLICATED_KEY: true }),
    connector: 'DUPLICATE',
    gives: ['ann;2', 'Bo;5'],
  },
  'last zeros make another BigDecimal': {
    from: [['x BigDecimal'], '1.5', '1.50'],
    through: uniq('x', false),
    connector: 'UNIQUE',
    gives: ['1.5', '1.50'],
  },
  'unless they are ignored': {
    from: [['x BigDecimal'], '1.50', '1.5'],
    through: uniq('x', false, { CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL: true }),
    connector: 'UNIQUE',
    gives: ['1.50'],
  },
});

describe('checks', () => {
  it.each<[string, Case, string]>([
    [
      'an overflow',
      { from: [['n Byte'], '127', '1'], through: hashed([], ['sum n Byte'], { CHECK_TYPE_OVERFLOW: true }) },
      'is not a byte',
    ],
    [
      'a lost term',
      { from: [['f Float'], '1e9', '1'], through: hashed([], ['sum f Float'], { ...PLAIN, CHECK_ULP: true }) },
      'too small to add',
    ],
    ['a wrong count of rows', { from: SCORES, through: sorted(['g'], [], '3') }, '7 rows came'],
  ])('%s fails the job', async (_, one, message) => {
    expect(await run(parts(one))).toMatchObject({ exit: 1, stderr: expect.stringContaining(message) });
  });

  it('a plain aggregate is one node, with a note on its order', () => {
    const one: Case = {
      from: FLOATS,
      through: hashed(['g'], ['sum? d Double', 'count d Integer', 'first f Float', 'list g String']),
    };
    expect(Object.keys(converted(one).job.nodes).filter((name) => name.startsWith('tAgg'))).toEqual([
      'tAggregateRow_1',
    ]);
    expect(remarksOf(one)).toContain("Java's hash order");
  });

  const settings = { ROW_COUNT: '3', DENORMALIZE_COLUMNS: [listing('s', true)] };
  const [, ...rest] = parts({ from: [['s']], through: ['tDenormalizeSortedRow', settings] }, 100);
  const INTABLE = ['""', '"a"', '"b"'].map((s) => ({ s }));
  shared.add(node('tFixedFlowInput_100', { USE_INTABLE: true, INTABLE }, schema(['s'])), rest);

  it('merged sorted rows have no delimiter after an empty first value', async () => {
    expect((await shared.result()).lines('100.csv')).toEqual(['a+b']);
  });

  it('text cannot be sorted as a number', () => {
    expect(remarksOf({ from: NAMES, through: ['tSortRow', by('s', 'num')] })).toMatch(/todo: .*Sort it as alpha/);
  });
});

describe('kept rows', () => {
  const write = (n, name, settings, columns, lines) => [
    rowsNode(`tFixedFlowInput_${n}`, columns, lines),
    node(name, settings, schema(columns)),
    connect(`tFixedFlowInput_${n}`, name, `in${n}`),
  ];
  const read = (n, name, settings, columns) => [
    node(name, settings, schema(columns)),
    fileNode(`tFileOutputDelimited_${n}`, columns, `${n}.csv`),
    connect(name, `tFileOutputDelimited_${n}`, `out${n}`),
  ];
  const inTurn = (...names) => names.slice(1).map((name, at) => connect(names[at], name, 'OnSubjobOk', 'SUBJOB_OK'));
  const linked = (LIST, more = {}) => ({ LINK_WITH: true, LIST, ...more });
  const KEYED = [['id Integer', { key: true }], 's'];

  shared.add(
    write(1, 'tHashOutput_1', { KEYS_MANAGEMENT: 'KEEP_FIRST' }, KEYED, ['3;a', '1;b', '3;c']),
    write(2, 'tHashOutput_2', linked('tHashOutput_1'), ['k Integer', 't'], [';d', '1;e']),
    node('tHashInput_1', linked('tHashOutput_2'), schema(['x Integer', 'y'])),
    node('tSortRow_1', by('x', 'num'), schema(['x Integer', 'y'])),
    fileNode('tFileOutputDelimited_1', ['x Integer', 'y'], '1.csv'),
    connect('tHashInput_1', 'tSortRow_1', 'kept'),
    connect('tSortRow_1', 'tFileOutputDelimited_1', 'sorted'),
    write(3, 'tHashOutput_3', { KEYS_MANAGEMENT: 'KEEP_ALL' }, KEYED, ['2;a', '2;a']),
    read(2, 'tHashInput_2', linked('tHashOutput_3', { RELEASE_CACHE: true }), KEYED),
    read(3, 'tHashInput_3', linked('tHashOutput_3'), KEYED),
    write(4, 'tBufferOutput_1', {}, ['n Integer', DAY], ['1;31/01/2024']),
    write(5, 'tBufferOutput_2', {}, ['m Integer', DAY], ['2;']),
    read(4, 'tBufferInput_1', {}, ['n Double', 'text', 'more']),
    inTurn(
      ...'tFixedFlowInput_1 tFixedFlowInput_2 tHashInput_1 tFixedFlowInput_3 tHashInput_2 tHashInput_3'.split(' '),
    ),
    inTurn('tHashInput_3', 'tFixedFlowInput_4', 'tFixedFlowInput_5', 'tBufferInput_1'),
  );

  it('linked components share rows by place, and keep the first of each key', async () => {
    const { lines, stderr } = await shared.result();
    expect(
      [1, 2, 3, 4].map((n) => lines(`${n}.csv`)),
      stderr,
    ).toEqual([[';d', '1;b', '3;a'], ['2;a', '2;a'], [], ['1.0;31/01/2024;', '2.0;;']]);
  });

  it.each([
    ['before they are kept', 'KEEP_ALL', ['tHashInput_1', 'tFixedFlowInput_1'], 'runs after it'],
    ['into a file in hash order', 'KEEP_FIRST', ['tFixedFlowInput_1', 'tHashInput_1'], "Java's hash order"],
  ])('they are not read %s', (_, KEYS_MANAGEMENT, order, why) => {
    const keeping = write(1, 'tHashOutput_1', { KEYS_MANAGEMENT }, KEYED, ['1;a']);
    const { remarks } = imported(
      item(keeping, read(1, 'tHashInput_1', linked('tHashOutput_1'), KEYED), inTurn(...order)),
    );
    expect(remarks).toContainEqual({ kind: 'todo', origin: 'tHashInput_1', text: expect.stringContaining(why) });
  });
});
