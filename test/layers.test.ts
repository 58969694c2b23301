import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { describe, expect, it } from 'vitest';
import { appRoot } from '../main/app-paths.ts';
import { scratchFolder } from './support/scratch-folder.ts';

const folder = scratchFolder();

// The project's own rules, on files outside it. Those that need types are off, as no tsconfig holds these files.
const eslint = new ESLint({
  cwd: folder,
  overrideConfigFile: path.join(appRoot, 'eslint.config.js'),
  overrideConfig: tseslint.configs.disableTypeChecked,
});

function write(file: string, text: string): void {
  mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  writeFileSync(path.join(folder, file), text);
}

async function brokenRules(file: string, text: string): Promise<string[]> {
  write(file, text);
  const results = await eslint.lintFiles(file);
  return results.flatMap(({ messages }) => messages.map(({ ruleId, message }) => ruleId ?? message));
}

const importing = (source: string) => `import { thing } from '${source}';\nexport const same = thing;\n`;
const importingType = (source: string) => `import type { Thing } from '${source}';\nexport type Things = Thing[];\n`;
const REFUSED = ['@typescript-eslint/no-restricted-imports'];

describe('the linter', () => {
  it.each([
    ['model/a.ts', '../runtime/b.ts'],
    ['model/a.ts', 'node:fs'],
    ['model/values/a.ts', '../job.ts'],
    ['model/values/a.ts', 'zod'],
    ['runtime/csv/a.ts', '../../codegen/b.ts'],
    ['components-lib/a.ts', '../codegen/b.ts'],
    ['codegen/emit/a.ts', '../../runtime/b.ts'],
    ['codegen/a.ts', '../main/b.ts'],
    ['main/a.ts', '../renderer/b.ts'],
    ['main/a.ts', '../test/b.ts'],
    ['renderer/a.tsx', '../codegen/b.ts'],
    ['renderer/a.tsx', 'node:path'],
  ])('refuses that %s imports %s', async (file, source) => {
    expect(await brokenRules(file, importing(source))).toEqual(REFUSED);
  });

  it.each([
    ['runtime/a.ts', '../model/job.ts'],
    ['components-lib/a.ts', '../runtime/b.ts'],
    ['renderer/a.ts', '../main/b.ts'],
  ])('lets %s import only types from %s', async (file, source) => {
    expect(await brokenRules(file, importing(source))).toEqual(REFUSED);
    expect(await brokenRules(file, importingType(source))).toEqual([]);
  });

  it.each([
    ['runtime/a.ts', '../model/values/b.ts'],
    ['codegen/emit/a.ts', '../../components-lib/b.ts'],
    ['main/cli/a.ts', '../../runtime/b.ts'],
    ['renderer/a.ts', '../model/b.ts'],
  ])('lets %s import %s', async (file, source) => {
    expect(await brokenRules(file, importing(source))).toEqual([]);
  });
});
