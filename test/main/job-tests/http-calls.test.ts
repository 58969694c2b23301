import { expect, it } from 'vitest';
import { serve } from '../../support/echo-server.ts';
import { job } from '../../support/job-parts.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { tried } from './tried.ts';

const scratch = scratchFolder();

it('sends the GET of a call-http only where the test keeps it, and never a POST', async () => {
  const { url, seen } = await serve();
  const call = (method) => ({ component: 'call-http', method, url: JSON.stringify(url) });
  const calls = job({ get: call('GET'), post: call('POST') }, { got: 'get > got.csv', sent: 'post > sent.csv' });
  const answers = [{ status: 200, response: 'given' }];
  const tests = {
    silent: { expect: { got: [] } },
    given: { given: { get: answers }, keep: ['post'], expect: { got: answers, sent: [] } },
    kept: { keep: ['get', 'post'], expect: { got: { count: 1 }, sent: [] } },
  };
  const { outcomes } = await tried(scratch, calls, { partitions: [1], tests });
  expect(outcomes).toEqual([expect.stringContaining('`get` would read real data'), 'passed', 'passed']);
  expect(seen.map(({ method }) => method)).toEqual(['GET']);
});
