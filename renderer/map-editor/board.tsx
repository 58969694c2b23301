import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { edgesOf, type Geometry } from './curve-paths.ts';
import { Curves } from './curves.tsx';
import { useCursorFocus } from './focusing.ts';
import type { MapProblem } from './map-problems.ts';
import { Pane } from './pane.tsx';
import { useSample } from './sample.ts';
import { PANES, type PaneName, type Sheet } from './sheet.ts';

/** The three panes, over the curves between them. */
export function Board({ sheet, problems }: { sheet: Sheet; problems: readonly MapProblem[] }) {
  const board = useRef<HTMLDivElement>(null);
  const [geometry, setGeometry] = useState<Geometry>();
  const edges = useMemo(() => edgesOf(sheet), [sheet]);
  const byRow = useMemo(() => new Map(problems.toReversed().map((problem) => [problem.row, problem])), [problems]);
  const isSampling = useSample(({ status }) => status === 'loading');
  useCursorFocus(sheet);

  useLayoutEffect(() => {
    const element = board.current;
    if (element === null) return undefined;
    const observer = new ResizeObserver(() => setGeometry(measure(element)));
    for (const watched of [element, ...element.querySelectorAll('.map-tables')]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);

  return (
    <div className="map-board" ref={board} data-sampling={isSampling}>
      {geometry && <Curves edges={edges} geometry={geometry} />}
      {PANES.map((name) => (
        <Pane
          key={name}
          name={name}
          sheet={sheet}
          edges={edges}
          problems={byRow}
          height={geometry?.height ?? innerHeight}
        />
      ))}
    </div>
  );
}

function measure(board: HTMLElement): Geometry {
  const { left: origin, height } = board.getBoundingClientRect();
  function sidesOf(pane: PaneName) {
    const { left = 0, right = 0 } = board.querySelector(`[data-pane=${pane}] > *`)?.getBoundingClientRect() ?? {};
    return { left: Math.round(left - origin), right: Math.round(right - origin) };
  }
  return { height, sides: { inputs: sidesOf('inputs'), variables: sidesOf('variables'), outputs: sidesOf('outputs') } };
}
