import { useMemo } from 'react';
import { openManual } from '../state/manual.ts';
import { placesOfComponent } from './pages.ts';

export function ComponentLinks({ component }: { component: string }) {
  const places = useMemo(() => placesOfComponent(component), [component]);
  if (places === undefined) return null;
  const { guide, settings } = places;
  return (
    <span className="component-links">
      <button className="link-button" onClick={() => openManual(guide.page, guide.section)}>
        Read the guide
      </button>
      <button className="link-button" onClick={() => openManual(settings.page, settings.section)}>
        Look up its settings
      </button>
    </span>
  );
}
