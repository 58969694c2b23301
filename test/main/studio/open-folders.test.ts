import { expect, it } from 'vitest';
import { OpenFolders } from '../../../main/studio/open-folders.ts';
import { isRememberedAsTrusted } from '../../../main/studio/trust.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const folder = scratchFolder();

it('takes back the trust in a new project when others’ jobs come into it, unless the user has given it', async () => {
  const folders = new OpenFolders({ folder, trust: 'all' });
  const trust = async () => [folders.project.trust, await isRememberedAsTrusted(folder)];
  await folders.trustIfNew(folder);
  expect(await trust()).toEqual(['all', true]);
  await folders.askForTrustAgain(folder);
  await folders.trustIfNew(folder);
  expect(await trust()).toEqual(['none', false]);
  await folders.trust(folder);
  await folders.trustIfNew(folder);
  await folders.askForTrustAgain(folder);
  expect(await trust()).toEqual(['all', true]);
});
