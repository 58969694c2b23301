import { describe, expect, it } from 'vitest';
import { DECLARATIONS } from '../../../codegen/own/declarations.ts';
import { ownComponentsOf } from '../../../codegen/own/load.ts';
import { MILLRACE_TYPES, MILLRACE_VALUES } from '../../../codegen/own/millrace-module.ts';
import { checkJob } from '../../../codegen/pipeline.ts';
import { lineageOf } from '../../../codegen/references/lineage.ts';
import { followRename } from '../../../codegen/references/rename.ts';
import { job, read, through } from '../../support/job-parts.ts';
import { checkWith, DOCUMENTED, payees, problemsOf, projectWith, step, stepping } from './own-jobs.ts';

const PASS = 'eachRow(row, { emit }) { emit.out(row); }';

describe('a broken file is reported with its line', () => {
  it.for([
    [step('eachRow() { ) }'), '4: Unexpected ")".'],
    [step(PASS, 'interface A { a: 1 } throw new Error("Not now");'), '2: Not now.'],
    [
      step(PASS, 'const one = 1; function f() { one = 2; }'),
      '2: This assignment will throw because "one" is a constant.',
    ],
    [step(PASS, 'await 1;'), '2: Top-level await is currently not supported in a component.'],
    [step(PASS, 'import a from "lodash";'), '2: It imports `lodash`, but a component can import only `millrace`'],
    [step(PASS, 'import { filepath } from "millrace";'), '2: `millrace` has no `filepath`. Did you mean `filePath`?'],
    [step('read: () => import("x"), columns: []'), '4: A component can load modules only by `import … from`'],
    [{ 'components/step.ts': 'export const a = 1;' }, ' It must end with `export default defineComponent({ … })`.'],
    [step(''), '3: The definition needs exactly one of `eachRow`, `eachGroup` and `read`.'],
    [step(`${PASS},\noutput: {}`), '5: The definition cannot have `output`. Did you mean `outputs`?'],
    [step(`name: 'filter', ${PASS}`), '4: `name` is not needed: a component is named after its file.'],
    [step('eachGroup() {}'), '3: `groupBy` '],
    [step('async eachRow() {}'), '4: `eachRow` cannot be async or a generator.'],
    [step(`settings: {\nday: z.date() }, ${PASS}`), '5: `settings.day` has no form.'],
    [step(`settings: { n: z.string().transform(Number) }, ${PASS}`), '4: `settings.n` has no form.'],
    [
      step(`settings: { n: z.string().meta({ editor: 'sheet' }) }, ${PASS}`),
      '4: `settings.n` has a `meta` whose `editor` ',
    ],
    [
      step(`settings: { n: z.int().meta({ editor: 'encoding' }) }, ${PASS}`),
      '4: `settings.n` has a `meta` whose `editor` is only for text and booleans.',
    ],
    [
      step(`settings: { n: z.int().meta({ when: { a: 1 } }) }, ${PASS}`),
      '4: `settings.n` has a `meta` whose `when.a` must be a list of values',
    ],
    [step(`settings: { n: 3 }, ${PASS}`), '4: `settings.n` must be a schema, such as z.string().'],
    [
      step(`settings: { sequential: z.int() }, ${PASS}`),
      '4: `settings.sequential` has a name that Millrace uses itself.',
    ],
    [step(`settings: { c: inputColumn('text') }, ${PASS}`), '4: inputColumn takes any of string, date'],
    [step('eachRow(row) { shape.parse(row); }', 'const shape = z.int();'), '2: `z` exists only while a job is checked'],
  ] as const)('case %#', ([files, fault]) => {
    expect(problemsOf(files, stepping(['n int']))).toEqual([
      expect.stringContaining(`\`step\` uses the component \`./step\`, which is broken. components/step.ts:${fault}`),
    ]);
  });

  it.for([
    ['outputs: { out: { adds: () => {\nthrow new Error("No"); } } }', '5: No.'],
    ['summary: (settings) => settings.a.b', '4: Cannot read properties of undefined'],
    [
      'outputs: { out: {\nadds: [{ name: "m", type: "integer" }] } }',
      '5: `outputs.out.adds[0].type` is "integer", which is no type.',
    ],
    ['outputs: { out: { keeps: ["nn"] } }', '4: `outputs.out.keeps` names `nn`, which the input does not have.'],
    ['outputs: { out: { keeps: [], changes: ["n"] } }', '4: `outputs.out.changes` names `n`, which `keeps` lacks.'],
  ])('also where only a node shows it: %s', ([member, fault]) => {
    expect(problemsOf(step(`${member}, ${PASS}`), stepping(['n int']))).toEqual([
      expect.stringContaining(`\`step\` has a fault in its component. components/step.ts:${fault}`),
    ]);
  });

  it('and is not even run for a job that does not use it', () => {
    const files = { ...DOCUMENTED, ...step(PASS, 'globalThis.wasRun = true; throw 1;') };
    expect(problemsOf(files, payees)).toEqual([]);
    expect(globalThis.wasRun).toBeUndefined();
  });

  it('and its node keeps its links, and its subjob', () => {
    const { outline } = checkWith({ 'components/check-iban.ts': '(' }, payees);
    expect(outline.diagnostics).toHaveLength(1);
    expect(Object.keys(outline.links)).toEqual(['all', 'good', 'bad']);
    expect(outline.subjobs).toHaveLength(1);
  });
});

describe('a name', () => {
  const using = (component: string) => through(['n int'], { component });

  it('that a built-in has leaves the built-in alone', () => {
    const files = { 'components/log-rows.ts': step(PASS)['components/step.ts'] };
    const summaryOf = (component: string) => checkWith(files, using(component)).outline.nodes.step.summary;
    expect([summaryOf('log-rows'), summaryOf('./log-rows')]).toEqual(['all rows', 'Step']);
  });

  it('that is not found gets a hint', () => {
    expect(problemsOf(DOCUMENTED, using('check-iban'))[0]).toContain('Did you mean `./check-iban`?');
    expect(problemsOf(DOCUMENTED, using('./check-ibn'))[0]).toContain(
      'but the project has no `components/check-ibn.ts`. Did you mean `./check-iban`?',
    );
    expect(checkJob(JSON.stringify(using('./a'))).outline.diagnostics[0].message).toContain('the job is in no project');
  });
});

describe("a node's settings", () => {
  const tidy = (settings: object) => through(['n int', 's string'], { component: './check-iban', ...settings });

  it.for([
    [{}, 'In `step`, `iban` is missing.'],
    [{ iban: 'x' }, 'In `step`, `iban` names the column `x`'],
    [{ iban: 'n' }, 'In `step`, `iban` names `n`, which is int, but it must be `string`.'],
    [{ iban: 's', into: 'n' }, 'In `step`, `into` gives the output `out` a second column `n`. Choose another name.'],
  ] as const)('are checked: %j', ([settings, message]) => {
    expect(problemsOf(DOCUMENTED, tidy(settings))).toEqual([expect.stringContaining(message)]);
  });

  it('can be refused by the component', () => {
    const files = step(`check: (_, input) => input.length < 2 ? 'It needs two columns.' : undefined, ${PASS}`);
    expect(problemsOf(files, stepping(['n int']))).toEqual([
      '`step` cannot run with these settings. It needs two columns.',
    ]);
  });

  it('can be folded, and can ask for suggestions', () => {
    const files = step(`settings: {
      mark: z.string().meta({ editor: 'delimiter' }).default(',').meta({ more: 'Text' }),
      letters: template.optional().meta({ editor: 'encoding', when: { mark: 'set' } }),
    }, ${PASS}`);
    const [outline] = ownComponentsOf(projectWith(files)).outlines;
    expect(outline?.initial).toEqual({});
    expect(outline?.settings.properties).toMatchObject({
      mark: { editor: 'delimiter', more: 'Text' },
      letters: { editor: 'encoding', when: { mark: 'set' }, mark: { role: 'text' } },
    });
  });

  it('start with the names that a rename must find', () => {
    expect(ownComponentsOf(projectWith(DOCUMENTED)).outlines[0]).toMatchObject({
      name: './check-iban',
      group: 'project',
      initial: { iban: '', into: 'country' },
      outputs: [{ name: 'out' }, { name: 'reject', role: 'reject' }],
    });
  });
});

describe('references lead through an own component', () => {
  const project = projectWith(DOCUMENTED);
  const drawn = job(
    {
      load: read('in.csv', 'name string', 'account string'),
      tidy: { component: './check-iban', iban: 'account', into: 'land' },
      keep: { component: 'filter', condition: 'row.account > row.land' },
    },
    { all: 'load > tidy', good: 'tidy > keep', kept: 'keep > out.csv', bad: 'tidy.reject > bad.csv' },
  );
  const renamed = (node: string, path: (string | number)[]) =>
    followRename(drawn, { kind: 'setting', node, path, to: 'x' }, project)
      .filter((change) => change.node !== 'load')
      .map(({ after }) => after);

  it('for renames', () => {
    expect(renamed('load', ['columns', 1, 'name'])).toEqual(['x', 'row.x > row.land']);
    expect(renamed('tidy', ['into'])).toEqual(['row.account > row.x']);
  });

  it('for lineage', () => {
    expect(lineageOf(drawn, { link: 'all', column: 'account' }, project).links).toEqual({
      all: ['account'],
      good: ['account', 'land'],
      kept: ['account', 'land'],
      bad: ['account', 'error'],
    });
  });
});

it("the editor's types declare what the module has, and no more", () => {
  const declared = Array.from(DECLARATIONS.matchAll(/export \w+ (\w+)/g), ([, name]) => name);
  expect(new Set(declared)).toEqual(new Set([...Object.keys(MILLRACE_VALUES), ...MILLRACE_TYPES]));
  for (const owner of ['z', 'exact']) {
    const members = new RegExp(`export const ${owner}: \\{(.*?)\\n  \\};`, 's').exec(DECLARATIONS)[1];
    for (const [, name] of members.matchAll(/^ {4}(\w+)/gm))
      expect(MILLRACE_VALUES[owner][name]).toBeTypeOf('function');
  }
});
