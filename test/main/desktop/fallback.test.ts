// `studio` where there is a display but no working Electron. It runs in this process, so that no real browser opens.

import open from 'open';
import { expect, it, vi } from 'vitest';
import { studio } from '../../../main/cli/studio.ts';
import { expectPage } from '../../support/expect-page.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

vi.mock('open', () => ({ default: vi.fn(async () => undefined) }));

const empty = scratchFolder();

it('says why Electron cannot be started, and opens the browser instead', async () => {
  vi.stubEnv('DISPLAY', ':0').stubEnv('SSH_CONNECTION', '').stubEnv('ELECTRON_OVERRIDE_DIST_PATH', empty);
  const printed = vi.spyOn(console, 'log').mockReturnValue();
  const said = vi.spyOn(console, 'error').mockReturnValue();

  const exitCode = studio(empty, { open: true });
  await vi.waitUntil(() => vi.mocked(open).mock.calls.length > 0, 30_000);

  const url = String(printed.mock.calls[0]?.[0]);
  expect(said.mock.calls[0]?.[0]).toMatch(/^Electron could not be started \(.*ENOENT\), so the studio is served to/);
  expect(open).toHaveBeenCalledExactlyOnceWith(url);
  await expectPage(url);

  process.emit('SIGHUP', 'SIGHUP');
  expect(await exitCode).toBe(0);
});
