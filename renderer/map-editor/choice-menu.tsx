import { Command } from 'cmdk';
import { Check } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { refocus } from './cursor.ts';
import { useEditor, type Menu, type MenuChoice } from './editor-store.ts';
import { cellElement } from './focusing.ts';
import './choice-menu.css';

const MOST_SHOWN = 60;
const MARGIN = 8;

/** A list below a cell, which typing narrows. */
export function ChoiceMenu({ menu }: { menu: Menu }) {
  const [text, setText] = useState('');
  const box = useRef<HTMLDivElement>(null);
  const made = menu.fromText?.(text);
  const found = [...(made ? [made] : []), ...matching(menu.choices, text)];
  const shown = found.slice(0, MOST_SHOWN);

  useLayoutEffect(() => {
    const cell = cellElement(menu.at)?.getBoundingClientRect();
    if (box.current === null || cell === undefined) return;
    const { offsetWidth, offsetHeight, style } = box.current;
    const fitsBelow = cell.bottom + offsetHeight + MARGIN < innerHeight;
    style.left = `${Math.min(cell.left, innerWidth - offsetWidth - MARGIN)}px`;
    style.top = `${fitsBelow ? cell.bottom + 2 : Math.max(MARGIN, cell.top - offsetHeight - 2)}px`;
  }, [menu]);

  const close = () => useEditor.setState((state) => (state.menu === menu ? { menu: undefined } : {}));
  function finish(choice?: MenuChoice): void {
    close();
    refocus();
    choice?.choose();
  }

  return (
    <Command
      ref={box}
      className="map-menu"
      label={menu.title}
      shouldFilter={false}
      vimBindings={false}
      loop
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' && event.key !== 'Tab') return;
        event.preventDefault();
        finish();
      }}
    >
      <Command.Input
        autoFocus
        data-draft
        placeholder={menu.title}
        value={text}
        onValueChange={setText}
        onBlur={close}
      />
      <Command.List label={menu.title}>
        {[...new Set(shown.map(({ group }) => group))].map((group) => (
          <Command.Group key={group ?? ''} heading={group}>
            {shown.map(
              (choice, at) =>
                choice.group === group && (
                  <Command.Item
                    key={`${at} ${choice.label}`}
                    value={`${at} ${choice.label}`}
                    onSelect={() => finish(choice)}
                  >
                    <span className="clip">{choice.label}</span>
                    {choice.isChosen && <Check aria-label="chosen" />}
                    <small>{choice.detail}</small>
                  </Command.Item>
                ),
            )}
          </Command.Group>
        ))}
      </Command.List>
      {found.length === 0 && <p>Nothing matches.</p>}
      {found.length > shown.length && <p>Type to find {found.length - shown.length} more.</p>}
    </Command>
  );
}

/** Those that hold every word, and first those that end with the text. */
function matching(choices: readonly MenuChoice[], text: string): MenuChoice[] {
  const wanted = text.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const rank = (label: string) => (label === wanted ? 0 : label.endsWith(words.at(-1) ?? '') ? 1 : 2);
  return choices
    .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => rank(a.label.toLowerCase()) - rank(b.label.toLowerCase()));
}
