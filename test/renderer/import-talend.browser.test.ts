import { expect, it, onTestFinished } from 'vitest';
import { unknown, writing } from '../codegen/talend/project/sample-project.ts';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { openStudio } from './studio-page.ts';

it.skipIf(skipsBrowserTests)(
  'imports a Talend project with its paths moved, and asks before it runs a job',
  async () => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const files = { 'SHOP/process/load_0.1.item': writing('C:/data/a.csv'), 'SHOP/process/sap_0.1.item': unknown() };
    const studio = await openStudio(browser, { files });
    const { dialog, page } = studio;
    await studio.button('Import from Talend').click();
    await page.keyboard.type('SHOP\n');
    await studio.type(dialog.getByLabel('C:/data'), 'files');
    await studio.type(dialog.getByLabel('Into this folder'), '../outside\n');
    await dialog.getByRole('alert').getByText('not a folder of the open project').waitFor();
    await studio.type(dialog.getByLabel('Into this folder'), 'talend\n');
    await dialog.getByText('1 job converted, 1 with work left.').waitFor();
    expect(await studio.read('talend/load.job.json')).toContain('/files/a.csv');

    await studio.button('sap', dialog).click();
    await studio.node('tSAPInput_1').click();
    expect(await studio.field('Original').inputValue()).toContain('tSAPInput');
    await page.keyboard.press('ControlOrMeta+Alt+o');
    await studio.button('load', dialog).click();
    await studio.node('tFixedFlowInput_1').waitFor();
    await page.keyboard.press('ControlOrMeta+Enter');
    await dialog.getByRole('heading', { name: /trust/i }).waitFor();
  },
);
