import { useEffect, useMemo, useRef } from 'react';
import { openManual } from '../state/manual.ts';
import { contents } from './pages.ts';

export function ManualContents({ shown }: { shown: string }) {
  const list = useRef<HTMLElement>(null);
  const parts = useMemo(() => contents(), []);
  useEffect(() => {
    // The dialog opens after this effect, and until then nothing in it can scroll.
    const frame = requestAnimationFrame(() =>
      list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
    );
    return () => cancelAnimationFrame(frame);
  }, [shown]);
  return (
    <nav aria-label="Pages of the manual" ref={list}>
      {parts.map(({ title, pages }) => (
        <div key={title} role="group" aria-label={title}>
          <p className="heading">{title}</p>
          {pages.map(({ page, title }) => (
            <button key={page} className="side-row" aria-current={page === shown} onClick={() => openManual(page)}>
              <span className="clip">{title}</span>
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}
