/** The messages between the shell and its preload script. */
export const CHANNELS = {
  pickFolder: 'millrace:pick-folder',
  pickFile: 'millrace:pick-file',
  readSecrets: 'millrace:read-secrets',
  keepSecrets: 'millrace:keep-secrets',
  projectOpened: 'millrace:project-opened',
  menuCommand: 'millrace:menu-command',
  openPath: 'millrace:open-path',
} as const;
