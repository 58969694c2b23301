import { HTTPException } from 'hono/http-exception';
import { hasPrograms, type Project } from './project.ts';
import { forgetAsCreated, isRememberedAsTrusted, rememberAsCreated, rememberAsTrusted } from './trust.ts';

/** The folders that requests may name: the open project, and the copies of the lessons that were opened from it. */
export class OpenFolders {
  #project: Project;
  /** Whether each is a copy of a lesson that ships with Millrace. */
  readonly #lessons = new Map<string, boolean>();

  constructor(project: Project) {
    this.#project = project;
  }

  get project(): Project {
    return this.#project;
  }

  switchTo(project: Project): void {
    this.#project = project;
    for (const [folder, isShipped] of this.#lessons) if (!isShipped) this.#lessons.delete(folder);
  }

  admitLesson(folder: string, isShipped: boolean): void {
    this.#lessons.set(folder, isShipped);
  }

  /** A project's own lesson is as trusted as the project. */
  at(folder: string): Project {
    const isShipped = this.#lessons.get(folder);
    if (isShipped !== undefined) return { folder, trust: isShipped || this.#project.trust === 'all' ? 'all' : 'none' };
    if (folder === this.#project.folder) return this.#project;
    const message = `Another window has opened ${this.#project.folder} in place of this project.`;
    throw new HTTPException(409, { message });
  }

  /** Trusting a project's own lesson trusts the project. */
  async trust(folder: string): Promise<void> {
    this.at(folder);
    if (this.#lessons.get(folder) === true) return;
    this.#project = { ...this.#project, trust: 'all' };
    await rememberAsTrusted(this.#project.folder);
  }

  /** For when the user makes a folder, or a job in one. With no code there yet, that starts a project of their own. */
  async trustIfNew(folder: string): Promise<void> {
    if (folder !== this.#project.folder || this.#project.trust !== 'all' || (await hasPrograms(folder))) return;
    // If the list cannot be written, the next start asks.
    await rememberAsCreated(folder).catch(() => undefined);
  }

  /** For when others' jobs have come into a folder that was trusted only since it had none. */
  async askForTrustAgain(folder: string): Promise<void> {
    await forgetAsCreated(folder);
    if (await isRememberedAsTrusted(folder)) return;
    if (this.#project.folder === folder && this.#project.trust === 'all')
      this.#project = { ...this.#project, trust: 'none' };
  }
}
