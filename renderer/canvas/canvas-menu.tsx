import { ContextMenu } from 'radix-ui';
import { Fragment, useRef, type ReactNode } from 'react';
import type { Point } from '../../model/edits/nodes.ts';
import { CommandWords } from '../commands/command-menu.tsx';
import type { Command } from '../commands/command.ts';
import { start } from '../commands/start.ts';
import { useActiveJob } from '../state/store.ts';
import { offerNodes } from './adding.tsx';
import { CANVAS_COMMANDS as COMMANDS } from './canvas-commands.ts';
import { paste } from './clipboard.ts';
import { addNote } from './note-actions.ts';
import { focusCanvas, onCanvas } from './view.ts';

/** What a right click offers. The click has selected what it was on. */
export function CanvasMenu({ children }: { children: ReactNode }) {
  const place = useRef<Point>({ x: 0, y: 0 });
  const chosen = useRef<Command>(undefined);
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger
        asChild
        onContextMenu={({ clientX, clientY }) => {
          place.current = onCanvas({ x: clientX, y: clientY });
        }}
      >
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content
          className="command-menu"
          // A command that takes the focus must wait until the menu has let go of it.
          onCloseAutoFocus={(event) => {
            if (chosen.current === undefined) return;
            event.preventDefault();
            focusCanvas();
            start(placed(chosen.current, place.current));
            chosen.current = undefined;
          }}
        >
          <Items choose={(command) => (chosen.current = command)} />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

function placed(command: Command, at: Point): Command {
  if (command === COMMANDS.note) return { ...command, run: () => addNote(at) };
  if (command === COMMANDS.paste) return { ...command, run: () => paste(at) };
  return command === ADD_HERE ? { ...command, run: () => offerNodes('', at) } : command;
}

const ADD_HERE: Command = { ...COMMANDS.add };

const FOR_NOTHING = [
  [ADD_HERE, COMMANDS.note, COMMANDS.paste],
  [COMMANDS.selectAll, COMMANDS.tidy, COMMANDS.fit],
];
const FOR_A_SELECTION = [
  [COMMANDS.open, COMMANDS.rename],
  [COMMANDS.add, COMMANDS.link, COMMANDS.relink, COMMANDS.trigger],
  [COMMANDS.cut, COMMANDS.copy, COMMANDS.duplicate],
  [COMMANDS.delete, COMMANDS.deleteAndJoin],
];

function Items({ choose }: { choose: (command: Command) => void }) {
  const open = useActiveJob();
  const sections: readonly (readonly Command[])[] = COMMANDS.delete.isOffered(open) ? FOR_A_SELECTION : FOR_NOTHING;
  return sections
    .map((section) => section.filter(({ isOffered }) => isOffered?.(open)))
    .filter((section) => section.length > 0)
    .map((section, at) => (
      <Fragment key={at}>
        {at > 0 && <ContextMenu.Separator />}
        {section.map((command) => (
          <ContextMenu.Item key={command.title} onSelect={() => choose(command)}>
            <CommandWords command={command} />
          </ContextMenu.Item>
        ))}
      </Fragment>
    ));
}
