import {
  ArrowDownNarrowWide,
  Box,
  Braces,
  CodeXml,
  Columns3,
  Combine,
  CopyMinus,
  Database,
  DatabaseSearch,
  DatabaseZap,
  FileBox,
  FileOutput,
  FileSpreadsheet,
  FileText,
  Funnel,
  GitCompareArrows,
  Globe,
  Merge,
  Ruler,
  Sigma,
  Split,
  SquareCode,
  SquareTerminal,
  Table,
  TextAlignStart,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentOutline } from '../../model/outline.ts';

/** Listed, so that the page does not carry all of Lucide. Any other name is drawn as a box. */
const ICONS: Partial<Record<string, LucideIcon>> = {
  'arrow-down-narrow-wide': ArrowDownNarrowWide,
  braces: Braces,
  'code-xml': CodeXml,
  'columns-3': Columns3,
  combine: Combine,
  'copy-minus': CopyMinus,
  database: Database,
  'database-search': DatabaseSearch,
  'database-zap': DatabaseZap,
  'file-box': FileBox,
  'file-output': FileOutput,
  'file-spreadsheet': FileSpreadsheet,
  'file-text': FileText,
  funnel: Funnel,
  'git-compare-arrows': GitCompareArrows,
  globe: Globe,
  merge: Merge,
  ruler: Ruler,
  sigma: Sigma,
  split: Split,
  'square-code': SquareCode,
  'square-terminal': SquareTerminal,
  table: Table,
  'text-align-start': TextAlignStart,
};

export function ComponentIcon({ component }: { component: ComponentOutline | undefined }) {
  const Icon = ICONS[component?.icon ?? ''] ?? Box;
  return (
    <span className="component-icon" data-tone={component?.family ?? 'unknown'}>
      <Icon />
    </span>
  );
}
