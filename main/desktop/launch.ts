// How the desktop app is started: by `millrace studio`, by the file manager, or for a smoke test.

import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The shell prints this line once the page is showing, so that `millrace studio` knows that Electron works. */
export const WINDOW_IS_OPEN = 'The Millrace window is open.';

export interface Launch {
  /** `--target=PATH`: named to `millrace studio`, and so trusted. */
  readonly target: string | undefined;
  /** A bare path, as a file manager gives it. A double click is no sign of trust, so the page opens this one. */
  readonly document: string | undefined;
  /** `--smoke-test=FILE`: where to write the test's outcome. */
  readonly smokeReport: string | undefined;
}

/** Switches that are not ours belong to Chromium. Unpackaged, Electron's first plain argument is the app's folder. */
export function parseLaunch(argv: readonly string[], packaged: boolean): Launch {
  const plain = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const valueOf = (prefix: string) => argv.find((argument) => argument.startsWith(prefix))?.slice(prefix.length);
  return {
    target: absolute(valueOf('--target=')),
    document: absolute(plain[packaged ? 0 : 1]),
    smokeReport: absolute(valueOf('--smoke-test=')),
  };
}

/** Linux file managers may pass a URL. */
function absolute(place: string | undefined): string | undefined {
  if (place === undefined) return undefined;
  return place.startsWith('file://') ? fileURLToPath(place) : path.resolve(place);
}
