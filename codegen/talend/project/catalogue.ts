// Which of a project's files are jobs, and which job a tRunJob means.

import { decodeXml } from '../item/decode.ts';
import type { TalendJob } from '../item/process.ts';
import { readProperties, type ItemProperties } from '../item/properties.ts';
import { NoTalendJob, readItem, UnsupportedItem } from '../item/read-item.ts';

/** Paths start at one folder, and have forward slashes. */
export interface TalendFiles {
  /** The `.item` and `.properties` files. */
  readonly paths: readonly string[];
  /** The file or the folder to import, where `''` is everything. The other files are there for its children. */
  readonly chosen: string;
  /** It throws an error whose message is a sentence about the file. */
  read(path: string): Uint8Array;
}

export interface Item extends ItemProperties {
  readonly path: string;
  readonly name: string;
  readonly folders: readonly string[];
  /** The folder of its project, where a workspace has several. */
  readonly home: string;
  readonly version: readonly [major: number, minor: number];
}

const OTHER_FOLDERS = /^(code|metadata|context|sqlPatterns|documentations|businessProcess|tests|resources|services)$/;

const UNSUPPORTED_FOLDERS: readonly (readonly [RegExp, string])[] = [
  [/^process_(mr|storm)$/, 'a Big Data job'],
  [/^joblets(_spark\w*)?$/, 'a joblet'],
  [/^route(let)?s$/, 'a route'],
];

export class Catalogue {
  readonly items: readonly Item[];
  readonly #files: TalendFiles;
  readonly #latest = new Map<string, Item>();
  readonly #jobs = new Map<Item, TalendJob | Error>();

  constructor(files: TalendFiles) {
    this.#files = files;
    const paths = new Set(files.paths);
    this.items = [...paths]
      .filter((path) => path === files.chosen || (/\.item$/i.test(path) && !isCopy(path, files.chosen)))
      .sort()
      .map((path) => ({ ...itemAt(path), ...propertiesOf(path, paths, files) }));
    const byVersion = (a: Item, b: Item) => a.version[0] - b.version[0] || a.version[1] - b.version[1];
    for (const item of this.items.toSorted(byVersion)) this.#latest.set(keyOf(item), item);
  }

  isLatest(item: Item): boolean {
    return this.#latest.get(keyOf(item)) === item;
  }

  /** The job, or why the item gives none. */
  open(item: Item): TalendJob | Error {
    const job = this.#jobs.get(item) ?? this.#read(item);
    this.#jobs.set(item, job);
    return job;
  }

  #read(item: Item): TalendJob | Error {
    const kind = unsupportedKindOf(item);
    if (kind !== undefined) return new UnsupportedItem(kind);
    try {
      return readItem(decodeXml(this.#files.read(item.path)), item.name);
    } catch (error) {
      return error instanceof Error ? error : new NoTalendJob(String(error));
    }
  }

  /** By its id, or else by its name. The caller's own project and folder come first, and a tie is no answer. */
  childOf(caller: Item, { id, name }: { id: string; name: string }): Item | undefined {
    const live = [...this.#latest.values()].filter((item) => !item.isDeleted && !isAccessory(item));
    const [byId, byName] = [live.filter((item) => item.id === id), live.filter((item) => item.name === name)];
    const atHome = (item: Item) => item.home === caller.home;
    const beside = (item: Item) => item.folders.join('/') === caller.folders.join('/');
    const choices = [byId.filter(beside), byId.filter(atHome), byId, byName.filter(beside), byName.filter(atHome)];
    return choices.find(({ length }) => length === 1)?.[0];
  }
}

/** Metadata, contexts, routines and the like. A job holds a copy of what it uses of them, except of routines. */
export function isAccessory(item: Item): boolean {
  if (item.type !== undefined) return !/Process|Routelet/.test(item.type);
  return ownFolders(item).some((folder) => OTHER_FOLDERS.test(folder));
}

export function isOwnRoutine(item: Item): boolean {
  return /(^|\/)code\/routines(jar)?\/(?!system\/)/.test(item.path);
}

function unsupportedKindOf(item: Item): string | undefined {
  if (/Camel|Routelet/.test(item.type ?? '')) return 'a route';
  return UNSUPPORTED_FOLDERS.find(([pattern]) => ownFolders(item).some((folder) => pattern.test(folder)))?.[1];
}

/** The folders that may be Talend's own. Under `process`, users name them. */
const ownFolders = ({ folders }: Item) => (folders.includes('process') ? [] : folders);

const keyOf = ({ folders, name }: Item) => [...folders, name].join('/');

/** Talend copies items into `poms` when it builds. */
const isCopy = (path: string, chosen: string) => /(^|\/)poms\//.test(path) && !/(^|\/)poms(\/|$)/.test(chosen);

function itemAt(path: string): Item {
  const folders = path.split('/');
  const [, name = '', major = 0, minor = 0] =
    /^(.*?)(?:_(\d+)\.(\d+))?(?:\.[a-z]+)?$/is.exec(folders.pop() ?? '') ?? [];
  const home = folders.slice(0, Math.max(0, folders.indexOf('process'))).join('/');
  return { path, name, folders, home, version: [Number(major), Number(minor)] };
}

/** A job imports without them. */
function propertiesOf(path: string, paths: ReadonlySet<string>, files: TalendFiles): ItemProperties {
  const beside = path.replace(/\.item$/i, '.properties');
  try {
    return beside !== path && paths.has(beside) ? readProperties(decodeXml(files.read(beside))) : {};
  } catch {
    return {};
  }
}
