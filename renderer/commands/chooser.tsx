import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { useChoosing, type Choice, type Choosing } from './choosing.ts';
import { describeKeys } from './keys.ts';
import './chooser.css';

const MOST_SHOWN = 150;
/** In pixels, as chooser.css draws a popup, with a margin. */
const POPUP = { width: 312, height: 350 };

export function Chooser() {
  const { choosing } = useChoosing();
  return choosing && <Dialog key={choosing.label} choosing={choosing} />;
}

function Dialog({ choosing }: { choosing: Choosing }) {
  const { label, placeholder, nothingFound, at, choicesFor } = choosing;
  const dialog = useRef<HTMLDialogElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState(choosing.query ?? '');
  const [active, setActive] = useState('0');
  const found = choicesFor(query);
  const shown = found.slice(0, MOST_SHOWN);

  useLayoutEffect(() => {
    if (dialog.current?.open === false) dialog.current.showModal();
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, []);

  /** Closing gives the focus back, and must come before a choice that moves it. */
  function close(chosen?: Choice): void {
    dialog.current?.close();
    useChoosing.setState({ choosing: undefined });
    chosen?.choose();
  }

  const item = (choice: Choice, index: number) => (
    <Command.Item key={index} value={String(index)} onSelect={() => close(choice)}>
      {choice.icon}
      <span className="clip">{choice.title}</span>
      <small className="clip">{choice.detail ?? (query === '' ? undefined : choice.group)}</small>
      {choice.keys !== undefined && <kbd>{describeKeys(choice.keys)}</kbd>}
    </Command.Item>
  );
  // A search orders by closeness, which headings would cut across.
  const groups = query === '' ? [...new Set(shown.flatMap(({ group }) => group ?? []))] : [];
  return (
    <dialog
      className="chooser"
      aria-label={label}
      data-popup={at !== undefined}
      style={at && { left: within(at.x, innerWidth - POPUP.width), top: within(at.y, innerHeight - POPUP.height) }}
      ref={dialog}
      onCancel={() => close()}
      onPointerDown={({ target }) => {
        if (target === dialog.current) close();
      }}
    >
      <Command label={label} shouldFilter={false} vimBindings={false} loop value={active} onValueChange={setActive}>
        <div className="chooser-search">
          <Search />
          <Command.Input
            ref={input}
            placeholder={placeholder}
            value={query}
            onValueChange={(typed) => {
              setQuery(typed);
              setActive('0');
            }}
          />
        </div>
        <Command.List label={label} hidden={shown.length === 0}>
          {groups.length === 0 && shown.map(item)}
          {groups.map((group) => (
            <Command.Group key={group} heading={group}>
              {shown.map((choice, index) => choice.group === group && item(choice, index))}
            </Command.Group>
          ))}
        </Command.List>
        {shown.length === 0 && <p role="status">{nothingFound}</p>}
        {found.length > shown.length && <p>{found.length - shown.length} more. Type to narrow the list.</p>}
      </Command>
    </dialog>
  );
}

function within(wanted: number, most: number): number {
  return Math.max(12, Math.min(wanted, most));
}
