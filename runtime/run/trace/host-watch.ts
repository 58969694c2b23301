import { Worker } from 'node:worker_threads';

const WATCH = `
const { workerData: host } = require('node:worker_threads');
const isAlive = () => { try { return process.kill(host, 0) && process.ppid === host; } catch { return false; } };
setInterval(() => isAlive() || process.kill(process.pid, 'SIGKILL'), 250);`;

/** Ends this process once its host has gone. It takes a thread, since an endless expression blocks the main one. */
export function endWithHost(): void {
  new Worker(WATCH, { eval: true, workerData: process.ppid }).unref();
}
