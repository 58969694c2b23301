import { Route, X } from 'lucide-react';
import { IconButton } from '../controls/icon-button.tsx';
import { clearLineage, useLineage } from './lineage-store.ts';
import './lineage.css';

export function LineageBar() {
  const { lit, chosen } = useLineage();
  if (lit === undefined || chosen === undefined) return null;
  return (
    <div className="lineage-bar floating" role="status">
      <Route />
      <span className="clip">
        Lineage of{' '}
        <code>
          {chosen.link}.{chosen.column}
        </code>
      </span>
      <IconButton icon={X} label="Clear the lineage" onClick={clearLineage} />
    </div>
  );
}
