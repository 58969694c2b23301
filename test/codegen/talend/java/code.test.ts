import { describe, expect, it } from 'vitest';
import { componentsOf, imported, run, sharedJob, todosOf } from '../import-job.ts';
import { connect, context, fileNode, item, node, rowsNode, schema, trigger } from '../item.ts';

const INPUT = ['id Integer!', 'name', 'amount Double'];
const LINES = ['1;ann;1.5', '2;12;', '3;b,c;0.1'];

/** Rows through one node of code into a file, with names that end in `at`. */
function flow(at, component, settings, columns) {
  const [source, code, file] = [`tFixedFlowInput_${at}`, `${component}_${at}`, `tFileOutputDelimited_${at}`];
  return [
    rowsNode(source, INPUT, LINES),
    node(code, settings, schema(columns)),
    fileNode(file, columns, `${at}.csv`),
    connect(source, code, `in${at}`),
    connect(code, file, `out${at}`),
  ];
}

const javaRow = (at, columns, CODE) => flow(at, 'tJavaRow', { CODE }, columns);

const shared = sharedJob();

describe('tJavaRow', () => {
  it('is a map if it only assigns', () => {
    const { job } = imported(item(javaRow(1, ['name', 'n Integer!'], '// copy\noutput_row.name = input_row.name;')));
    expect(job.nodes.tJavaRow_1.outputs[0].columns.map(({ value }) => value)).toEqual(['in1.name', '0']);
  });

  shared.add(
    javaRow(
      1,
      ['id Integer!', 'size', 'kept Double'],
      `output_row.id = input_row.id;
          if (input_row.amount == null) output_row.size = "none";
          else if (input_row.amount > 1) { output_row.size = "big"; output_row.kept = input_row.amount; }
          else output_row.size = "small";`,
    ),
    javaRow(
      2,
      ['n Integer', 'text', 'sum Double!'],
      `try { output_row.n = Integer.parseInt(input_row.name) / 5; }
          catch (NumberFormatException e) { output_row.n = null; System.out.println("bad " + input_row.id); }
          StringBuilder all = new StringBuilder();
          for (String part : input_row.name.split(",")) all.append(part.charAt(0)).append(1.0f);
          double sum = 0;
          for (int i = 0, j = 5; i < 9; i++) { if (i == input_row.id) break; sum += 0.1; j--; }
          switch (input_row.id) { case 1: all.append('!'); case 2: all.append('?'); break; default: sum *= 1; }
          int left = 7;
          while (left > 1) left /= 1.5;
          do { left <<= 2; } while (left < 0);
          output_row.text = all.toString() + left;
          output_row.sum = sum;`,
    ),
    javaRow(
      3,
      ['day'],
      `java.util.Calendar c = java.util.Calendar.getInstance();
          SimpleDateFormat f = new SimpleDateFormat("yyyy-MM-dd");
          c.setTime(f.parse("2024-01-31"));
          c.add(Calendar.MONTH, input_row.id);
          if (input_row.amount == null) input_row.amount = 0.0;
          output_row.day = f.format(c.getTime()) + " " + c.get(Calendar.DAY_OF_WEEK) + " " + input_row.amount;`,
    ),
  );

  it('runs branches, loops and catches as Java does, and an unassigned column keeps its last value', async () => {
    const { files, stdout, stderr } = await shared.result();
    expect(stderr).not.toMatch(/error|warning/);
    expect(files['1.csv']).toBe('1;big;1.5\n2;none;1.5\n3;small;1.5\n');
    expect(files['2.csv']).toBe(';a1.0!?4;0.1\n2;11.0?4;0.2\n;b1.0c1.04;0.30000000000000004\n');
    expect(files['3.csv']).toBe('2024-02-29 5 1.5\n2024-03-31 1 0.0\n2024-04-30 3 0.1\n');
    expect(stdout).toBe('bad 1\nbad 3\nonce\n');
  });

  it('fails the job for an exception that it does not catch', async () => {
    const code = 'try { output_row.n = input_row.amount.intValue(); } catch (NumberFormatException e) {}';
    const { exit, stderr } = await run(javaRow(1, ['n Integer'], code));
    expect([exit, stderr]).toEqual([1, expect.stringContaining('must not be null')]);
  });
});

it('tJava, tJavaRow and tJavaFlex set variables that later subjobs read', async () => {
  const { files, stdout, stderr } = await run([
    context({ total: ['Integer', 10], label: 'none' }),
    node('tJava_1', { CODE: 'context.total = context.total + 1; globalMap.put("unit", "kg");' }),
    javaRow(2, ['total Integer'], 'context.total += input_row.id; output_row.total = context.total;'),
    rowsNode('tFixedFlowInput_3', INPUT, LINES),
    node('tJavaFlex_3', {
      CODE_START: 'String all = "";',
      CODE_MAIN: 'all += row3.id;',
      CODE_END: 'globalMap.put("all", all);',
    }),
    connect('tFixedFlowInput_3', 'tJavaFlex_3', 'row3'),
    node('tJava_4', {
      CODE: `String unit = (String) globalMap.get("unit");
          if (context.total > 15) { context.label = context.total + unit; globalMap.put("big", true); }
          if (context.total > 99) globalMap.put("huge", 1L);`,
    }),
    node('tJava_5', {
      CODE: 'System.out.println(context.label + globalMap.get("all") + globalMap.get("big") + globalMap.get("huge"));',
    }),
    trigger('tJava_1', 'tFixedFlowInput_2'),
    trigger('tFixedFlowInput_2', 'tFixedFlowInput_3'),
    trigger('tFixedFlowInput_3', 'tJava_4'),
    trigger('tJava_4', 'tJava_5'),
  ]);
  expect(stderr).not.toMatch(/error|warning/);
  expect([files['2.csv'], stdout]).toEqual(['12\n14\n17\n', '17kg123truenull\n']);
});

describe('tJavaFlex', () => {
  const loop = { CODE_START: 'for (int i = 1; i <= 3; i++) {', CODE_MAIN: 'made.n = i * i;', CODE_END: '}' };
  const numbering = { CODE_START: 'long n = 0;', CODE_MAIN: 'n++; out5.name += n;', DATA_AUTO_PROPAGATE: true };
  shared.add(
    node('tJavaFlex_4', loop, schema(['n Integer'])),
    fileNode('tFileOutputDelimited_4', ['n Integer'], '4.csv'),
    connect('tJavaFlex_4', 'tFileOutputDelimited_4', 'made'),
    flow(5, 'tJavaFlex', numbering, ['id Integer!', 'name']),
    flow(6, 'tJava', { CODE: 'System.out.println("once");' }, ['id Integer!']),
  );

  it('makes rows in a loop, and copies columns before its code', async () => {
    const { files, stderr } = await shared.result();
    expect(stderr).not.toMatch(/error|warning/);
    expect([4, 5, 6].map((at) => files[`${at}.csv`])).toEqual(['1\n4\n9\n', '1;ann1\n2;122\n3;b,c3\n', '1\n2\n3\n']);
  });
});

it('a tJava that only assigns sets variables, and one with no statement is nothing', () => {
  const nodes = [node('tJava_1', { CODE: '/* later */' }), node('tJava_2', { CODE: 'context.a = "x" + 1;' })];
  expect(componentsOf(context({ a: '' }), nodes, trigger('tJava_1', 'tJava_2'))).toEqual(['set-variables']);
});

it('a password in code does not reach the job', () => {
  const { job } = imported(item(node('tJava_1', { CODE: 'String password = "tiger"; System.out.println(password);' })));
  expect(job.nodes.tJava_1.component).toBe('run-code');
  expect(JSON.stringify(job)).not.toContain('tiger');
});

it.each([
  ['if (input_row.id > 1) continue;', 'loop over the rows'],
  ['output_row.name = input_row.id;', 'has the type String, and is given an Integer'],
  ['java.util.Map m = null;', 'java.util.Map'],
  ['try { } catch (java.io.IOException e) { }', 'Catching only'],
  ['try { } catch (Exception e) { output_row.name = e.getMessage(); }', 'Exception.getMessage'],
  ['Calendar a = Calendar.getInstance(); Calendar b = a;', 'share the object'],
  ['int a = 1;\nif (', 'not valid Java'],
])('refuses %s', (code, reason) => {
  expect(todosOf(javaRow(1, ['name'], code))).toEqual([expect.stringContaining(reason)]);
});

describe('a BigDecimal', () => {
  const prices = (code, column) => [
    rowsNode('tFixedFlowInput_1', ['price BigDecimal'], ['1.50', '2']),
    node('tJavaRow_1', { CODE: `output_row.price = ${code};` }, schema([column])),
    fileNode('tFileOutputDelimited_1', [column], 'out.csv'),
    connect('tFixedFlowInput_1', 'tJavaRow_1', 'row1'),
    connect('tJavaRow_1', 'tFileOutputDelimited_1', 'row2'),
  ];
  const squared = 'input_row.price.multiply(input_row.price)';

  it('is a decimal where its scale cannot show', () => {
    const { job } = imported(item(prices(squared, ['price BigDecimal', { precision: 1 }])));
    expect(job.nodes.tJavaRow_1.outputs[0].columns).toEqual([
      { name: 'price', type: 'decimal(38,18)', value: 'row1.price! * row1.price!' },
    ]);
  });

  it.each([
    [squared, 'price BigDecimal', '2.2500\n4\n'],
    ['"$" + input_row.price', 'price', '$1.50\n$2\n'],
  ])('keeps its scale in %s', async (code, column, lines) => {
    expect((await run(prices(code, column))).files['out.csv']).toBe(lines);
  });
});

it('an Object column may hold text, and any other value if it is only printed', () => {
  const assigning = (code, ...more) => [javaRow(1, ['any Object'], `output_row.any = ${code};`), more];
  const reading = [
    node('tUniqRow_1', {}, schema(['any Object'])),
    connect('tFileOutputDelimited_1', 'tUniqRow_1', 'on'),
  ];
  expect(todosOf(assigning('input_row.id'))).toEqual([]);
  expect(todosOf(assigning('input_row.name', reading))).toEqual([]);
  expect(todosOf(assigning('input_row.id', reading))).toEqual([expect.stringContaining('`any`')]);
});
