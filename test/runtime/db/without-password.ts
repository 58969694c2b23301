import { runJob } from '../../support/run-job.ts';

/** Runs a built script whose URL takes its password from a variable, as a connection's does. Gives what it says. */
export async function errorsWithPassword(serverUrl: string, password?: string): Promise<string> {
  const { protocol, username, host, pathname, search } = new URL(serverUrl);
  const url = `${protocol}//${username}:\${shopPassword}@${host}${pathname}${search}`;
  const job = {
    millrace: 1,
    context: { shopPassword: { type: 'string', value: '', secret: true } },
    nodes: { ask: { component: 'run-sql', url, sql: 'select 1' } },
  };
  return (await runJob(job, { env: { MILLRACE_SHOPPASSWORD: password } })).stderr;
}

export const PASSWORD_ADVICE =
  'The variable shopPassword is not set. Give the password in the environment, as MILLRACE_SHOPPASSWORD.';
