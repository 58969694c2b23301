import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { preferences } from '../state/preferences.ts';

type Title = 'Data files' | 'Connections' | 'Schemas';

const keyOf = (title: Title) => `section:${title}`;

const useOpened = create<Partial<Record<Title, boolean>>>(() => ({}));

export function openSection(title: Title, isOpen = true): void {
  useOpened.setState({ [title]: isOpen });
  preferences.setItem(keyOf(title), String(isOpen));
}

/** Opens a section, and puts the focus on its first row. */
export function showSection(title: Title): void {
  flushSync(() => openSection(title));
  document.querySelector<HTMLElement>(`.side-section[aria-label="${title}"] .side-items button`)?.focus();
}

interface Props {
  readonly title: Title;
  readonly icon: LucideIcon;
  readonly count: number;
  /** Until the user opens or closes it. */
  readonly isUsuallyOpen: boolean;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

export function SideSection({ title, icon: Icon, count, isUsuallyOpen, action, children }: Props) {
  const remembered = preferences.getItem(keyOf(title));
  const isOpen = useOpened((opened) => opened[title]) ?? (remembered === null ? isUsuallyOpen : remembered === 'true');
  return (
    <div className="side-section" role="group" aria-label={title}>
      <div className="side-line">
        <button className="side-row" aria-expanded={isOpen} onClick={() => openSection(title, !isOpen)}>
          <Icon />
          <span className="clip">{title}</span>
          <ChevronRight className="twisty" />
          <small>{count > 0 && count}</small>
        </button>
        <div className="side-actions">{action}</div>
      </div>
      {isOpen && <ul className="side-items">{children}</ul>}
    </div>
  );
}
