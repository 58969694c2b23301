import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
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

  // When the window becomes narrow or wide, a panel that the user has not resized takes its new size.
  const { defaultSize } = sizes;
  const usual = useRef(defaultSize);
  useEffect(() => {
    const before = usual.current;
    usual.current = defaultSize;
    if (defaultSize === undefined || defaultSize === before || panel.current === null) return;
    const { inPixels, asPercentage } = panel.current.getSize();
    const drift = typeof before === 'number' ? inPixels - before : asPercentage - parseFloat(before ?? '');
    if (Math.abs(drift) >= 2) return;
    // The group must first have measured the window's new size.
    let frame = requestAnimationFrame(() => (frame = requestAnimationFrame(() => panel.current?.resize(defaultSize))));
    return () => cancelAnimationFrame(frame);
  }, [panel, defaultSize]);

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
