import { expect, test } from 'vitest';
import { ROUNDS } from '../../support/rounds.ts';
import { oddFile } from './odd-file.ts';
import { fileOfPieces, readPieces } from './read-pieces.ts';

test.for([
  { files: 1000 * ROUNDS, widths: [1, 2, 3, 5] },
  { files: 150 * ROUNDS, widths: [16, 17, 40] },
])(
  'with $widths columns, the fast way gives the rows, rejects, notes and failures of the general one',
  { timeout: 60_000 * ROUNDS },
  async ({ files, widths }) => {
    let rows = 0;
    for (let seed = 0; seed < files; seed++) {
      const { text, format } = oddFile(seed, 60, widths);
      const bytes = Buffer.from(text);
      const cut = (seed * 7919) % bytes.length;
      const read = (isGeneral: boolean) =>
        readPieces(fileOfPieces(bytes.subarray(0, cut), bytes.subarray(cut)), format, {
          takesRejects: seed % 5 > 0,
          isGeneral,
        }).catch((error) => ({ failure: error.failure.message }));
      const general = await read(true);
      expect(await read(false), `file ${seed}`).toEqual(general);
      rows += general.rows?.length ?? 0;
    }
    expect(rows).toBeGreaterThan(25 * files);
  },
);
