// A user's gestures in the studio, made with real pointer and key events.

import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser, Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { startStudioCommand } from '../support/studio-command.ts';
import { newUserEnvironment } from '../support/user-environment.ts';

const CLI = path.join(import.meta.dirname, '../../dist/cli/millrace.js');

interface Setup {
  /** Text is written as it is, and anything else as JSON. */
  readonly files: Readonly<Record<string, unknown>>;
  /** The job to name on the command line. Without one, the folder is named. */
  readonly job?: string;
}

/** Opens a new project for one test. An error on the page, or a request to another server, fails that test. */
export async function openStudio(browser: Browser, { files, job = '' }: Setup): Promise<StudioPage> {
  const folder = await realpath(await mkdtemp(path.join(tmpdir(), 'millrace studio-')));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  // Preferences and drafts are the user's, so each test has a user of its own.
  const home = await mkdtemp(path.join(tmpdir(), 'millrace-user-'));
  onTestFinished(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
  const user = { ...newUserEnvironment(home), XDG_CACHE_HOME: process.env.XDG_CACHE_HOME };
  const start = (port: string) =>
    startStudioCommand(CLI, [path.join(folder, job), '--browser', '--no-open', '--port', port], user);
  let server = start('0');
  const urls = [await server.firstLine()];
  let wasKilled = false;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(20_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    const isExpected = message.text().includes('status of 4') || (wasKilled && message.text().includes('net::ERR_'));
    if (message.type() === 'error' && !isExpected) faults.push(message.text());
  });
  page.on('request', (request) => {
    if (!/^(blob|data):/.test(request.url()) && !urls.some((url) => request.url().startsWith(url)))
      faults.push(`Requested ${request.url()}`);
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(urls[0] ?? '');
  return new StudioPage(page, folder, {
    async kill() {
      wasKilled = true;
      server.child.kill('SIGKILL');
      await server.exitCode;
    },
    async restart(port) {
      server = start(port === 'same port' ? new URL(page.url()).port : '0');
      urls.unshift(await server.firstLine());
      await page.goto(urls[0] ?? '');
    },
  });
}

interface Server {
  kill(): Promise<void>;
  /** Opens the new address in the page. */
  restart(port: 'same port' | 'another port'): Promise<void>;
}

export class StudioPage {
  readonly inspector: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly folder: string,
    readonly server: Server,
  ) {
    this.inspector = page.getByRole('complementary', { name: 'Inspector' });
    this.dialog = page.getByRole('dialog');
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  field(name: string, within = this.inspector): Locator {
    return within.getByLabel(name, { exact: true });
  }

  group(name: string, within = this.inspector): Locator {
    return within.getByRole('group', { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name });
  }

  node(name: string): Locator {
    return this.page.getByLabel(`Node ${name}`, { exact: true });
  }

  linkLabel(name: string): Locator {
    return this.page.locator('.link-label').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** Replaces a field's text, key by key. */
  async type(field: Locator, text: string): Promise<void> {
    await field.click({ position: { x: 8, y: 10 } });
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(text);
  }

  /** Drags a component from the palette to a point on the canvas, and names the node. */
  async drop(family: string, title: string, name: string, at: { x: number; y: number }): Promise<void> {
    const item = this.page.getByRole('group', { name: family, exact: true }).getByRole('button', { name: title });
    await item.dragTo(this.page.locator('.canvas'), { targetPosition: at });
    await this.type(this.field('Node name'), `${name}\n`);
  }

  /** Each end is `node.port`. */
  async link(from: string, to: string): Promise<void> {
    await this.drag(this.port(from, 'source'), this.port(to, 'target'));
  }

  async drag(from: Locator, to: Locator | { x: number; y: number }): Promise<void> {
    await from.hover();
    await this.page.mouse.down();
    const { x, y } = 'x' in to ? to : await centreOf(to);
    await this.page.mouse.move(x, y, { steps: 5 });
    await this.page.mouse.up();
  }

  /** Waits for the run to end in that status. */
  async ran(status: 'Running' | 'Succeeded' | 'Failed' | 'Stopped'): Promise<void> {
    await this.page.locator('.run-log').getByRole('status').getByText(status).waitFor();
  }

  async save(): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+s');
    await this.page.getByRole('img', { name: 'unsaved' }).waitFor({ state: 'detached' });
  }

  read(file: string): Promise<string> {
    return readFile(path.join(this.folder, file), 'utf8');
  }

  private port(end: string, type: 'source' | 'target'): Locator {
    const [node = '', port = ''] = end.split('.');
    return this.node(node).locator(`.${type}[data-handleid="${port}"]`);
  }
}

export async function centreOf(element: Locator): Promise<{ x: number; y: number }> {
  const box = await element.boundingBox();
  if (box === null) throw new Error('The element is not drawn.');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
