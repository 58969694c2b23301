import { describe, expect, it } from 'vitest';
import { checkJob, generateBareCode } from '../../../codegen/pipeline.ts';
import { selfContained } from '../../../codegen/resolve/connections.ts';
import { projectFileSchema } from '../../../model/project-file.ts';
import { parseAddress } from '../../../runtime/db/mysql/address.ts';
import { gatherVariables } from '../../../runtime/run/context-values.ts';
import { parseRunOptions } from '../../../runtime/run/run-options.ts';
import { Variables } from '../../../runtime/run/variables.ts';

const server = { host: 'db.example.com', user: 'e t@l', database: 'my shop' };
const connections = {
  local: { kind: 'sqlite', path: 'data/${odd}.db' },
  shop: { kind: 'mysql', ...server, port: 3307, sslMode: 'VERIFY_CA', sslCa: 'certs/a+b #1.pem' },
  books: {
    kind: 'postgres',
    ...server,
    schema: 'eu',
    sslMode: 'verify-full',
    sslCert: '/c.pem',
    sslKey: 'sales/k.pem',
  },
};
const project = { steps: ['sales'], text: JSON.stringify({ millrace: 1, connections }) };
const columns = [{ name: 'n', type: 'int' }];

function jobWith(settings: object, rest: object = {}) {
  const nodes = {
    load: { component: 'read-db', query: 'select 1', columns, ...settings },
    log: { component: 'log-rows' },
  };
  return JSON.stringify({ millrace: 1, ...rest, nodes, links: { rows: { from: 'load', to: 'log' } } });
}

function urlInRun(text: string, ...args: string[]): string {
  const job = JSON.parse(selfContained(text, project));
  return new Variables(gatherVariables(job, parseRunOptions(args))).fillUrl(job.nodes.load.url);
}

const messagesOf = (...checked: Parameters<typeof checkJob>) =>
  checkJob(...checked).outline.diagnostics.map(({ message }) => message);

describe('a named connection', () => {
  it('becomes a URL whose files start at the project, with every part escaped', () => {
    expect(urlInRun(jobWith({ connection: 'local' }))).toBe('sqlite:../data/${odd}.db');
    const url = urlInRun(jobWith({ connection: 'shop' }), '--set=shopPassword=p@ss/#%');
    expect(parseAddress(url, (file) => file)).toMatchObject({
      ...server,
      port: 3307,
      password: 'p@ss/#%',
      sslMode: 'VERIFY_CA',
    });
    expect(new URL(url).searchParams.get('ssl-ca')).toBe('../certs/a+b #1.pem');
    expect(urlInRun(jobWith({ connection: 'books' }))).toBe(
      'postgres://e%20t%40l:@db.example.com/my%20shop?schema=eu&sslmode=verify-full&sslcert=/c.pem&sslkey=k.pem',
    );
  });

  it('is pointed elsewhere by a run, or by an environment of the job', () => {
    const sets = ['shopDbAddress=prod:1/shop', 'shopDbUser=app', 'shopPassword=x'].map((one) => `--set=${one}`);
    expect(urlInRun(jobWith({ connection: 'shop' }), ...sets)).toBe('mysql://app:x@prod:1/shop');
    const environments = { prod: { localDbAddress: 'prod.db' } };
    const staged = jobWith({ connection: 'local' }, { context: { localDbAddress: { type: 'string' } }, environments });
    expect(messagesOf(staged, project)).toEqual([]);
    expect([urlInRun(staged), urlInRun(staged, '--env=prod')]).toEqual(['sqlite:../data/${odd}.db', 'sqlite:prod.db']);
  });

  it('gives a program with one driver, and nothing of the other connections', () => {
    const code = generateBareCode(checkJob(jobWith({ connection: 'local' }), project), 'a');
    expect(code).toContain('drivers: [sqlite]');
    expect(code).not.toContain('example.com');
  });

  it.each([
    [{ connection: 'shpo' }, project, '`../millrace.project.json` does not have. Did you mean `shop`?'],
    [{ connection: 'constructor' }, project, 'does not have'],
    [{ connection: 'shop' }, undefined, 'Add it to a `millrace.project.json`'],
    [{ connection: 'shop' }, { steps: [], text: '{' }, 'is damaged: it is not valid JSON'],
    [
      { connection: 'shop' },
      { steps: [], text: '{ "connections": { "shop": {},\n"shop": {} } }' },
      'is damaged: `shop` stands twice in one object, so one would be lost. See line 2.',
    ],
    [{ connection: 'shop' }, { steps: [], unreadable: 'it is not a file' }, 'cannot be read: it is not a file'],
    [{ connection: 'shop', url: 'sqlite:a.db' }, project, '`connection` cannot stand beside `url`'],
    [{}, project, '`url` is missing. Give a URL, or name a connection.'],
    [
      { component: 'read-csv', path: 'a.csv', query: undefined, connection: 'shop' },
      project,
      'no setting `connection`',
    ],
  ])('is refused in %j', (settings, found, words) => {
    expect(messagesOf(jobWith(settings), found)).toEqual([expect.stringContaining(words)]);
  });

  it('hides no columns when it is unknown, and a damaged project file hinders no job with a URL', () => {
    expect(checkJob(jobWith({ connection: 'gone' }), project).outline.links.rows?.columns).toEqual(columns);
    expect(messagesOf(jobWith({ url: 'sqlite:a.db' }), { steps: [], text: '{' })).toEqual([]);
  });

  it('has no place for a password in the project file', () => {
    const saved = { millrace: 1, connections: { shop: { ...connections.shop, password: 'x' } } };
    expect(projectFileSchema.safeParse(saved).success).toBe(false);
  });
});
