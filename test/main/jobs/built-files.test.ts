import { expect, it } from 'vitest';
import { manifestWith } from '../../../main/jobs/built-files.ts';

it('a manifest that Windows saved with a byte order mark is added to', () => {
  expect(JSON.parse(manifestWith({ a: '1' }, '\uFEFF{ "name": "own" }'))).toEqual({
    name: 'own',
    dependencies: { a: '1' },
  });
});

it.each(['{', '[]', '{ "dependencies": 1 }'])('the manifest %s is named as damaged', (text) => {
  expect(() => manifestWith({ a: '1' }, text)).toThrow('its package.json is damaged');
});
