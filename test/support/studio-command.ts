import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

/** Starts `millrace studio` from the given script, and ends it when the test does. */
export function startStudioCommand(script: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [script, 'studio', ...args], { env: { ...process.env, ...env } });
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors += text));

  const exitCode = new Promise<number | null>((resolve) => child.once('close', resolve));
  onTestFinished(async () => {
    child.kill();
    await exitCode;
  });

  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    child,
    exitCode,
    errors: () => errors,
    async firstLine(): Promise<string> {
      const line = await lines.next();
      if (line.done) throw new Error(`The studio ended with ${await exitCode}, and printed no address.\n${errors}`);
      return line.value;
    },
  };
}
