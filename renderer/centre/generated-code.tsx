import { useMemo } from 'react';
import type { LineRange } from '../../model/code-lines.ts';
import { changeSelection } from '../state/editing.ts';
import { useGenerated } from '../state/generated.ts';
import { NOTHING, type OpenJob } from '../state/open-job.ts';
import { TextEditor } from '../text-editor/lazy-editor.ts';

type Ranges = Readonly<Record<string, readonly LineRange[]>>;

/** The selection marks its lines, and a line selects its node or link. */
export function GeneratedCode({ open }: { open: OpenJob }) {
  const code = useGenerated('code', open);
  const lines = 'lines' in code ? code.lines : undefined;
  const { nodes, links } = open.selection;
  const marked = useMemo(
    () => [...rangesOf(lines?.nodes, nodes), ...rangesOf(lines?.links, links)],
    [lines, nodes, links],
  );
  if ('reason' in code) return <p className="empty">{code.reason}</p>;

  function selectAt(line: number): void {
    const [node, link] = [ownerOf(lines?.nodes, line), ownerOf(lines?.links, line)];
    if (node !== undefined) changeSelection(() => ({ ...NOTHING, nodes: [node] }));
    else if (link !== undefined) changeSelection(() => ({ ...NOTHING, links: [link] }));
  }
  return (
    <TextEditor label="Generated code" language="typescript" text={code.text} marked={marked} onLineChosen={selectAt} />
  );
}

function rangesOf(ranges: Ranges = {}, names: readonly string[]): LineRange[] {
  return Object.entries(ranges).flatMap(([name, own]) => (names.includes(name) ? own : []));
}

function ownerOf(ranges: Ranges = {}, line: number): string | undefined {
  return Object.keys(ranges).find((name) => ranges[name]?.some(([first, last]) => first <= line && line <= last));
}
