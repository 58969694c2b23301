// The project's routines as the compiler gets them. Each file is a global, under the name of the file.

import { createHash } from 'node:crypto';
import { literal } from '../../../../components-lib/code.ts';
import type { ProjectSource } from '../../../../model/job-project.ts';
import { KEYWORDS } from '../../../../model/keywords.ts';
import { IDENTIFIER } from '../../../../model/setting-schemas.ts';
import { isLanguageGlobal } from '../language.ts';
import { LIBRARY_NAMESPACES } from '../library/table.ts';
import { isTooDeep } from '../syntax.ts';

export const NAMES_FILE = '/routine-names.d.ts';

export interface RoutineFile {
  /** From the project's folder. The compiler has it with a slash in front. */
  readonly file: string;
  readonly name: string;
  /** Not if its name means something else. Other routines can still import it. */
  readonly isGlobal: boolean;
  readonly text: string;
  readonly unreadable?: string;
}

export interface Routines {
  readonly digest: string;
  readonly files: readonly RoutineFile[];
}

const NO_ROUTINES: Routines = { digest: '', files: [] };
let latest = NO_ROUTINES;

/** While the sources stay the same, so does the object, and with it all that has been found out about them. */
export function routinesOf(sources: readonly ProjectSource[] = []): Routines {
  if (sources.length === 0) return NO_ROUTINES;
  const digest = createHash('sha1').update(JSON.stringify(sources)).digest('base64');
  if (latest.digest === digest) return latest;
  const taken = new Set<string>([...KEYWORDS, ...LIBRARY_NAMESPACES]);
  const files = sources.map((source): RoutineFile => {
    const name = nameOf(source.file);
    const isGlobal = IDENTIFIER.test(name) && !taken.has(name) && !isLanguageGlobal(name);
    taken.add(name);
    return { file: source.file, name, isGlobal, ...contentOf(source) };
  });
  return (latest = { digest, files });
}

/** `routines/tax-rules.ts` is `taxRules`. */
function nameOf(file: string): string {
  const stem = file.slice(file.lastIndexOf('/') + 1).replace(/\.ts$/, '');
  return stem.replace(/[-. ]+(.?)/gu, (_gap, next: string) => next.toUpperCase());
}

function contentOf(source: ProjectSource): Pick<RoutineFile, 'text' | 'unreadable'> {
  if ('unreadable' in source) return { text: '', unreadable: source.unreadable };
  if (isTooDeep(source.text)) return { text: '', unreadable: 'it is nested too deeply' };
  return { text: source.text.replace(/^\uFEFF?(#!.*)?/, '') };
}

export function nameDeclarations({ files }: Routines): string {
  return files
    .filter(({ isGlobal }) => isGlobal)
    .map(({ name, file }) => `declare const ${name}: typeof import(${literal(`./${file}`)});`)
    .join('\n');
}
