// Stands between a test's job and its server, to watch, change or cut what they say. It reads no TLS.

import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

import { changedUrl } from './mysql-servers.ts';

/** `client` cuts only that side, so the server still believes in the connection. */
type Cut = 'both' | 'client';

export interface Interference {
  /** Cuts the connection that sends this text, once. */
  readonly cutAt?: RegExp;
  readonly cut?: Cut;
  /** The text reaches the server, and the cut comes in place of the answer. */
  readonly losesAnswer?: boolean;
  /** Two texts of the same length. The first is replaced in what the server says. */
  readonly rewrite?: readonly [string, string];
}

export async function mysqlProxy(url: string, { cutAt, cut = 'both', losesAnswer, rewrite }: Interference = {}) {
  const target = new URL(url);
  const sockets: Socket[] = [];
  let [sent, answered, hasCut] = ['', '', false];

  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    sockets.push(client, server);
    let isDoomed = false;
    const sever = () => (cut === 'both' ? [client, server] : [client]).forEach((socket) => socket.destroy());
    for (const socket of [client, server]) socket.on('error', () => undefined);
    client.on('close', () => isDoomed || server.end());
    server.on('close', () => client.end());

    client.on('data', (bytes) => {
      sent += bytes.toString('latin1');
      if (!hasCut && cutAt?.test(bytes.toString('latin1'))) hasCut = isDoomed = true;
      if (isDoomed && !losesAnswer) sever();
      else server.write(bytes);
    });
    server.on('data', (bytes) => {
      const text = rewrite ? bytes.toString('latin1').replace(...rewrite) : bytes.toString('latin1');
      answered += text;
      if (isDoomed) sever();
      else client.write(text, 'latin1');
    });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });

  const { port } = listener.address() as AddressInfo;
  return {
    url: changedUrl(url, { port: String(port), search: 'ssl-mode=disabled' }),
    sent: () => sent,
    answered: () => answered,
    /** How often the job has sent a text. */
    count: (text: string) => sent.split(text).length - 1,
    /** How many packets the job has sent that start a query or run a prepared statement. */
    statements: () => countStatements(Buffer.from(sent, 'latin1')),
  };
}

const COMMANDS = { query: 3, execute: 23 };

function countStatements(bytes: Buffer): number {
  let count = 0;
  for (let at = 0; at + 4 < bytes.length; at += 4 + bytes.readUIntLE(at, 3)) {
    const [sequence, command] = [bytes[at + 3], bytes[at + 4]];
    if (sequence === 0 && (command === COMMANDS.query || command === COMMANDS.execute)) count++;
  }
  return count;
}
