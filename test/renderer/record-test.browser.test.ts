import { expect, it, onTestFinished } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { through } from '../support/job-parts.ts';
import { openStudio } from './studio-page.ts';

it.skipIf(skipsBrowserTests)('the Data tab records a test, and asks before it replaces a file', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const files = {
    'odd.job.json': through(['id int'], { component: 'filter', condition: 'row.id % 2 === 1' }),
    'odd.test.json': 'mine',
    'in.csv': 'id\n1\n2\n3\n4\n5\n',
  };
  const studio = await openStudio(browser, { files, job: 'odd.job.json' });
  await studio.node('step').click();
  await studio.tab('Data').click();
  await studio.button('Record a test').click();
  await studio.type(studio.field('Rows per source', studio.dialog), '3\n');
  await studio.dialog.getByRole('alert').getByText('exists').waitFor();
  await studio.page.keyboard.press('Enter');
  expect(await studio.read('odd.test.json')).toBe('mine');

  await studio.button('Replace', studio.dialog).click();
  await studio.dialog.getByText('It passes').waitFor();
  expect(Object.values(JSON.parse(await studio.read('odd.test.json')).tests)).toEqual([
    { given: { load: [['id'], [1], [2], [3]] }, expect: { b: [['id'], [1], [3]] } },
  ]);
  await studio.button('Close', studio.dialog).click();
  await studio.dialog.waitFor({ state: 'detached' });
});
