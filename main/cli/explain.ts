import { explainJob } from '../../codegen/pipeline.ts';
import { EXIT_INVALID } from './exit-codes.ts';
import { checkJobFile } from './job-files.ts';

export async function explain(file: string): Promise<number> {
  const { checked } = await checkJobFile(file);
  if (checked.plan === undefined) return EXIT_INVALID;
  process.stdout.write(`${explainJob(checked)}\n`);
  return 0;
}
