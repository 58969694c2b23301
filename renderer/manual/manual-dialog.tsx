import { X } from 'lucide-react';
import { useEffect, useRef, type MouseEvent } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import { closeManual, openManual, useManual, type ManualPlace } from '../state/manual.ts';
import './manual.css';

/** Our own pages, as HTML. No text of a job or its data ever gets in here. */
const PAGES = import.meta.glob<string>('../../docs/**/*.md', { eager: true, import: 'default' });

function htmlOf(page: string): string | undefined {
  return PAGES[`../../docs/${page}`];
}

/** Where a link on a page leads. */
function placeOf(href: string, from: ManualPlace): ManualPlace {
  const { pathname, hash } = new URL(href, `file:///docs/${from.page}`);
  return { page: pathname.replace('/docs/', ''), section: decodeURIComponent(hash.slice(1)) };
}

export function ManualDialog() {
  const { place } = useManual();
  return place && <Manual place={place} />;
}

function Manual({ place }: { place: ManualPlace }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const scrollToSection = () =>
    dialog.current
      ?.querySelector(place.section ? `[data-section="${CSS.escape(place.section)}"]` : 'h1')
      ?.scrollIntoView();

  useEffect(() => {
    if (dialog.current?.open === false) dialog.current.showModal();
    scrollToSection();
    // Pictures push the section down as they arrive.
    const pictures = [...(dialog.current?.querySelectorAll('img') ?? [])];
    void Promise.allSettled(pictures.map((picture) => picture.decode())).then(scrollToSection);
  });

  /** Following a link would leave the studio. */
  function onClick(event: MouseEvent): void {
    if (event.target === dialog.current) closeManual();
    const href = event.target instanceof Element ? event.target.closest('a')?.getAttribute('href') : undefined;
    if (!href) return;
    event.preventDefault();
    const linked = placeOf(href, place);
    if (href.startsWith('https://')) window.open(href, '_blank', 'noreferrer');
    else if (htmlOf(linked.page) !== undefined) openManual(linked.page, linked.section);
  }

  return (
    <dialog className="manual" aria-label="Manual" ref={dialog} onClose={closeManual} onClick={onClick}>
      <IconButton icon={X} label="Close the manual" onClick={closeManual} />
      <article dangerouslySetInnerHTML={{ __html: htmlOf(place.page) ?? '' }} />
    </dialog>
  );
}
