import type { MessagePort } from 'node:worker_threads';
import type { Connection, Endpoint, Post, Transport } from './transport.ts';

type Message = { readonly channel: string; readonly from: number } & (
  | { readonly kind: 'rows'; readonly to: readonly number[]; readonly packed: ArrayBuffer }
  | { readonly kind: 'end' }
  | { readonly kind: 'mail'; readonly to: number; readonly content: unknown }
  | { readonly kind: 'taken'; readonly by: number; readonly batches: number }
);

/** A port to each other thread, by its number. A thread's own entry is undefined. */
export type ThreadPorts = readonly (MessagePort | undefined)[];

/** Carries batches between the threads of one process. Partition `p` runs on thread `p mod threads`. */
export class ThreadTransport implements Transport {
  /** The endpoints on this thread, by channel and partition. */
  private readonly endpoints = new Map<string, Map<number, Endpoint<unknown>>>();
  private readonly mailboxes = new Map<string, { receive(content: unknown): void }>();

  constructor(
    readonly partitions: number,
    private readonly ports: ThreadPorts,
  ) {
    // The first transfer makes V8 throw away all its optimised code that uses typed arrays. Now there is none yet.
    const buffer = new ArrayBuffer(8);
    if (ports.length > 1) structuredClone(buffer, { transfer: [buffer] });
  }

  get ownPartitions(): number[] {
    return Array.from({ length: this.partitions }, (_unused, partition) => partition).filter(
      (one) => !this.portTo(one),
    );
  }

  /** Until now, messages wait in their ports. Call it once every endpoint is connected. */
  listen(onError: (error: unknown) => void): void {
    for (const port of this.ports) {
      port?.on('message', (message: Message) => {
        try {
          this.deliver(message);
        } catch (error) {
          onError(error);
        }
      });
    }
  }

  close(): void {
    for (const port of this.ports) port?.close();
    this.endpoints.clear();
    this.mailboxes.clear();
  }

  connect<Parcel>(channel: string, from: number, endpoint: Endpoint<Parcel>): Connection<Parcel> {
    const peers = this.endpoints.get(channel) ?? new Map<number, Endpoint<unknown>>();
    this.endpoints.set(channel, peers.set(from, endpoint));
    return {
      send: (receivers, batch) => {
        for (const receiver of receivers) peers.get(receiver)?.receive(from, batch);
        for (const port of this.ports) {
          const to = port ? receivers.filter((receiver) => this.portTo(receiver) === port) : [];
          if (to.length === 0) continue;
          const packed = endpoint.pack(batch);
          port?.postMessage({ kind: 'rows', channel, from, to, packed } satisfies Message, [packed]);
        }
      },
      end: () => {
        for (const port of this.ports) this.post(port, { kind: 'end', channel, from });
      },
      acknowledge: (sender, batches) =>
        this.post(this.portTo(sender), { kind: 'taken', channel, from: sender, by: from, batches }),
    };
  }

  mail<Content>(channel: string, from: number, receive: (content: Content) => void): Post<Content> {
    this.mailboxes.set(`${from} ${channel}`, { receive });
    return (to, content) => this.post(this.portTo(to), { kind: 'mail', channel, from, to, content });
  }

  private portTo(partition: number): MessagePort | undefined {
    return this.ports[partition % this.ports.length];
  }

  private post(port: MessagePort | undefined, message: Message): void {
    if (port) port.postMessage(message);
    else this.deliver(message);
  }

  private deliver(message: Message): void {
    const peers = this.endpoints.get(message.channel);
    if (message.kind === 'rows') {
      // Each receiver owns its bytes.
      const copies = message.to.map((to, at) => [to, at === 0 ? message.packed : message.packed.slice(0)] as const);
      for (const [to, packed] of copies) peers?.get(to)?.receive(message.from, packed);
    } else if (message.kind === 'mail')
      this.mailboxes.get(`${message.to} ${message.channel}`)?.receive(message.content);
    else if (message.kind === 'taken') peers?.get(message.from)?.taken(message.by, message.batches);
    else for (const peer of peers?.values() ?? []) peer.ended(message.from);
  }
}
