import { X } from 'lucide-react';
import { useEffect, useRef, type MouseEvent } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import { closeManual, openManual, useManual, type ManualPlace } from '../state/manual.ts';
import { ManualContents } from './manual-contents.tsx';
import { htmlOf, placeOf } from './pages.ts';
import './manual.css';

export function ManualDialog() {
  const { place } = useManual();
  return place && <Manual place={place} />;
}

function Manual({ place }: { place: ManualPlace }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const article = useRef<HTMLElement>(null);
  const scrollToSection = () =>
    dialog.current
      ?.querySelector(place.section ? `[data-section="${CSS.escape(place.section)}"]` : 'h1')
      ?.scrollIntoView();

  useEffect(() => {
    if (dialog.current?.open === false) dialog.current.showModal();
    // So that the keys scroll the page.
    article.current?.focus();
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
    const linked = placeOf(href, place.page);
    if (href.startsWith('https://')) window.open(href, '_blank', 'noreferrer');
    else if (htmlOf(linked.page) !== undefined) openManual(linked.page, linked.section);
  }

  return (
    <dialog className="manual" aria-label="Manual" ref={dialog} onClose={closeManual} onClick={onClick}>
      <IconButton icon={X} label="Close the manual" onClick={closeManual} />
      <article ref={article} tabIndex={0} dangerouslySetInnerHTML={{ __html: htmlOf(place.page) ?? '' }} />
      <ManualContents shown={place.page} />
    </dialog>
  );
}
