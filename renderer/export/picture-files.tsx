import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Theme } from '../app/theme.ts';
import { drawn } from '../canvas/drawn.ts';
import { currentOutline } from '../state/checking.ts';
import { nameOf } from '../state/open-job.ts';
import { activeJob } from '../state/store.ts';
import { download } from './download.ts';
import { coloursOf } from './picture-style.ts';
import { Picture } from './picture.tsx';

/** What every browser's canvas can hold. */
const MOST = { side: 16_000, pixels: 64_000_000 };

export async function downloadPicture(format: 'svg' | 'png', theme: Theme): Promise<void> {
  const open = activeJob();
  if (open === undefined) return;
  // Summaries and subjobs come from the check.
  await currentOutline(open);
  const picture = draw(theme);
  const content = format === 'svg' ? new Blob([textOf(picture)], { type: 'image/svg+xml' }) : await pngOf(picture);
  download(`${nameOf(open.file)}.${format}`, content);
}

function draw(theme: Theme): SVGSVGElement {
  const now = drawn();
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(now && <Picture now={now} colour={coloursOf(theme)} title={nameOf(now.open.file)} />));
  const picture = holder.firstChild?.cloneNode(true);
  root.unmount();
  if (!(picture instanceof SVGSVGElement)) throw new Error('The job file is damaged, so there is no canvas to draw.');
  // On the page, an icon stands in an HTML element.
  for (const wrapper of picture.querySelectorAll('.component-icon')) wrapper.replaceWith(...wrapper.children);
  for (const icon of picture.querySelectorAll('svg')) icon.removeAttribute('class');
  return picture;
}

function textOf(picture: SVGSVGElement): string {
  return `${new XMLSerializer().serializeToString(picture)}\n`;
}

/** At twice the size, or as near to that as fits. */
async function pngOf(picture: SVGSVGElement): Promise<Blob> {
  // An image cannot use the page's fonts.
  const style = picture.appendChild(document.createElementNS(picture.namespaceURI, 'style'));
  style.textContent = `@font-face { font-family: Inter; font-weight: 100 900; src: url(${inter}); }`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(textOf(picture))}`;
  await image.decode();

  const { width, height } = picture.viewBox.baseVal;
  const scale = Math.min(2, MOST.side / Math.max(width, height), Math.sqrt(MOST.pixels / (width * height)));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
