// One file that several partitions read.

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastRecordEnd } from '../../../runtime/csv/parts/record-cut.ts';
import { RecordScanner } from '../../../runtime/csv/read/record-scanner.ts';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import { job, read } from '../../support/job-parts.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { runJob } from '../../support/run-job.ts';
import { oddFile } from './odd-file.ts';

const FILES = 150 * ROUNDS;

/** It is given near the end of the bytes at hand, and these parts have only a few lines. */
const withoutFooterAdvice = (failure: string) => failure.replace(/\.?(?: If it belongs to a footer.*)?$/, '');

const copying = (load: object, takesRejects = true) =>
  job(
    { load, keep: { component: 'filter', condition: 'true' } },
    { a: 'load > keep', b: 'keep > out.csv', ...(takesRejects && { c: 'load.reject > bad.csv' }) },
  );

test('a cut is where the scanner ends a record, whether or not a CR ends lines', () => {
  const texts = fc.string({ unit: fc.constantFrom('"', '"', ',', '\n', '\n', '\r', ' ', 'a'), maxLength: 24 });
  let cuts = 0;
  fc.assert(
    fc.property(texts, texts, fc.boolean(), (start, rest, crEndsLines) => {
      const dialect = { delimiter: ',', crEndsLines };
      const cut = lastRecordEnd(Buffer.from(start), dialect);
      const scanner = new RecordScanner(dialect);
      scanner.feed(Buffer.from(start + rest), true);
      while (scanner.offset < cut && scanner.next());
      cuts += Number(cut > 0);
      return scanner.offset === cut;
    }),
    { seed: 3, numRuns: 200 * FILES },
  );
  expect(cuts).toBeGreaterThan(50 * FILES);
});

test('a pool gives the rows, rejects, notes and failures of one reader', { timeout: 400 * FILES }, async () => {
  let helped = 0;
  for (let seed = 0; seed < FILES; seed++) {
    const { text, format } = oddFile(seed, 150);
    const loaded = await loadJob(copying({ component: 'read-csv', path: 'in*.csv', ...format }, seed % 5 > 0));
    const files = { 'in1.csv': text, ...(seed % 4 === 0 && { 'in2.csv': text }) };
    const { counts, written, notes, totals, failure } = await runLoaded(loaded, files, 2 + (seed % 3), 40_000, true);
    const alone = await runLoaded(loaded, files, 1);
    if (failure) expect(withoutFooterAdvice(failure), `file ${seed}`).toBe(withoutFooterAdvice(alone.failure));
    else expect(alone, `file ${seed}`).toMatchObject({ written, notes, totals });
    helped += Number(counts?.a[1] > 0);
  }
  expect(helped).toBeGreaterThan(FILES / 4);
});

test.for(['in.csv', 'in.csv.gz'])(
  'threads read %s with line breaks and wide characters across its parts',
  async (name) => {
    const notes = ['語😀é', 'two\nlines', '"\n9,9\n"', 'a,b'].map((note) => note.repeat(9));
    const quoted = (note: string) => (/[",\n]/.test(note) ? `"${note.replaceAll('"', '""')}"` : note);
    const records = Array.from({ length: 60_000 }, (_unused, id) => `${id},${quoted(notes[id % 4])}\n`);
    const before = `id,note\n${records.slice(0, 59_000).join('')}`;
    const after = records.slice(59_000).join('');
    const text = `${before}x,bad\n${after}`;
    const files = { [name]: name.endsWith('.gz') ? { base64: gzipSync(text).toString('base64') } : text };
    const args = ['--partitions=3', '--threads=3', '--memory=2MB', '--report=run.json'];
    const ran = await runJob(copying(read(name, 'id int', 'note string')), { files, args });
    expect(ran.files['out.csv'] === before + after).toBe(true);
    expect(ran.files['bad.csv']).toContain(`\n${name},${before.split('\n').length},id,`);
    // Rows that were dealt one by one would be even.
    expect(JSON.parse(ran.files['run.json']).links.a).not.toEqual([20_000, 20_000, 20_000]);
  },
);
