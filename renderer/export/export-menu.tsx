import { Check, Download, FileCode, FileTerminal, FolderOutput, Image, Spline } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useTheme } from '../app/theme.ts';
import { CommandWords } from '../commands/command-menu.tsx';
import { start } from '../commands/start.ts';
import type { OpenJob } from '../state/open-job.ts';
import { EXPORT_COMMANDS, usePictureTheme } from './export-commands.ts';

const { script, source, folder, svg, png } = EXPORT_COMMANDS;

const SCRIPTS = [
  { icon: FileTerminal, title: 'Script to run (.mjs)', command: script },
  { icon: FileCode, title: 'TypeScript to read (.ts)', command: source },
  { icon: FolderOutput, title: 'All files, into a folder…', command: folder },
];
const PICTURES = [
  { icon: Spline, title: 'SVG', command: svg },
  { icon: Image, title: 'PNG', command: png },
];
const THEMES = [
  { theme: 'light', title: 'Light picture' },
  { theme: 'dark', title: 'Dark picture' },
] as const;

function itemOf({ icon: Icon, title, command }: (typeof SCRIPTS)[number]) {
  return (
    <DropdownMenu.Item key={title} onSelect={() => start(command)}>
      <Icon />
      <CommandWords command={command} title={title} />
    </DropdownMenu.Item>
  );
}

export function ExportMenu({ open }: { open: OpenJob }) {
  const studioTheme = useTheme();
  const chosen = usePictureTheme(({ theme }) => theme) ?? studioTheme;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button" title="Export the script or a picture" disabled={!svg.isOffered(open)}>
        <Download /> <span className="spare">Export</span>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content className="command-menu" align="end" sideOffset={6}>
        <DropdownMenu.Label className="heading">Script</DropdownMenu.Label>
        {SCRIPTS.map(itemOf)}
        <DropdownMenu.Separator />
        <DropdownMenu.Label className="heading">Canvas</DropdownMenu.Label>
        {PICTURES.map(itemOf)}
        <DropdownMenu.Separator />
        <DropdownMenu.RadioGroup value={chosen}>
          {THEMES.map(({ theme, title }) => (
            <DropdownMenu.RadioItem
              key={theme}
              value={theme}
              onSelect={(event) => {
                event.preventDefault();
                usePictureTheme.setState({ theme });
              }}
            >
              <Check /> {title}
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
