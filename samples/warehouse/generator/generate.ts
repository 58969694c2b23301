// The generator's command line.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { UsageError } from './folder.ts';
import { generateWarehouse } from './warehouse.ts';

const HELP = `Writes the source files of the warehouse sample: made-up data in layouts derived from TPC-DI.

Usage: npx tsx samples/warehouse/generator/generate.ts [--out FOLDER] [--scale NUMBER] [--seed NUMBER]

  --out FOLDER    Where Batch1 to Batch3, the audit files and report.txt go (default: the sample's
                  out/data, where its jobs look). The files of an earlier run are replaced; no other file is.
  --scale NUMBER  Any number above 0 (default 0.02). Scale 5 is 7.8 million rows. Every scale has
                  all the corner cases.
  --seed NUMBER   A whole number (default 1). The same scale and seed give the same bytes.
  --help          Shows this text.`;

function run(): void {
  const { values } = parseArgs({
    options: {
      out: { type: 'string' },
      scale: { type: 'string' },
      seed: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(HELP);
    return;
  }
  const folder = values.out ?? fileURLToPath(new URL('../out/data', import.meta.url));
  const scale = numberOf('--scale', values.scale ?? '0.02');
  const seed = numberOf('--seed', values.seed ?? '1');
  console.log([...generateWarehouse({ scale, seed, folder }).report, `Written to ${folder}`].join('\n'));
}

function numberOf(flag: string, text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new UsageError(`${flag} takes a number, not "${text}".`);
  return Number(text);
}

try {
  run();
} catch (error) {
  // Node's errors for bad flags and for files that cannot be written have a code, and name the flag or the path.
  if (!(error instanceof UsageError || (error instanceof Error && 'code' in error))) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
