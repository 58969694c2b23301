/** What a native menu asks of the page. */
export type MenuCommand = 'new-job' | 'import-talend' | 'save' | 'check' | 'run' | 'stop';

/** What the desktop shell gives the page, as `window.millraceDesktop`. A browser has none. */
export interface DesktopBridge {
  /** Shows the system's dialog. Gives null if the user cancels. */
  pickFolder(): Promise<string | null>;
  /** As `pickFolder`, for a file. One to write need not exist yet. */
  pickFile(use: 'read' | 'write'): Promise<string | null>;
  /** Where a file that was dropped on the window lies. Empty if it is not on a disk. */
  pathOf(file: object): string;
  /** What the system's keychain holds for a job file. */
  readSecrets(job: string): Promise<Record<string, string>>;
  /** Replaces them. Where the system has no keychain, nothing is kept. */
  keepSecrets(job: string, secrets: Readonly<Record<string, string>>): Promise<void>;
  /** The page reports each project that it opens, for the list of recent projects. */
  projectOpened(folder: string): void;
  /** Returns the function that stops listening. */
  onMenuCommand(listener: (command: MenuCommand) => void): () => void;
  /** The user chose a folder or a job file through a menu or the file manager. */
  onOpenPath(listener: (path: string) => void): () => void;
}
