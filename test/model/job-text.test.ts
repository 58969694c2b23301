import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatJob } from '../../model/job-text.ts';
import type { Job } from '../../model/job.ts';

describe('formatJob', () => {
  it('gives each node, column, link and place a line, in the order of the keys', () => {
    const columns = [
      { name: 'id', type: 'int' },
      { type: 'string', name: 'name' },
    ];
    const job: Job = {
      millrace: 1,
      parallel: { partitions: 2 },
      nodes: { read: { component: 'read-csv', columns }, once: { component: 'dedupe', keys: ['id', 'name'] } },
      layout: { read: [0, 0], once: [300, -20] },
      links: { people: { from: 'read', to: 'once', sort: undefined } },
      triggers: [],
    };
    expect(formatJob(job)).toBe(`{
  "millrace": 1,
  "parallel": { "partitions": 2 },
  "nodes": {
    "read": {
      "component": "read-csv",
      "columns": [
        { "name": "id", "type": "int" },
        { "type": "string", "name": "name" }
      ]
    },
    "once": { "component": "dedupe", "keys": ["id", "name"] }
  },
  "layout": {
    "read": [0, 0],
    "once": [300, -20]
  },
  "links": {
    "people": { "from": "read", "to": "once" }
  },
  "triggers": []
}
`);
  });

  it('keeps a long column on one line', () => {
    const column = { name: 'total', value: 'x'.repeat(200) };
    const text = formatJob({ millrace: 1, nodes: { map: { component: 'map', columns: [column] } } });
    expect(text).toContain(`\n        { "name": "total", "value": "${column.value}" }\n`);
  });

  it('loses nothing, and is stable', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (setting) => {
        const job: Job = { millrace: 1, nodes: { node: { component: 'any', setting } } };
        const text = formatJob(job);
        expect(JSON.stringify(JSON.parse(text))).toBe(JSON.stringify(job));
        expect(formatJob(JSON.parse(text))).toBe(text);
      }),
    );
  });
});
