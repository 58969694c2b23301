import path from 'node:path';
import { readerName } from '../../model/edits/readers.ts';
import { sampleWords } from '../../model/inference.ts';
import { listFiles } from '../../runtime/files/list-files.ts';
import { formatOfFile } from '../../runtime/infer/formats.ts';
import { unblamed } from '../../runtime/infer/unblamed.ts';
import { JobError, UsageError } from '../../runtime/run/job-error.ts';

export interface InferOptions {
  readonly header?: boolean;
  readonly delimiter?: string;
  readonly encoding?: string;
  readonly decimalMark?: string;
}

export async function infer(name: string, options: InferOptions): Promise<number> {
  const delimiter = options.delimiter?.replace(/^(\\t|tab)$/, '\t');
  if (delimiter !== undefined && !/^[^"\r\n]$/u.test(delimiter)) {
    throw new UsageError('--delimiter takes one character, and no quote or line end. For a tab, write tab.');
  }
  try {
    const [file, ...others] = await listFiles({ resolvePath: (one) => path.resolve(one) }, readerName(name), name);
    if (file === undefined) throw new UsageError(`${name} matches no file.`);
    const format = formatOfFile(file.name);
    const { columns, settings, notes, sample } = await format.infer(file, { ...options, delimiter });
    const node = { component: format.component, path: name.replaceAll(path.sep, '/'), ...settings };
    process.stdout.write(nodeText(node, columns));
    for (const { kind, message } of notes)
      process.stderr.write(`${kind === 'doubt' ? 'warning' : 'note'}: ${message}\n`);
    const source = others.length === 0 ? '' : ` of ${file.name}, the first of ${others.length + 1} files`;
    const caveat = sample.isWhole && others.length === 0 ? '' : ' Later rows may not fit.';
    process.stderr.write(`Inferred from ${sampleWords(sample)}${source}.${caveat}\n`);
    return 0;
  } catch (error) {
    throw error instanceof JobError ? new UsageError(unblamed(error)) : error;
  }
}

/** A column to a line, as a saved job has it. */
function nodeText(settings: object, columns: readonly object[]): string {
  const members = (object: object) =>
    Object.entries(object).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  const list = columns.map((column) => `    { ${members(column).join(', ')} }`).join(',\n');
  return `{\n  ${[...members(settings), `"columns": [\n${list}\n  ]`].join(',\n  ')}\n}\n`;
}
