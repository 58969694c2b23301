import { expect, it } from 'vitest';
import { checkJob } from '../../../codegen/pipeline.ts';
import { componentOutlines } from '../../../components-lib/index.ts';
import { boundsOf, boxOfNote } from '../../../renderer/canvas/boxes.ts';
import { placesOf } from '../../../renderer/canvas/places.ts';
import { shapesOf } from '../../../renderer/canvas/shapes.ts';
import { imported } from './import-job.ts';
import { connect, item, node, rowsNode, schema, tag } from './item.ts';
import { placed } from './project/sample-project.ts';

const source = (name, x, y) => placed(rowsNode(name, ['id'], ['1']), x, y);
const other = (name, x, y, settings = {}) => placed(node(name, settings, schema(['id'])), x, y);
const subjob = (settings) =>
  tag('subjob', {}, ...Object.entries(settings).map(([name, value]) => tag('elementParameter', { name, value })));

const { job } = imported(
  item(
    source('tFixedFlowInput_3', 64, 400),
    other('tLogRow_3', 160, 400),
    source('tFixedFlowInput_4', 300, 396),
    other('tLogRow_4', 400, 396),
    source('tFixedFlowInput_1', 64, 160),
    source('tFixedFlowInput_2', 192, 64),
    other('tOther_1', 192, 170, { LABEL: '<b>__UNIQUE_NAME__</b> __TABLE__', TABLE: '"orders"', COMMENT: 'Daily' }),
    other('tLogRow_1', 320, 160),
    other('tLogRow_2', 320, 224),
    connect('tFixedFlowInput_1', 'tOther_1', 'main'),
    connect('tFixedFlowInput_2', 'tOther_1', 'lookup', 'FLOW', { lineStyle: 8 }),
    connect('tOther_1', 'tLogRow_1', 'good'),
    connect('tOther_1', 'tLogRow_2', 'bad'),
    connect('tFixedFlowInput_3', 'tLogRow_3', 'row3'),
    connect('tFixedFlowInput_4', 'tLogRow_4', 'row4'),
    tag('note', { text: 'Behind all\r\npassword=abc123', posX: 100, posY: 100, sizeWidth: 600, sizeHeight: 400 }),
    subjob({ UNIQUE_NAME: 'tFixedFlowInput_1', SUBJOB_TITLE: 'Load orders' }),
  ),
);

it("keeps Talend's rows and columns", () => {
  const order = (axis, ...names) =>
    names.slice(1).map((name, at) => Math.sign(job.layout[name][axis] - job.layout[names[at]][axis]));
  expect(order(0, 'tFixedFlowInput_1', 'tOther_1', 'tLogRow_1', 'tLogRow_2')).toEqual([1, 1, 0]);
  expect(order(0, 'tFixedFlowInput_3', 'tLogRow_3', 'tFixedFlowInput_4')).toEqual([1, 1]);
  const down = [
    'tFixedFlowInput_2',
    'tFixedFlowInput_1',
    'tOther_1',
    'tLogRow_1',
    'tLogRow_2',
    'tLogRow_3',
    'tLogRow_4',
  ];
  expect(order(1, ...down)).toEqual([1, 0, 0, 1, 1, 0]);
});

it('lets no nodes, notes or frames overlap as the canvas draws them', () => {
  const { outline } = checkJob(JSON.stringify(job));
  const shapes = shapesOf(job, outline, componentOutlines());
  const boxOf = (names) => boundsOf(names, placesOf(job, shapes), shapes);
  const framed = ({ x, y, width, height }) => ({ x: x - 20, y: y - 42, width: width + 40, height: height + 62 });
  const overlaps = (boxes) =>
    boxes.filter((a, at) =>
      boxes
        .slice(at + 1)
        .some((b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height),
    );
  expect(outline.subjobs).toHaveLength(3);
  expect(overlaps(Object.keys(job.nodes).map((name) => boxOf([name])))).toEqual([]);
  expect(overlaps([...outline.subjobs.map(boxOf).map(framed), ...job.notes.map(boxOfNote)])).toEqual([]);
});

it('keeps notes, labels, comments and titles', () => {
  expect(job.notes).toMatchObject([{ text: 'Behind all\npassword=***' }]);
  expect(job.nodes.tOther_1.description).toBe('orders · Daily');
  expect(job.nodes.tFixedFlowInput_1.description).toBe('Load orders');
});
