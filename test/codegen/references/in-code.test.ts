import { expect, test } from 'vitest';
import { checkJob, generateCode } from '../../../codegen/pipeline.ts';
import { linesOf } from '../../../codegen/references/in-code.ts';
import { job, read } from '../../support/job-parts.ts';

test('a node and a link have their own lines, even under one name', async () => {
  const keep = { component: 'filter', condition: 'row.n > 41', description: 'load: not a heading' };
  const checked = checkJob(
    JSON.stringify(job({ load: read('in.csv', 'n int'), keep }, { keep: 'load > keep', kept: 'keep > out.csv' })),
  );
  const code = await generateCode(checked, 'job');
  const { nodes, links } = linesOf(code, checked.outline);
  const textOf = (ranges = [] as (typeof nodes)[string]) =>
    ranges.map(([first, last]) =>
      code
        .split('\n')
        .slice(first - 1, last)
        .join('\n')
        .trim(),
    );

  expect(textOf(nodes.load)).toEqual([expect.stringMatching(/^\/\/ load: read in\.csv\n[^]*csvReader[^]*;$/)]);
  expect(textOf(nodes.keep)).toEqual([expect.stringMatching(/^\/\/ keep: keep rows[^]*41[^]*\}$/)]);
  expect(textOf(nodes.keep)[0]).not.toContain('csvWriter');
  expect(textOf(links.keep)).toEqual([
    expect.stringContaining('partitioner('),
    expect.stringMatching(/^function onKeep/),
  ]);
});

test('a node whose code is all in its stage has those lines, and not those of the node after it', async () => {
  const inbox = { component: 'list-files', path: '*.csv' };
  const checked = checkJob(JSON.stringify(job({ inbox }, { files: 'inbox > out.csv' })));
  const code = await generateCode(checked, 'job');
  const { nodes } = linesOf(code, checked.outline);
  const textOf = (node: string) =>
    nodes[node]?.map(([first, last]) =>
      code
        .split('\n')
        .slice(first - 1, last)
        .join('\n'),
    );
  expect(textOf('inbox')).toEqual([expect.stringMatching(/^ *\/\/ inbox: list[^]*giveFiles\(/)]);
  expect(textOf('save_files')).toEqual([expect.stringMatching(/^ *\/\/ save_files: write[^]*csvWriter/)]);
});
