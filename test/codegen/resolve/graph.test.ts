import { expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { job, read, write } from '../../support/job-parts.ts';

it.each(['Load > save', 'load > svae'])(
  'the link %s has one error, and the node that it misspells has none',
  (rows) => {
    const text = JSON.stringify(job({ load: read('in.csv', 'n int'), save: write('out.csv') }, { rows }));
    expect(checkJob(text).outline.diagnostics).toMatchObject([
      { link: 'rows', message: expect.stringContaining('Did you mean') },
    ]);
  },
);
