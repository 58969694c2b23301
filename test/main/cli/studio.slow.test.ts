import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { appRoot } from '../../../main/app-paths.ts';
import { expectPage } from '../../support/expect-page.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { startStudioCommand } from '../../support/studio-command.ts';

const MILLRACE = path.join(appRoot, 'dist', 'cli', 'millrace.js');
const project = scratchFolder();

describe('millrace studio', () => {
  it('prints its address first, and serves the page and the project there', async () => {
    const url = await startStudioCommand(MILLRACE, [project, '--browser', '--no-open', '--port', '0']).firstLine();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\S+$/);
    await expectPage(url);
    expect(await (await fetch(`${url}api/project`)).json()).toMatchObject({ folder: project });
  });

  it('ends cleanly on Ctrl-C', async () => {
    const studio = startStudioCommand(MILLRACE, [project, '--no-open']);
    const url = await studio.firstLine();
    await expectPage(url);
    studio.child.kill('SIGINT');
    // On Windows one process can only kill another outright.
    expect(await studio.exitCode).toBe(process.platform === 'win32' ? null : 0);
    await expect(fetch(url)).rejects.toThrow();
  });

  it('says in one line that there is no display, and serves the page instead', async () => {
    const remote = { DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'remote', BROWSER: '' };
    const studio = startStudioCommand(MILLRACE, [project], remote);
    await expectPage(await studio.firstLine());
    expect(studio.errors().split('\n')[0]).toBe('There is no display, so the studio is served to your browser.');
  });

  it('refuses a place that does not exist', async () => {
    const studio = startStudioCommand(MILLRACE, ['nowhere.job.json']);
    expect(await studio.exitCode).toBe(2);
    expect(studio.errors()).toContain('There is no folder or job file nowhere.job.json.');
  });

  it('refuses a port that is in use', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const address = other.address();
    const port = String(typeof address === 'object' ? address?.port : address);

    const studio = startStudioCommand(MILLRACE, [project, '--no-open', '--port', port]);
    expect(await studio.exitCode).toBe(2);
    expect(studio.errors()).toContain(`Port ${port} is in use`);
  });
});
