import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { appRoot } from '../../../main/app-paths.ts';
import { startServerProcess } from '../../../main/desktop/server-process.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const project = scratchFolder();

describe("the desktop app's server", () => {
  it('ends when the shell is killed', async () => {
    const script = `import { startServerProcess } from './main/desktop/server-process.ts';
      console.log(await startServerProcess(${JSON.stringify(project)}).url);`;
    const shell = spawn(process.execPath, ['--import=tsx', '--input-type=module', '--eval', script], { cwd: appRoot });
    onTestFinished(() => void shell.kill());
    const url = String(await once(createInterface(shell.stdout), 'line'));
    expect((await fetch(url)).status).toBe(200);

    shell.kill('SIGKILL');
    await vi.waitFor(() => expect(fetch(url)).rejects.toThrow(), 10_000);
  });

  it('ends by itself when it is stopped before it has started', async () => {
    // On a busy machine, starting can outlast the time after which it would be killed.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const server = startServerProcess(project);
    await Promise.all([server.stop(), expect(server.url).rejects.toThrow('exit code 0')]);
  });

  it('says why it could not start', async () => {
    const server = startServerProcess(path.join(project, 'gone'));
    await expect(server.url).rejects.toThrow('gone');
    await server.stop();
  });
});
