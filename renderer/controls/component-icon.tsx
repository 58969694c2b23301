import {
  ArrowDownNarrowWide,
  Box,
  Combine,
  CopyMinus,
  Database,
  DatabaseZap,
  FileOutput,
  FileText,
  Funnel,
  GitCompareArrows,
  Merge,
  Sigma,
  Split,
  Table,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentOutline } from '../../model/outline.ts';

/** Listed, so that the page does not carry all of Lucide. Any other name is drawn as a box. */
const ICONS: Partial<Record<string, LucideIcon>> = {
  'arrow-down-narrow-wide': ArrowDownNarrowWide,
  combine: Combine,
  'copy-minus': CopyMinus,
  database: Database,
  'database-zap': DatabaseZap,
  'file-output': FileOutput,
  'file-text': FileText,
  funnel: Funnel,
  'git-compare-arrows': GitCompareArrows,
  merge: Merge,
  sigma: Sigma,
  split: Split,
  table: Table,
};

export function ComponentIcon({ component }: { component: ComponentOutline | undefined }) {
  const Icon = ICONS[component?.icon ?? ''] ?? Box;
  return (
    <span className="component-icon" data-tone={component?.family ?? 'unknown'}>
      <Icon />
    </span>
  );
}
