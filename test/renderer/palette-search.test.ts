import { expect, it } from 'vitest';
import { componentOutlines } from '../../components-lib/index.ts';
import { searchComponents } from '../../renderer/palette/search.ts';

const join = componentOutlines().find(({ name }) => name === 'join');
const own = { ...join, name: './fuzzy-join', title: 'Fuzzy join', aliases: [], group: 'project' };
const search = (query: string) =>
  searchComponents([...componentOutlines(), own], query).flatMap(({ members }) =>
    members.map(({ component }) => component.name),
  );

it('puts the best match first, whichever group it is in', () => {
  expect(search('Join')[0]).toBe('join');
  expect(search('Join')).toContain('./fuzzy-join');
  expect(search('fuzzy')[0]).toBe('./fuzzy-join');
  expect(search('tMap')[0]).toBe('map');
});
