// What the database components share.

import { marked } from '../model/setting-schemas.ts';
import { templateNames } from '../model/values/template.ts';
import type { Surroundings } from './component.ts';
import type { Emitter, RuntimeName } from './emitter.ts';

const DRIVERS = [
  { scheme: 'sqlite:', driver: 'sqlite' },
  { scheme: 'mysql://', driver: 'mysql' },
] as const satisfies { scheme: string; driver: RuntimeName }[];

export const databaseUrl = marked({ role: 'url' }).meta({
  title: 'URL',
  description: 'sqlite:PATH, or mysql://USER:PASSWORD@HOST:PORT/DATABASE.',
});

/** A URL that starts with a variable may turn out to need any driver. */
function driversFor(url: string) {
  const [fixed = ''] = url.toLowerCase().split('${');
  const isOpen = templateNames(url).length > 0;
  return DRIVERS.filter(({ scheme }) => fixed.startsWith(scheme) || (isOpen && scheme.startsWith(fixed)));
}

export function checkUrl(surroundings: Surroundings, url: string): void {
  if (driversFor(url).length > 0) return;
  const reason = /^postgres(ql)?:/i.test(url) ? 'names PostgreSQL, which this version cannot reach. It ' : '';
  surroundings.fault(['url'], `${reason}must start with sqlite: or mysql://.`);
}

export function connectionCode(emitter: Emitter, url: string): Record<string, string> {
  const drivers = driversFor(url).map(({ driver }) => emitter.use(driver));
  return { node: emitter.node, url: emitter.url(url), drivers: `[${drivers.join(', ')}]` };
}
