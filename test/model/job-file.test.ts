import { expect, it } from 'vitest';
import { parseJob } from '../../model/job-file.ts';

const withKeys = (members: string) => `{ "millrace": 1, "nodes": {},\n${members} }`;

it.each([
  ['nothing', ' \n', 'The job file is empty.'],
  ['a comma too many', withKeys('"links": {},'), 'is there a comma too many?'],
  ['a comma too few', withKeys('"links": {} "layout": {}'), 'a comma is expected.'],
  ['a comment', withKeys('// soon\n"links": {}'), 'JSON has no comments.'],
  ['a Windows path', withKeys('"description": "C:\\data"'), 'a backslash in a text must be written \\\\.'],
  ['its end cut off', '{ "millrace": 1, "nodes": {', 'a closing } is expected.'],
  ['a list', '[]', 'The job file must be an object, not an array.'],
  ['no version', '{ "nodes": {} }', '`millrace` must be 1'],
  ['a later version', '{ "millrace": 2, "nodes": {} }', '`millrace` must be 1, the format that this version'],
  ['no nodes', '{ "millrace": 1 }', '`nodes` is missing.'],
  ['a misspelt key', withKeys('"lnks": {}'), 'has no setting `lnks`. Did you mean `links`?'],
  ['a misspelt key of a link', withKeys('"links": { "a": { "from": "x", "to": "y", "srt": [] } }'), 'mean `sort`?'],
  ['a key twice', withKeys('"nodes": {}'), '`nodes` stands twice in one object'],
  ['a name that is no identifier', withKeys('"context": { "my var": { "type": "int" } }'), 'must be a name of letters'],
  ['the name __proto__', withKeys('"context": { "__proto__": { "type": "int" } }'), '`__proto__` cannot be a name.'],
  ['an unknown type', withKeys('"context": { "n": { "type": "integer" } }'), 'is "integer", which is no type.'],
  [
    'an unknown trigger',
    withKeys('"triggers": [{ "from": "a", "on": "fail", "to": "b" }]'),
    'Use `ok`, `error`, `if` or `body`.',
  ],
  ['no partitions', withKeys('"parallel": { "partitions": 0 }'), 'a whole number from 1 to 256'],
  ['the size of a data file', ' '.repeat(17 << 20), 'is larger than 16 MiB'],
  ['too many nodes', JSON.stringify({ nodes: { ...Array(5001).fill({}) } }), 'has 5001 nodes, and may have 5000'],
  ['nesting without end', '['.repeat(100_000), 'is nested too deeply'],
])('a job file with %s is refused, with the cause', (_what, text, says) => {
  expect(parseJob(text)).toMatchObject({
    diagnostics: [{ code: 'invalid-job', severity: 'error', message: expect.stringContaining(says) }],
  });
});

it('a fault is placed by line and column', () => {
  expect(parseJob(withKeys('  "links": 3')).diagnostics).toMatchObject([{ line: 2, column: 3 }]);
  expect(parseJob(withKeys('  "links" {}')).diagnostics).toMatchObject([{ line: 2, column: 11 }]);
});

it('an unknown key is placed where it stands, not where its object starts', () => {
  expect(parseJob(withKeys('  "lnks": {}')).diagnostics).toMatchObject([{ line: 2, column: 3 }]);
});

it('a byte order mark is passed over, and keys keep their order', () => {
  expect(Object.keys(parseJob('\uFEFF{ "nodes": {}, "millrace": 1 }').job ?? {})).toEqual(['nodes', 'millrace']);
});

it('a long number keeps its digits', () => {
  const { job } = parseJob(withKeys('"context": { "id": { "type": "int", "value": 9007199254740993 } }'));
  expect(job?.context?.id.value).toBe('9007199254740993');
});
