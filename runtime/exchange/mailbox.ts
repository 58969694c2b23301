import type { Stage, Subjob } from '../run/subjob.ts';
import type { Post } from './transport.ts';

/** Lets the copies of one node talk across partitions. Each makes a mailbox of the same name when it is set up. */
export class Mailbox<Message> {
  readonly post: Post<Message>;
  private readonly received: Message[] = [];

  constructor(
    private readonly subjob: Subjob,
    name: string,
  ) {
    this.post = subjob.transport.mail<Message>(name, subjob.partition, (message) => {
      this.received.push(message);
      subjob.wake();
    });
  }

  postToAll(message: Message, first = 0): void {
    for (let to = first; to < this.subjob.transport.partitions; to++) this.post(to, message);
  }

  /** The next message, if one is there. */
  poll(): Message | undefined {
    return this.received.shift();
  }

  async take(stage: Stage): Promise<Message> {
    for (;;) {
      const message = this.poll();
      if (message !== undefined) return message;
      await stage.starve(() => this.received.length > 0);
    }
  }
}
