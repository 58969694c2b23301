import { describe, expect, it } from 'vitest';
import { componentOutlines } from '../../../components-lib/index.ts';
import { withEveryColumn } from '../../../model/edits/fixed-fields.ts';
import { addLink, canLink, outputsOf, removeLinks, renameLink } from '../../../model/edits/links.ts';
import { withMappedColumns } from '../../../model/edits/mapped-columns.ts';
import { addNode, moveNodes, removeNodes, renameNode } from '../../../model/edits/nodes.ts';
import { describeJob, emptyJob, setParallel } from '../../../model/edits/sections.ts';
import { setSetting } from '../../../model/edits/settings.ts';
import { addTrigger, removeTriggers, setTriggerOutcome } from '../../../model/edits/triggers.ts';
import { addVariable, changeVariable, removeVariable, renameVariable } from '../../../model/edits/variables.ts';
import { formatJob } from '../../../model/job-text.ts';
import type { Job } from '../../../model/job.ts';

const components = componentOutlines();
const outputs = [{ name: 'known' }, { name: 'unknown' }];

/** So that an edit which changes its argument throws. */
function frozen(job: Job): Job {
  return JSON.parse(JSON.stringify(job), (_, value) => Object.freeze(value));
}

const job = frozen({
  millrace: 1,
  context: { url: { type: 'string', value: 'a' } },
  environments: { live: { url: 'b' } },
  nodes: {
    readCustomers: { component: 'read-csv' },
    readCities: { component: 'read-csv' },
    readCsv: { component: 'read-csv', path: 'data/zip-codes.csv.gz' },
    match: { component: 'map', lookups: [{ link: 'cities', join: 'inner' }], outputs },
    save: { component: 'write-csv' },
    log: { component: 'log-rows' },
  },
  links: {
    customers: { from: 'readCustomers', to: 'match' },
    cities: { from: 'readCities', to: 'match.lookup' },
    known: { from: 'match', to: 'save' },
    unknown: { from: 'match.unknown', to: 'log' },
  },
  triggers: [{ from: 'match', on: 'ok', to: 'readCsv' }],
  layout: { match: [1, 2], save: [3, 4] },
});

const port = (node: string, port: string) => ({ node, port });

describe('nodes', () => {
  it('get a free name and a place', () => {
    const component = components.find(({ name }) => name === 'read-csv') ?? expect.unreachable();
    const added = addNode(job, component, { x: 10.4, y: 20 });
    expect(added.name).toBe('readCsv2');
    expect(added.job.layout?.readCsv2).toEqual([10, 20]);
  });

  it('start on the connection that the job used last, else on the project’s first, else on a URL', () => {
    const added = (name: string, to: typeof job, connections: string[]) => {
      const component = components.find((one) => one.name === name) ?? expect.unreachable();
      const result = addNode(to, component, { x: 0, y: 0 }, connections);
      return result.job.nodes[result.name];
    };
    const using = {
      ...job,
      nodes: { a: { component: 'run-sql', connection: 'books' }, b: { component: 'run-sql', connection: 'gone' } },
    };
    expect(added('write-db', job, [])).toEqual({ component: 'write-db', url: 'sqlite:out/data.db', table: '' });
    expect(added('write-db', job, ['shop', 'books'])).toEqual({ component: 'write-db', connection: 'shop', table: '' });
    expect(added('run-sql', using, ['shop', 'books'])).toEqual({ component: 'run-sql', connection: 'books', sql: '' });
    expect(added('read-http', job, ['shop'])).toEqual(added('read-http', job, []));
  });

  it('change one line of the file when they move', () => {
    expect(formatJob(moveNodes(job, { match: { x: 5, y: 6 } }))).toBe(formatJob(job).replace('[1, 2]', '[5, 6]'));
  });

  it('are renamed in place, in links, triggers and the layout', () => {
    expect(formatJob(renameNode(job, 'match', 'enrich'))).toBe(formatJob(job).replaceAll('"match', '"enrich'));
  });

  it('take their links, triggers, places and lookups with them', () => {
    const without = removeNodes(job, components, ['match']);
    expect([without.links, without.triggers, without.layout]).toEqual([undefined, [], { save: [3, 4] }]);
    expect(removeNodes(job, components, ['readCities']).nodes.match).toEqual({ component: 'map', outputs });
  });
});

describe('links', () => {
  it('are listed by the map that looks them up, under the name of the file that they carry', () => {
    const added = addLink(job, components, port('readCsv', 'out'), port('match', 'lookup')).job;
    expect(added.links?.zipCodes).toEqual({ from: 'readCsv', to: 'match.lookup' });
    expect(added.nodes.match?.lookups).toMatchObject([{ link: 'cities' }, { link: 'zipCodes', keys: [] }]);
    expect(formatJob(removeLinks(added, components, ['zipCodes']))).toBe(formatJob(job));
  });

  it('are renamed in the lookups too', () => {
    expect(formatJob(renameLink(job, components, 'cities', 'towns'))).toBe(
      formatJob(job).replaceAll('"cities"', '"towns"'),
    );
  });

  it('neither close a cycle nor enter a full port', () => {
    expect(canLink(job, components, port('readCsv', 'out'), port('match', 'lookup'))).toBe(true);
    expect(canLink(job, components, port('readCsv', 'out'), port('match', 'main'))).toBe(false);
    expect(canLink(job, components, port('save', 'reject'), port('match', 'lookup'))).toBe(false);
    expect(canLink(job, components, port('match', 'known'), port('match', 'lookup'))).toBe(false);
  });
});

describe('settings', () => {
  const sources = ({ links = {} }: Job) => [links.known?.from, links.unknown?.from];

  it('are set and removed at any depth', () => {
    const set = setSetting(job, 'match', ['lookups', 0, 'keys', 0, 'column'], 'city');
    expect(set.nodes.match?.lookups).toEqual([{ link: 'cities', join: 'inner', keys: [{ column: 'city' }] }]);
    expect(setSetting(set, 'match', ['lookups', 0, 'keys'], undefined)).toEqual(job);
  });

  it('keep links on an output that is renamed or moved', () => {
    expect(sources(setSetting(job, 'match', ['outputs', 1, 'name'], 'lost'))).toEqual(['match', 'match.lost']);
    expect(sources(setSetting(job, 'match', ['outputs'], outputs.toReversed()))).toEqual([
      'match.known',
      'match.unknown',
    ]);
  });

  it('drop the links of an output that is removed', () => {
    expect(sources(setSetting(job, 'match', ['outputs', 0], undefined))).toEqual([undefined, 'match.unknown']);
  });

  it('map each input column once, under a free name', () => {
    const inputs = [
      { row: 'orders', column: 'id' },
      { row: 'items', column: 'id' },
      { row: 'items', column: 'Unit price' },
    ];
    expect(withMappedColumns([{ name: 'id', value: 'orders.id' }], inputs)).toEqual([
      { name: 'id', value: 'orders.id' },
      { name: 'items_id', value: 'items.id' },
      { name: 'Unit price', value: 'items["Unit price"]' },
    ]);
  });
});

describe('the job’s own sections', () => {
  it('appear in their usual places, and go when they are empty', () => {
    const filled = describeJob(addVariable(setParallel(emptyJob(), { partitions: 2 })), 'Copies');
    expect(Object.keys(filled)).toEqual(['millrace', 'description', 'context', 'parallel', 'nodes']);
    const emptied = describeJob(removeVariable(setParallel(filled, { partitions: undefined }), 'variable'), '');
    expect(formatJob(emptied)).toBe(formatJob(emptyJob()));
  });

  it('keep the environments in step with the variables', () => {
    expect(renameVariable(job, 'url', 'target').environments).toEqual({ live: { target: 'b' } });
    expect(removeVariable(job, 'url').environments).toEqual({ live: {} });
  });

  it('hold no value of a variable that becomes a secret', () => {
    const { context, environments } = changeVariable(job, 'url', { secret: true });
    expect([context, environments]).toEqual([{ url: { type: 'string', secret: true } }, { live: {} }]);
  });

  it('add, change and remove triggers', () => {
    const changed = removeTriggers(setTriggerOutcome(addTrigger(job, 'save', 'readCsv'), 1, 'error'), [0]);
    expect(changed.triggers).toEqual([{ from: 'save', on: 'error', to: 'readCsv' }]);
  });
});

describe('the ports of record types', () => {
  const [order, item] = [{ name: 'order' }, { name: 'item' }];
  const mixed = frozen({
    millrace: 1,
    nodes: { read: { component: 'read-fixed-width', recordTypes: [order, item] } },
    links: { a: { from: 'read', to: 'x' }, b: { from: 'read.item', to: 'y' }, c: { from: 'read.reject', to: 'z' } },
  });
  const starts = ({ links = {} }: Job) => Object.values(links).map(({ from }) => from);

  it('keep their links through a rename or a move, and take them along when removed', () => {
    expect(starts(setSetting(mixed, 'read', ['recordTypes', 1, 'name'], 'line'))).toEqual([
      'read',
      'read.line',
      'read.reject',
    ]);
    expect(starts(setSetting(mixed, 'read', ['recordTypes'], [item, order]))).toEqual([
      'read.order',
      'read.item',
      'read.reject',
    ]);
    expect(starts(setSetting(mixed, 'read', ['recordTypes'], [item]))).toEqual(['read.item', 'read.reject']);
  });

  it('stand before the reject port', () => {
    expect(outputsOf(mixed, components, 'read').map(({ name }) => name)).toEqual(['order', 'item', 'reject']);
  });
});

it('gives a fixed-width writer a field for each column that has none, wide enough for its type', () => {
  const types = { id: 'int', code: 'string(3)', price: 'decimal(8,2)', rate: 'decimal(2,2)', day: 'date' };
  const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
  const fields = [
    { column: 'id', width: 6, align: 'zeros' },
    { column: '', width: 1 },
  ];
  expect(withEveryColumn(fields, columns)).toEqual([
    fields[0],
    { column: 'code', width: 3 },
    { column: 'price', width: '-999999.99'.length },
    { column: 'rate', width: '-0.99'.length },
    { column: 'day', width: 10 },
  ]);
});
