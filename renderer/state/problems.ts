import { diagnostic, type Diagnostic, type Severity } from '../../model/diagnostic.ts';
import { valueAt } from '../../model/edits/setting-values.ts';
import { meaningOf, type OpenJob } from './open-job.ts';

export interface Problem extends Diagnostic {
  /** It is an error only in that the user has not got to it yet. */
  readonly isNextStep?: boolean;
}

export type ProblemTone = Severity | 'step';

export function toneOf({ severity, isNextStep }: Problem): ProblemTone {
  return isNextStep ? 'step' : severity;
}

/** What the check found, and the hints from the last run's row counts, until the job changes. */
export function problemsOf(open: OpenJob): Problem[] {
  const { run } = open;
  const hints = (run?.notes ?? []).flatMap(({ code, message, node, link }) =>
    code === undefined ? [] : [diagnostic(code, message, { node, link })],
  );
  return [...checkedProblems(open), ...(hints.length > 0 && run?.meaning === meaningOf(open) ? hints : [])];
}

/** What a new node still lacks, a link or a setting, is its next step. */
export function checkedProblems({ checkedJob, outline, settledNodes }: OpenJob): Problem[] {
  return outline.diagnostics.map((problem) => {
    const { node, link, path = [], unlinked } = problem;
    if (node === undefined || link !== undefined || !isError(problem) || settledNodes.includes(node)) return problem;
    if (unlinked) return { ...problem, isNextStep: true, message: howToLink(node, unlinked) };
    return path.length > 0 && isBlank(valueAt(checkedJob?.nodes[node], path))
      ? { ...problem, isNextStep: true }
      : problem;
  });
}

function howToLink(node: string, { side, port }: NonNullable<Diagnostic['unlinked']>): string {
  return side === 'input'
    ? `Next, give \`${node}\` its rows: drag from another node’s output to its input \`${port}\`.`
    : `Next, pass on the rows of \`${node}\`: drag from its output \`${port}\` to a node, or to an empty place.`;
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
}

export function problemsOnLink(problems: readonly Diagnostic[], name: string): Diagnostic[] {
  return problems.filter(({ link, links }) => link === name || links?.includes(name));
}

/** An error on a link is the link's alone. A warning is also about the node that will go wrong. */
export function problemsOnNode(problems: readonly Problem[], name: string): Problem[] {
  return problems.filter(({ node, link, severity }) => node === name && (link === undefined || severity === 'warning'));
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}
