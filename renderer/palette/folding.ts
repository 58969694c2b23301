// Which of the palette's groups are folded. It is the user's choice, whatever the project.

import { useState } from 'react';
import { preferences } from '../state/preferences.ts';

/** Most jobs need none of these, and the others then fit a window. */
const USUALLY_FOLDED = ['Reshape', 'Warehouse', 'Control'];

export function useFolding(title: string): [isOpen: boolean, toggle: () => void] {
  const key = `palette:${title}`;
  const [isOpen, setIsOpen] = useState(() => {
    const remembered = preferences.getItem(key);
    return remembered === null ? !USUALLY_FOLDED.includes(title) : remembered === 'true';
  });
  function toggle(): void {
    preferences.setItem(key, String(!isOpen));
    setIsOpen(!isOpen);
  }
  return [isOpen, toggle];
}
