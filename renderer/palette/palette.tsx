import { Search } from 'lucide-react';
import { useState } from 'react';
import type { Family } from '../../model/outline.ts';
import { placeComponent } from '../canvas/canvas-actions.ts';
import { startComponentDrag } from '../canvas/component-drag.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { useComponents } from '../state/store.ts';
import { searchComponents, type Found } from './search.ts';
import './palette.css';

const FAMILIES: readonly Family[] = ['read', 'transform', 'write', 'control'];

export function Palette() {
  const [query, setQuery] = useState('');
  const found = searchComponents(useComponents(), query);
  const families = FAMILIES.map((family) => ({
    family,
    members: found.filter(({ component }) => component.family === family),
  })).filter(({ members }) => members.length > 0);
  return (
    <section className="palette" aria-label="Components">
      <h2 className="heading">Components</h2>
      <div className="palette-search">
        <Search />
        <input
          className="input"
          type="search"
          aria-label="Search components"
          placeholder="Search, or try “tMap”"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          onKeyDown={({ key }) => {
            const first = families[0]?.members[0];
            if (key === 'Enter' && query !== '' && first) placeComponent(first.component.name);
          }}
        />
      </div>
      {families.map(({ family, members }) => (
        <div key={family} className={query === '' ? 'palette-tiles' : undefined} role="group" aria-label={family}>
          <h3 className="heading">{family}</h3>
          {members.map((member) => (
            <PaletteItem key={member.component.name} {...member} isTile={query === ''} />
          ))}
        </div>
      ))}
      {found.length === 0 && <p className="empty">No component has that name.</p>}
    </section>
  );
}

/** All components fit the panel as tiles, two to a line. What a search finds has room for the name that matched. */
function PaletteItem({ component, alias, isTile }: Found & { readonly isTile: boolean }) {
  const { title, description, aliases } = component;
  return (
    <button
      className="side-row"
      aria-label={isTile ? title : undefined}
      title={`${title}. ${description}\nIn other tools: ${aliases.join(', ')}`}
      draggable
      onDragStart={(event) => startComponentDrag(event.dataTransfer, component)}
      onClick={() => placeComponent(component.name)}
    >
      <ComponentIcon component={component} />
      {isTile ? <span>{shortTitle(title)}</span> : <span className="clip">{title}</span>}
      {!isTile && <small className="clip">{alias}</small>}
    </button>
  );
}

function shortTitle(title: string): string {
  return title.replace(/ (file|workbook|request|of text)$|^Database (?=lookup)/, '').replace(/^lookup/, 'Lookup');
}
