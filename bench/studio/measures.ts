// What the benchmark does in the page. Each measure gives its figures by name, and ends on what a user would see.

import type { Locator, Page } from 'playwright-core';

export type Figures = Record<string, number>;

const FRAMES = 120;
const DRAG_MS = 3000;
const MOUSE_EVERY_MS = 8;

/** A locator's own wait looks ever more rarely, which would add to the time. */
export async function shown(page: Page, selector: string, isThere = true): Promise<void> {
  await page.evaluate(`new Promise((resolve, reject) => {
    const selector = ${JSON.stringify(selector)};
    const look = () => ((document.querySelector(selector) !== null) === ${isThere} ? resolve() : requestAnimationFrame(look));
    setTimeout(() => reject(new Error('Waited in vain for ' + selector)), 30000);
    look();
  })`);
}

async function timed(act: () => Promise<unknown>, seen: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await act();
  await seen();
  return performance.now() - started;
}

async function pointAt(page: Page, target: Locator): Promise<{ x: number; y: number }> {
  const box = await target.boundingBox();
  if (box === null) throw new Error('The target is not drawn.');
  const at = { x: box.x + box.width / 2, y: box.y + Math.min(box.height / 2, 200) };
  await page.mouse.move(at.x, at.y);
  return at;
}

async function timedClick(page: Page, target: Locator, selector: string, clickCount = 1): Promise<number> {
  const { x, y } = await pointAt(page, target);
  return timed(
    () => page.mouse.click(x, y, { clickCount }),
    () => shown(page, selector),
  );
}

/** Counts the frames in which the node has moved, while pointer events come as from a mouse: without waiting for any. */
async function dragRate(page: Page, node: string): Promise<number> {
  const from = await pointAt(page, nodeNamed(page, node));
  const session = await page.context().newCDPSession(page);
  await page.mouse.down();
  const counted = page.evaluate<number>(`(async () => {
    const node = document.querySelector('[aria-label="Node ${node}"]');
    const started = performance.now();
    let [frames, last] = [0, ''];
    while (performance.now() - started < ${DRAG_MS}) {
      await new Promise(requestAnimationFrame);
      const style = node.getAttribute('style');
      if (style !== last) frames++;
      last = style;
    }
    return (frames * 1000) / (performance.now() - started);
  })()`);
  const sent: Promise<unknown>[] = [];
  const mouse = setInterval(() => {
    const [x, y] = [from.x + 60 * Math.sin(sent.length / 20), from.y + 60 - 60 * Math.cos(sent.length / 20)];
    sent.push(session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', button: 'left', buttons: 1, x, y }));
  }, MOUSE_EVERY_MS);
  const rate = await counted.finally(() => clearInterval(mouse));
  await Promise.all(sent);
  await page.mouse.up();
  return rate;
}

/** Scrolls the pane around an element by 40 pixels in each frame. */
function scrollRate(page: Page, selector: string): Promise<number> {
  return page.evaluate(`(async () => {
    let pane = document.querySelector(${JSON.stringify(selector)});
    while (!/auto|scroll/.test(getComputedStyle(pane).overflowY)) pane = pane.parentElement;
    const started = performance.now();
    for (let frame = 1; frame <= ${FRAMES}; frame++) {
      pane.scrollTop = frame * 40;
      await new Promise(requestAnimationFrame);
    }
    if (pane.scrollTop !== ${FRAMES} * 40) throw new Error('The pane did not scroll.');
    return (${FRAMES} * 1000) / (performance.now() - started);
  })()`);
}

/** Breaks the open expression with one key, mends it, and gives the slowest time until the fault showed. */
async function faultDelay(page: Page): Promise<number> {
  await shown(page, '.expression-editor .monaco-editor');
  const delays: number[] = [];
  for (const key of ['+', '-', '*', '%', '<']) {
    await page.keyboard.press('End');
    delays.push(
      await timed(
        () => page.keyboard.type(key),
        () => shown(page, '.expression-fault'),
      ),
    );
    await page.keyboard.press('Backspace');
    await shown(page, '.expression-fault', false);
  }
  return Math.max(...delays);
}

const nodeNamed = (page: Page, name: string) => page.getByLabel(`Node ${name}`, { exact: true });
const jobNamed = (page: Page, name: string) => page.getByRole('navigation').getByText(name, { exact: true });

export async function hugeFile(page: Page): Promise<Figures> {
  const preview = await timedClick(page, nodeNamed(page, 'read'), '[aria-label=Preview] tbody tr');
  await page.locator('.link-label', { hasText: 'done' }).click();
  const data = await timedClick(page, page.getByRole('tab', { name: 'Data' }), '.bottom-panel [role=gridcell]');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await nodeNamed(page, 'work').click();
  await page.getByRole('complementary').getByText('row', { exact: true }).click();
  return {
    "a reader's preview of a 1 GB file, ms": preview,
    "the rows on a link after that file's filter, ms": data,
    "a filter's fault after a key, slowest of 5, ms": await faultDelay(page),
  };
}

export async function largeCanvas(page: Page): Promise<Figures> {
  const opening = await timedClick(
    page,
    jobNamed(page, 'large'),
    '.canvas:has([aria-label="Node map21"]) .subjob-area',
  );
  const whole = await dragRate(page, 'map21');
  await page.keyboard.press('1');
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('filter22\n');
  await page.waitForTimeout(1000);
  const close = await dragRate(page, 'filter22');
  await page.getByRole('complementary').getByText('row', { exact: true }).click();
  return {
    'a job of 303 nodes is drawn and checked, ms': opening,
    'dragging a node with the job fitted, frames a second': whole,
    'dragging a node at full size, frames a second': close,
    'a fault in that job after a key, slowest of 5, ms': await faultDelay(page),
  };
}

export async function wideMap(page: Page): Promise<Figures> {
  await jobNamed(page, 'wide').click();
  await shown(page, '.canvas:has([aria-label="Node work"]) .subjob-area');
  const opening = await timedClick(page, nodeNamed(page, 'work'), '.map-editor [data-field=value]', 2);
  const output = page.getByRole('grid', { name: 'Output out' });
  await output.locator('.map-value').getByText('1', { exact: true }).waitFor();
  await output.locator('[data-field=value]').first().click();
  const fault = await faultDelay(page);
  await page.keyboard.press('Escape');
  const scrolling = await scrollRate(page, '[aria-label="Output out"]');
  return {
    'a map of 300 computed columns opens, ms': opening,
    'scrolling it, frames a second': scrolling,
    'a fault in it after a key, slowest of 5, ms': fault,
  };
}
