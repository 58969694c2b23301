import { expect } from 'vitest';

/** The studio at this address serves its page, and every script and style sheet that the page names. */
export async function expectPage(url: string): Promise<void> {
  const html = await (await fetch(url)).text();
  const assets = html.match(/(?<=(?:src|href)=")[^"]+\.(?:js|css)(?=")/g) ?? [];
  expect(assets, html).not.toEqual([]);
  for (const asset of assets) {
    const response = await fetch(new URL(asset, url));
    await response.arrayBuffer();
    expect(response.status, asset).toBe(200);
  }
}
