import { expect, it } from 'vitest';
import { componentOutlines } from '../../components-lib/index.ts';
import type { Job } from '../../model/job.ts';
import { freePlace, placesOf, roomFor } from '../../renderer/canvas/places.ts';
import { shapesOf } from '../../renderer/canvas/shapes.ts';

const read = { component: 'read-csv' };
const job: Job = {
  millrace: 1,
  nodes: { left: read, right: read, match: { component: 'join' }, constructor: read },
  links: { a: { from: 'left', to: 'match' }, b: { from: 'right', to: 'match.right' } },
};
const shapes = shapesOf(job, { diagnostics: [], nodes: {}, links: {}, subjobs: [] }, componentOutlines());

function fromTheTop(job: Job): string[] {
  return Object.entries(placesOf(job, shapes))
    .sort(([, a], [, b]) => a.y - b.y)
    .map(([name]) => name);
}

it('lays sources out in the order of their ports, and subjobs in the order of the file', () => {
  expect(fromTheTop(job)).toEqual(['left', 'match', 'right', 'constructor']);
  const swapped = { a: { from: 'left', to: 'match.right' }, b: { from: 'right', to: 'match.left' } };
  expect(fromTheTop({ ...job, links: swapped })).toEqual(['right', 'match', 'left', 'constructor']);
});

it('keeps the places that the job gives, and puts the other nodes below', () => {
  const placed: Job = { ...job, layout: { right: [5, 500], gone: [0, 0] } };
  expect(placesOf(placed, shapes).right).toEqual({ x: 5, y: 500 });
  expect(fromTheTop(placed)[0]).toBe('right');
});

it('finds a new node a place that no node has', () => {
  const places = { left: { x: 0, y: 0 }, match: { x: 296, y: 0 } };
  const place = freePlace(places, shapes, 'left');
  expect(place.x).toBe(296);
  expect(place.y).toBeGreaterThan(shapes.match?.height ?? Infinity);
});

it('puts a node that follows no other below them all, and not into a gap of their subjob', () => {
  const places = { left: { x: 0, y: 0 }, match: { x: 296, y: 400 } };
  expect(freePlace(places, shapes, undefined).y).toBeGreaterThan(400 + (shapes.match?.height ?? Infinity));
});

it('moves a node that is put into a backward link off the nodes that it covers', () => {
  const backward: Job = { ...job, layout: { left: [300, 0], match: [0, 0], right: [150, 10], constructor: [0, 900] } };
  const { right } = roomFor(backward, shapes, 'right', { from: 'left', to: 'match' });
  expect(right.x).toBe(150);
  expect(right.y).toBeGreaterThan(Math.max(shapes.left.height, shapes.match.height));
});
