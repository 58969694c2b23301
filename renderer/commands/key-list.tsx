import { X } from 'lucide-react';
import { useRef } from 'react';
import { ARROW_COMMANDS, ARROW_USES } from '../canvas/canvas-commands.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { showModally } from '../dialog/show-modally.ts';
import { GROUPS } from './command.ts';
import { describeKeys } from './keys.ts';
import { COMMANDS, useKeyList } from './registry.ts';
import './key-list.css';

const LISTED = [
  ...COMMANDS.filter((command) => !ARROW_COMMANDS.includes(command)),
  ...ARROW_USES.map(({ title, modifiers }) => ({ title, group: 'Canvas', keys: [`${modifiers}Arrows`] })),
];

export function KeyList() {
  const { isShown } = useKeyList();
  const body = useRef<HTMLDivElement>(null);
  if (!isShown) return null;
  const close = () => body.current?.closest('dialog')?.close();
  return (
    <dialog
      className="key-list"
      aria-label="Keys"
      ref={showModally}
      onClose={() => useKeyList.setState({ isShown: false })}
      onClick={({ target, currentTarget }) => {
        if (target === currentTarget) close();
      }}
    >
      <header>
        <h2>Keys</h2>
        <p className="muted grow">Type a component’s name on the canvas to add it.</p>
        <IconButton icon={X} label="Close the list of keys" onClick={close} />
      </header>
      <div ref={body} role="region" aria-label="Commands and their keys" tabIndex={0}>
        <div className="key-columns">
          {GROUPS.filter((group) => LISTED.some((command) => command.group === group)).map((group) => (
            <section key={group}>
              <h3 className="heading">{group}</h3>
              <dl>
                {LISTED.filter((command) => command.group === group).map(({ title, keys: [keys] }) => (
                  <div key={title}>
                    <dt>{title}</dt>
                    <dd>{keys !== undefined && <kbd>{describeKeys(keys)}</kbd>}</dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </dialog>
  );
}
