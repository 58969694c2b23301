// React Flow does work for every node and link at each change. So in a large job, dragged nodes follow the pointer by
// their style alone, and it hears of them only often enough for the links to keep up.

import type { Places } from './boxes.ts';

const LINKS_FOLLOW_MS = 60;

export interface DragPace {
  move(places: Places): void;
  end(): void;
}

export function paceDrag(redraw: (places: Places) => void): DragPace {
  const elements = new Map<string, HTMLElement>();
  let latest: Places = {};
  let timer: number | undefined;

  function elementOf(id: string): HTMLElement | null {
    const known = elements.get(id);
    if (known?.isConnected) return known;
    const found = document.querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(id)}"]`);
    if (found) elements.set(id, found);
    return found;
  }

  return {
    move(places) {
      latest = places;
      for (const [id, { x, y }] of Object.entries(places)) {
        const element = elementOf(id);
        element?.style.setProperty('--held-at', `translate(${x}px, ${y}px)`);
        element?.toggleAttribute('data-held', true);
      }
      timer ??= window.setTimeout(() => {
        timer = undefined;
        redraw(latest);
      }, LINKS_FOLLOW_MS);
    },
    end() {
      window.clearTimeout(timer);
      timer = undefined;
      const held = [...elements.values()];
      elements.clear();
      // Not before React Flow has the last place, or the node would jump back for a frame.
      window.setTimeout(() => held.forEach((element) => element.removeAttribute('data-held')), LINKS_FOLLOW_MS);
    },
  };
}
