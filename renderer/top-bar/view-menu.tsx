import { Check, PanelsTopLeft } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { usePanels } from '../app/panels.ts';
import { CommandWords } from '../commands/command-menu.tsx';
import { SHOW_COMMANDS, SHOW_KEYS } from '../commands/registry.ts';
import { start } from '../commands/start.ts';
import { WINDOW_COMMANDS } from '../commands/window-commands.ts';
import { IconButton } from '../controls/icon-button.tsx';

const PANELS = [
  { name: 'side', title: 'Project panel' },
  { name: 'inspector', title: 'Inspector' },
  { name: 'bottom', title: 'Bottom panel' },
] as const;

export function ViewMenu() {
  const panels = usePanels();
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={PanelsTopLeft} label="Panels and keys" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content className="command-menu" align="end" sideOffset={8}>
        {PANELS.map(({ name, title }) => (
          <DropdownMenu.CheckboxItem
            key={name}
            checked={panels[name] ?? true}
            onSelect={() => start(WINDOW_COMMANDS[name])}
          >
            <Check />
            <CommandWords command={WINDOW_COMMANDS[name]} title={title} />
          </DropdownMenu.CheckboxItem>
        ))}
        <DropdownMenu.Separator />
        {[SHOW_COMMANDS, SHOW_KEYS].map((command) => (
          <DropdownMenu.Item key={command.title} onSelect={() => start(command)}>
            <span className="lucide" />
            <CommandWords command={command} />
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
