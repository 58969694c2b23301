import type { Command } from './command.ts';
import { describeKeys } from './keys.ts';
import './command-menu.css';

/** What a menu's item shows of a command. */
export function CommandWords({ command, title = command.title }: { command: Command; title?: string }) {
  const [keys] = command.keys;
  return (
    <>
      <span className="grow">{title}</span>
      {keys !== undefined && <kbd>{describeKeys(keys)}</kbd>}
    </>
  );
}
