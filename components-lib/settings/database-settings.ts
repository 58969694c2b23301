// What the database components share.

import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { literal } from '../code.ts';
import type { Surroundings } from '../component.ts';
import type { Emitter, RuntimeName } from '../emitter.ts';
import { usesVariable } from './written-settings.ts';

const DRIVERS = [
  { scheme: 'sqlite:', driver: 'sqlite' },
  { scheme: 'mysql://', driver: 'mysql' },
  { scheme: 'mariadb://', driver: 'mysql' },
  { scheme: 'postgres://', driver: 'postgres' },
  { scheme: 'postgresql://', driver: 'postgres' },
] as const satisfies { scheme: string; driver: RuntimeName }[];

const databaseUrl = marked({ role: 'url' }).optional().meta({
  title: 'URL',
  description: 'sqlite:PATH, or mysql://USER:PASSWORD@HOST:PORT/DATABASE, or the same with postgres://.',
});

/** A URL that starts with a variable may turn out to need any driver. */
function driversFor(url: string) {
  const [fixed = ''] = url.toLowerCase().split('${');
  const isOpen = usesVariable(url);
  return DRIVERS.filter(({ scheme }) => fixed.startsWith(scheme) || (isOpen && scheme.startsWith(fixed)));
}

function checkUrl(surroundings: Surroundings, url: string): void {
  if (driversFor(url).length > 0) return;
  surroundings.fault(['url'], 'must start with sqlite:, mysql:// or postgres://.');
}

const PASSWORD_VARIABLE = /:\/\/[^/:]*:\$\{([^}]+)\}@/;

function connectionCode(emitter: Emitter, url: string): Record<string, string> {
  const drivers = [...new Set(driversFor(url).map(({ driver }) => emitter.use(driver)))];
  const [, password] = PASSWORD_VARIABLE.exec(url) ?? [];
  return {
    node: emitter.node,
    url: emitter.url(url),
    ...(password !== undefined && { passwordVariable: literal(password) }),
    drivers: `[${drivers.join(', ')}]`,
  };
}

/** The settings by which a node names its database. */
export const connectionSettings = {
  connection: z.string().min(1).optional().meta({
    title: 'Connection',
    description: 'One of the project’s connections. A node has either this or a URL.',
  }),
  url: databaseUrl,
};

export interface NodeConnection {
  /** The same for nodes that name their database alike. */
  readonly target: string;
  /** The members of a runtime call's settings that say where it connects: its `DatabaseSettings`. */
  code(emitter: Emitter): Record<string, string>;
}

/** The pipeline has put a URL in the place of a connection that it knows, and has reported any other. */
export function resolveConnection(
  { url = '', connection }: { readonly url?: string; readonly connection?: string },
  surroundings: Surroundings,
): NodeConnection {
  if (url === '' && connection === undefined)
    surroundings.fault(['url'], 'is missing. Give a URL, or name a connection.');
  else if (connection === undefined) checkUrl(surroundings, url);
  else if (url !== '') surroundings.fault(['connection'], 'cannot stand beside `url`. Remove one of them.');
  return { target: url, code: (emitter) => connectionCode(emitter, url) };
}
