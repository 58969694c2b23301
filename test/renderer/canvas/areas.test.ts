import { readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { componentOutlines } from '../../../components-lib/index.ts';
import { samplesFolder } from '../../../main/app-paths.ts';
import { areasOf } from '../../../renderer/canvas/areas.ts';
import { boxesOf, boxOfNote, overlap } from '../../../renderer/canvas/boxes.ts';
import { placesOf } from '../../../renderer/canvas/places.ts';
import { shapesOf } from '../../../renderer/canvas/shapes.ts';

const components = componentOutlines();

function sceneOf(job, subjobs = []) {
  const outline = { diagnostics: [], nodes: {}, links: {}, subjobs };
  const shapes = shapesOf(job, outline, components);
  return { job, outline, shapes, places: placesOf(job, shapes) };
}

const flow = {
  millrace: 1,
  description: 'Shows some rows',
  nodes: { customers: { component: 'fixed-rows' }, show: { component: 'log-rows' } },
  links: { all: { from: 'customers', to: 'show' } },
  layout: { customers: [0, 200], show: [300, 200] },
};

it('a subjob has the description for its title only if it is the whole job', () => {
  expect(areasOf(sceneOf(flow, [['customers', 'show']]))).toMatchObject([{ title: 'Shows some rows' }]);
  const more = { ...flow, nodes: { first: { component: 'wait' }, ...flow.nodes } };
  expect(areasOf(sceneOf(more, [['first'], ['customers', 'show']]))).toMatchObject([{ title: 'Subjob customers' }]);
});

it('a title stands clear of a trigger that enters its frame', () => {
  const job = { ...flow, nodes: { first: { component: 'wait' }, ...flow.nodes } };
  const startOfTitle = (to, first = [0, 0]) => {
    const triggers = [{ from: 'first', on: 'ok', to }];
    const [{ x, indent }] = areasOf(
      sceneOf({ ...job, triggers, layout: { ...job.layout, first } }, [['first'], ['customers', 'show']]),
    );
    return x + indent;
  };
  expect(startOfTitle('show')).toBeLessThan(0);
  expect(startOfTitle('customers')).toBeGreaterThan(88);
  expect(startOfTitle('show', [-300, 400])).toBeGreaterThan(388);
});

it('no node or note of a sample touches another', () => {
  const touching = globSync('**/*.job.json', { cwd: samplesFolder, ignore: '**/out/**' }).flatMap((file) => {
    const { job, places, shapes } = sceneOf(JSON.parse(readFileSync(path.join(samplesFolder, file), 'utf8')));
    const boxes = [...boxesOf(Object.keys(shapes), places, shapes), ...(job.notes ?? []).map(boxOfNote)];
    const grown = boxes.map((box) => ({ ...box, width: box.width + 8, height: box.height + 8 }));
    return grown.flatMap((box, at) =>
      grown.slice(0, at).some((other) => overlap(box, other)) ? `${file} at ${box.x}, ${box.y}` : [],
    );
  });
  expect(touching).toEqual([]);
});
