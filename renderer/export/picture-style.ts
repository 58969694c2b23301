// The studio's colours and font, as plain values for a file that stands alone.

import type { Theme } from '../app/theme.ts';
import type { Measure } from './picture-text.ts';

export const FONT_FAMILY = "Inter, 'Inter Variable', 'Helvetica Neue', Arial, sans-serif";

/** From the name of a variable in theme.css to its colour. */
export type Colours = (variable: string) => string;

export function coloursOf(theme: Theme): Colours {
  const known = new Map<string, string>();
  return (variable) => {
    const colour = known.get(variable) ?? resolve(variable, theme);
    known.set(variable, colour);
    return colour;
  };
}

function resolve(variable: string, theme: Theme): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.colorScheme = theme;
  probe.style.color = `var(--${variable})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

export function measureAt(size: number, weight = 400): Measure {
  return (text) => {
    if (ruler === null) return text.length * size * 0.6;
    ruler.font = `${weight} ${size}px ${FONT_FAMILY}`;
    return ruler.measureText(text).width;
  };
}
