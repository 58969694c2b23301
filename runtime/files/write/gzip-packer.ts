import { once } from 'node:events';

/** Compresses one gzip stream piece by piece. Each call gives the output that is ready. */
export interface Packer {
  pack(bytes: Uint8Array): Promise<Uint8Array>;
  finish(): Promise<Uint8Array>;
}

export async function gzipPacker(): Promise<Packer> {
  const gzip = (await import('node:zlib')).createGzip({ chunkSize: 256 * 1024 });
  const ready: Buffer[] = [];
  gzip.on('data', (piece: Buffer) => ready.push(piece));
  return {
    async pack(bytes) {
      await new Promise((done) => gzip.write(bytes, done));
      return Buffer.concat(ready.splice(0));
    },
    async finish() {
      await once(gzip.end(), 'end');
      return Buffer.concat(ready.splice(0));
    },
  };
}
