// What the routes answer. This loads the compiler, so they import it only when first asked.

import { completionsAt, explanationAt } from '../../../codegen/check/expressions/assistance.ts';
import type { SettingPath } from '../../../model/diagnostic.ts';
import type { CellChecks, Completion, Explanation } from '../../../model/expression-help.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { JobProject } from '../../../model/job-project.ts';
import { checkCells } from './cell-checks.ts';
import { draftedMap, settingAt } from './drafted-node.ts';

interface NodeQuestion {
  readonly text: string;
  readonly node: string;
  readonly project?: JobProject;
}

interface PlaceQuestion extends NodeQuestion {
  readonly path: SettingPath;
  readonly source: string;
  readonly offset: number;
}

export function cellsOf({ text, node, project }: NodeQuestion): CellChecks {
  const { job } = parseJob(text);
  const cells = job ? checkCells(draftedMap(job, node, project)) : [];
  return Object.fromEntries(Array.from(cells, ([path, { check }]) => [path, check]));
}

export function completionsFor(question: PlaceQuestion): Completion[] {
  const setting = settingOf(question);
  return setting ? completionsAt(setting, question.offset) : [];
}

export function explanationFor(question: PlaceQuestion): Explanation | undefined {
  const setting = settingOf(question);
  return setting && explanationAt(setting, question.offset);
}

function settingOf({ text, node, path, source, project }: PlaceQuestion) {
  const { job } = parseJob(text);
  return job && settingAt(job, node, path, source, project);
}
