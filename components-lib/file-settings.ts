// What the file components share.

import { z } from 'zod';

export const delimiter = z.string().regex(/^[^"\r\n]$/u, 'must be one character, and no quote or line end');

export function fileNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}
