import { CircleAlert, CircleArrowRight, Lightbulb, TriangleAlert } from 'lucide-react';
import { toneOf, type Problem, type ProblemTone } from '../state/problems.ts';

const ICONS = { error: CircleAlert, warning: TriangleAlert, step: CircleArrowRight, hint: Lightbulb };
const WORST_FIRST: readonly ProblemTone[] = ['error', 'warning', 'step', 'hint'];

export function worstSeverity(problems: readonly Problem[]): ProblemTone | undefined {
  return WORST_FIRST.find((tone) => problems.some((problem) => toneOf(problem) === tone));
}

export function SeverityIcon({ severity }: { severity: ProblemTone }) {
  const Icon = ICONS[severity];
  const label = severity === 'step' ? 'next step' : severity;
  return <Icon className="severity-icon" data-tone={severity} role="img" aria-label={label} />;
}
