import { expect, it } from 'vitest';
import { clipped, wrapped } from '../../../renderer/export/picture-text.ts';

const measure = (text: string) => [...text].length;

it('clips a text between characters', () => {
  expect([clipped('😀😀😀😀', 3, measure), clipped('abc', 3, measure)]).toEqual(['😀😀…', 'abc']);
});

it('wraps at spaces, breaks a long word and keeps empty lines', () => {
  expect(wrapped('one two three\n\nunbreakable', 7, measure)).toEqual(['one two', 'three', '', 'unbreak', 'able']);
});
