import { useEffect, type ReactNode, type RefObject } from 'react';
import { Panel, usePanelRef, type PanelImperativeHandle, type PanelProps } from 'react-resizable-panels';
import { showPanel, usePanels, type PanelName } from './panels.ts';

interface Props extends Pick<PanelProps, 'defaultSize' | 'minSize' | 'maxSize' | 'groupResizeBehavior'> {
  readonly name: PanelName;
  readonly panelRef?: RefObject<PanelImperativeHandle | null>;
  readonly children: ReactNode;
}

/** It collapses by its command, or when it is dragged shut. */
export function CollapsiblePanel({ name, panelRef, children, ...sizes }: Props) {
  const own = usePanelRef();
  const panel = panelRef ?? own;
  const isShown = usePanels((panels) => panels[name] ?? true);
  useEffect(() => {
    if (isShown) panel.current?.expand();
    else panel.current?.collapse();
  }, [panel, isShown]);
  return (
    <Panel
      id={name}
      panelRef={panel}
      collapsible
      inert={!isShown}
      {...sizes}
      onResize={({ inPixels }, _, before) => {
        if (before && before.inPixels > 0 !== inPixels > 0) showPanel(name, inPixels > 0);
      }}
    >
      {children}
    </Panel>
  );
}
