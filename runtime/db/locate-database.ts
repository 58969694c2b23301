import { dialectOfUrl } from '../../model/values/sql-text.ts';
import { JobError } from '../run/job-error.ts';
import { blame } from './database-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { Database, DatabaseSettings } from './driver.ts';
import { databasesOf, visitOf } from './spanning/visit.ts';

const URL_FORMS = 'sqlite:PATH, or mysql:// or postgres:// and then USER:PASSWORD@HOST:PORT/DATABASE';

/** A URL may hold a password, so no message here or in a driver quotes one. */
export function locateDatabase(subjob: DbSubjob, { node, url, passwordVariable, drivers }: DatabaseSettings): Database {
  const scheme = dialectOfUrl(url);
  const driver = drivers.find((candidate) => candidate.scheme === scheme);
  if (driver === undefined) throw new JobError(whyNoDriver(scheme), { node });
  const held = databasesOf(subjob);
  try {
    const database = driver.locate(
      url,
      (path) => subjob.resolvePath(path),
      held?.stop ?? subjob.stop,
      passwordVariable,
    );
    if (held?.isNewlyApart(database)) subjob.note(node, whyApart(database));
    return visitOf(subjob, database)?.seenBy(node, database) ?? database;
  } catch (error) {
    throw blame(error, node);
  }
}

function whyApart({ name }: Database): string {
  return (
    `the transaction writes ${name} with another user, schema or options. So this node has a connection of its own, ` +
    'and does not see those changes. Give both the same url to share one.'
  );
}

function whyNoDriver(scheme: string | undefined): string {
  if (scheme === undefined) return `the url does not name a database. Use ${URL_FORMS}.`;
  return `this job was built without the ${scheme} driver. Build it again with a ${scheme} URL.`;
}
