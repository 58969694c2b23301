import { CircleAlert, Lightbulb, TriangleAlert } from 'lucide-react';
import type { Diagnostic, Severity } from '../../model/diagnostic.ts';

const ICONS = { error: CircleAlert, warning: TriangleAlert, hint: Lightbulb };
const WORST_FIRST: readonly Severity[] = ['error', 'warning', 'hint'];

export function worstSeverity(problems: readonly Diagnostic[]): Severity | undefined {
  return WORST_FIRST.find((severity) => problems.some((problem) => problem.severity === severity));
}

export function SeverityIcon({ severity }: { severity: Severity }) {
  const Icon = ICONS[severity];
  return <Icon className="severity-icon" data-tone={severity} role="img" aria-label={severity} />;
}
