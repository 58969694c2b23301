import { diagnostic, type Diagnostic } from '../../model/diagnostic.ts';
import { meaningOf, type OpenJob } from './open-job.ts';

/** What the check found, and the hints from the last run's row counts, until the job changes. */
export function problemsOf(open: OpenJob): Diagnostic[] {
  const { outline, run } = open;
  const hints = (run?.notes ?? []).flatMap(({ code, message, node, link }) =>
    code === undefined ? [] : [diagnostic(code, message, { node, link })],
  );
  return [...outline.diagnostics, ...(hints.length > 0 && run?.meaning === meaningOf(open) ? hints : [])];
}

export function problemsOnLink(problems: readonly Diagnostic[], name: string): Diagnostic[] {
  return problems.filter(({ link, links }) => link === name || links?.includes(name));
}

/** An error on a link is the link's alone. A warning is also about the node that will go wrong. */
export function problemsOnNode(problems: readonly Diagnostic[], name: string): Diagnostic[] {
  return problems.filter(({ node, link, severity }) => node === name && (link === undefined || severity === 'warning'));
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === 'error';
}
