import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { parseLaunch } from '../../../main/desktop/launch.ts';

const job = path.resolve('my jobs/a.job.json');

describe("the desktop app's arguments", () => {
  it("hold no document in the app's own folder, or in Chromium's switches", () => {
    expect(parseLaunch(['electron', '--no-sandbox', '.'], false)).toEqual({});
  });

  it('tell a target that was named from a document that was clicked', () => {
    expect(parseLaunch(['electron', '.', '--target=my jobs/a.job.json'], false)).toEqual({ target: job });
    expect(parseLaunch(['Millrace', '--no-sandbox', job], true)).toEqual({ document: job });
  });

  it('may give the document as a URL', () => {
    expect(parseLaunch(['Millrace', pathToFileURL(job).href], true)).toEqual({ document: job });
  });
});
