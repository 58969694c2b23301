import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { convertJob } from '../../codegen/talend/convert-job.ts';
import { readItem } from '../../codegen/talend/item/read-item.ts';

export async function importTalend(file: string, options: { out: string }): Promise<number> {
  const name = path.basename(file).replace(/(_\d+\.\d+)?\.item$/, '');
  const source = readItem(await readFile(file, 'utf8'), name);
  const { job, remarks } = convertJob(source, { mapPath: (given) => given, child: () => undefined });
  await mkdir(options.out, { recursive: true });
  await writeFile(path.join(options.out, `${name}.job.json`), JSON.stringify(job, null, 2));
  for (const { kind, origin = '', text } of remarks) process.stderr.write(`${kind} ${origin}: ${text}\n`);
  return 0;
}
