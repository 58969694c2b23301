import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DOCUMENTED, payees, PAYEES } from '../codegen/own/own-jobs.ts';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { openStudio } from './studio-page.ts';

describe.skipIf(skipsBrowserTests)('the studio', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  it("gives a project's components a tile and a form once it is trusted, and follows their files", async () => {
    const files = { ...DOCUMENTED, 'millrace.project.json': { millrace: 1 }, 'pay.job.json': payees, 'in.csv': PAYEES };
    const studio = await openStudio(browser, { files });
    const own = studio.page.getByRole('group', { name: 'this project' });
    await studio.button('Load 3 components…', own).waitFor();
    await studio.node('tidy').click();
    await studio.button('Trust the project…', studio.inspector).click();
    await studio.button('Trust and load').click();
    await studio.button('Check IBAN', own).waitFor();
    expect(await studio.field('IBAN').inputValue()).toBe('account');

    await studio.button('Folder listing', own).click();
    await studio.node('folderListing').waitFor();
    await writeFile(path.join(studio.folder, 'components/share-of-total.ts'), '\n)');
    await own.getByText('./share-of-total').click();
    await own.getByText('components/share-of-total.ts:2').waitFor();

    await own.getByRole('button', { expanded: true }).click();
    await studio.button('Check IBAN', own).waitFor({ state: 'detached' });
  });
});
