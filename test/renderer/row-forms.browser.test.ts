import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { job } from '../support/job-parts.ts';
import { openStudio } from './studio-page.ts';

const drawn = job(
  {
    given: { component: 'fixed-rows', columns: [], rows: [] },
    choose: { component: 'select' },
    split: { component: 'split-to-rows', column: 'note', by: 'delimiter', columns: [], numberColumn: 'n' },
    make: {
      component: 'generate-rows',
      count: 1,
      columns: [{ name: 'n', type: 'int', generator: 'sequence', start: 5 }],
    },
  },
  { a: 'given > choose', b: 'choose > b.csv', c: 'make > c.csv' },
);

describe.skipIf(skipsBrowserTests)('the studio', () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  it('edits fixed rows, a selection, a generator and a split', async () => {
    const studio = await openStudio(browser, { files: { 'rows.job.json': drawn }, job: 'rows.job.json' });
    const { keyboard } = studio.page;
    await studio.node('given').click();
    await studio.field('Paste rows').evaluate((field) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'id\tnote\n1\ta\n2\t\n');
      field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    });
    await studio.type(studio.field('id', studio.group('Row 1')), 'x');
    await studio.group('Row 1').getByText('"x" is not a number').waitFor();
    for (const key of ['Backspace', '7', 'ArrowRight', 'End', 'Backspace', 'Backspace', 'ArrowDown', 'Backspace'])
      await keyboard.press(key);
    await studio.field('Name', studio.group('Column 1')).press('Alt+ArrowDown');

    await studio.node('choose').click();
    await studio.button('Add all columns').click();
    await studio.type(studio.field('New name', studio.group('Column 2')), 'key\n');

    await studio.node('make').click();
    await studio.type(studio.field('Rows'), '25');
    await studio.field('Generator').selectOption('random');
    await studio.field('Min').fill('1');
    expect(await studio.field('Start').count()).toBe(0);

    await studio.node('split').click();
    expect(await studio.field('Regular expression').count()).toBe(0);
    await studio.field('By').selectOption('regex');
    await studio.field('Regular expression').fill('\\t');
    expect(await studio.field('Delimiter').count()).toBe(0);
    await studio.field('Number column').fill('');
    await keyboard.press('Enter');

    await studio.save();
    const { given, choose, make, split } = JSON.parse(await studio.read('rows.job.json')).nodes;
    expect(given.rows).toEqual([
      [null, '7'],
      ['', '2'],
    ]);
    expect(split).toEqual({ component: 'split-to-rows', column: 'note', by: 'regex', columns: [], regex: '\\t' });
    expect(choose.columns).toEqual([{ column: 'note' }, { column: 'id', name: 'key' }]);
    expect([make.count, make.columns]).toEqual([25, [{ name: 'n', type: 'int', generator: 'random', min: '1' }]]);
  });
});
