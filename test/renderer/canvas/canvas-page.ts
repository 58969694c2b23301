// A job to draw on, and the gestures that the canvas's tests share.

import type { Browser } from 'playwright-core';
import type { Job } from '../../../model/job.ts';
import { centreOf, openStudio, type StudioPage } from '../studio-page.ts';

/** Formatted as the studio never would. */
export const SALES = `{ "millrace" : 1,
\t"context": {"least": {"type":"int","value":2}, "unused": {"type":"string","value":""}},
\t"nodes": {
\t\t"readOrders": {"component":"read-csv","path":"orders.csv",
\t\t\t"columns":[{"name":"city","type":"string"},{"name":"qty","type":"int"}]},
\t\t"readCities": {"component":"read-csv","path":"cities.csv",
\t\t\t"columns":[{"name":"city","type":"string"},{"name":"state","type":"string"}]},
\t\t"enrich": {"component":"map",
\t\t\t"lookups":[{"link":"cities","keys":[{"column":"city","value":"orders.city"}]}],
\t\t\t"outputs":[{"name":"sales","filter":"orders.qty >= context.least",
\t\t\t\t"columns":[{"name":"state","value":"cities.state"},{"name":"qty","value":"orders.qty"}]}]},
\t\t"save": {"component":"write-csv","path":"out.csv"}
\t},

\t"links": {"orders":{"from":"readOrders","to":"enrich.main"}, "cities":{"from":"readCities","to":"enrich.lookup"},
\t\t"sales":{"from":"enrich.sales","to":"save"}},
\t"layout": {"readOrders":[0,0], "readCities":[0,160], "enrich":[300,60], "save":[600,100]}
}`;

export async function openSales(browser: Browser, files: Record<string, unknown> = {}): Promise<StudioPage> {
  const studio = await openStudio(browser, {
    files: {
      'sales.job.json': SALES,
      'orders.csv': 'city,qty\nUlm,1\nKiel,2\nUlm,3\n',
      'cities.csv': 'city,state\nUlm,BW\nKiel,SH\n',
      ...files,
    },
    job: 'sales.job.json',
  });
  await studio.page.locator('.subjob-area').first().waitFor();
  return studio;
}

export async function savedJob(studio: StudioPage, file = 'sales.job.json'): Promise<Job> {
  await studio.save();
  return JSON.parse(await studio.read(file));
}

/** `Mod` is as in the commands. */
export async function press({ page }: StudioPage, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key.replace('Mod', 'ControlOrMeta'));
}

/** Opens a list with the key, and takes the first choice that the text finds. */
export async function choose(studio: StudioPage, key: string, text: string): Promise<void> {
  await press(studio, key);
  await studio.page.keyboard.type(`${text}\n`);
}

export function port(studio: StudioPage, node: string, name: string) {
  return studio.node(node).locator(`[data-handleid="${name}"]`);
}

/** Drags from just beside a port, where the link that ends there can be grasped. */
export async function dragEnd(studio: StudioPage, from: [string, string], side: 1 | -1, to: [string, string]) {
  const [start, end] = [await centreOf(port(studio, ...from)), await centreOf(port(studio, ...to))];
  const portWidth = (await port(studio, ...from).boundingBox())?.width ?? 0;
  await studio.page.mouse.move(start.x + side * 1.9 * portWidth, start.y);
  await studio.page.mouse.down();
  await studio.page.mouse.move(end.x, end.y, { steps: 5 });
  await studio.page.mouse.up();
}

/** A point of the canvas, as shares of its width and height. */
export async function spot({ page }: StudioPage, across: number, down: number): Promise<{ x: number; y: number }> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('.canvas').boundingBox()) ?? {};
  return { x: x + width * across, y: y + height * down };
}
