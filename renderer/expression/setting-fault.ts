import { formatPath, type Diagnostic, type Place, type SettingPath } from '../../model/diagnostic.ts';
import type { OpenJob } from '../state/open-job.ts';
import { checkedProblems } from '../state/problems.ts';

/** `node` is empty for a trigger's condition. */
export function isAt(place: Place | undefined, node: string, path: SettingPath): boolean {
  return place !== undefined && (place.node ?? '') === node && formatPath(place.path ?? []) === formatPath(path);
}

/** None while the check trails the typing, since its span would then be of another text. */
export function faultAt(open: OpenJob | undefined, node: string, path: SettingPath): Diagnostic | undefined {
  if (open === undefined || open.checkedText !== open.text) return undefined;
  return checkedProblems(open).find((problem) => !problem.isNextStep && isAt(problem, node, path));
}
