// saxes, with limits and with messages for users. It never opens a file or an address that a document names.

import { SaxesParser } from 'saxes';
import { Doctype } from './doctype.ts';
import { XmlFault } from './xml-fault.ts';

export type Attributes = Readonly<Record<string, string>>;

/** Names come as they are written, with their prefixes. A handler may throw an XmlFault. */
export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  /** One run of text may come in several parts. */
  text(text: string): void;
  close(): void;
}

export const MOST_CHARACTERS = 32 * 1024 * 1024;
const MOST_DEPTH = 256;
const MOST_ATTRIBUTES = 20_000;

/** For the messages of saxes that leave a user guessing. */
const CAUSES: Readonly<Record<string, string>> = {
  'unexpected close tag.': 'an end tag comes where </%> is due',
  'text data outside of root node.': 'text stands outside the root element. The file may be of another format',
  'disallowed character.': 'it has a control character, or a < in an attribute',
  'malformed character entity.': 'a reference such as &#1; names a character that XML cannot hold',
};

class Saxes extends SaxesParser {
  /** The element that the last end tag should have closed. */
  closing = '';

  override fail(message: string): never {
    const cause = CAUSES[message]?.replace('%', () => this.closing) ?? message.replace(/\.$/, '');
    throw new XmlFault(`the XML is not well-formed: ${cause}.`);
  }
}

export class XmlParser {
  /** The line on which the last start tag began. */
  tagLine = 1;
  private readonly saxes = new Saxes();
  private readonly doctype = new Doctype(() => this.written);
  private readonly openNames: string[] = [];
  private attributeCount = 0;
  private hasRoot = false;
  private written = 0;
  private lastTagAt = 0;

  /** `explain` makes the error that is thrown for a fault. */
  constructor(
    handler: XmlHandler,
    private readonly explain: (line: number, message: string) => Error,
  ) {
    const { saxes, openNames, doctype } = this;
    saxes.ENTITIES = doctype.entities;
    saxes.on('doctype', (text) => doctype.declare(text));
    saxes.on('opentagstart', () => {
      // The character after the name has been read, and may have been a line end.
      this.tagLine = saxes.column === 0 ? saxes.line - 1 : saxes.line;
      this.attributeCount = 0;
      this.hasRoot = true;
    });
    saxes.on('attribute', () => {
      if (++this.attributeCount > MOST_ATTRIBUTES) throw tooMany(MOST_ATTRIBUTES, 'attributes stand in one tag');
    });
    saxes.on('opentag', ({ name, attributes }) => {
      if (openNames.push(name) > MOST_DEPTH) throw tooMany(MOST_DEPTH, 'elements lie inside one another');
      this.lastTagAt = this.written;
      doctype.addDefaults(name, attributes);
      handler.open(name, attributes);
    });
    saxes.on('text', (text) => handler.text(text));
    saxes.on('cdata', (text) => handler.text(text));
    saxes.on('closetag', () => {
      saxes.closing = openNames.pop() ?? '';
      this.lastTagAt = this.written;
      handler.close();
    });
  }

  /** Within a handler: how many characters have been read. */
  get position(): number {
    return this.saxes.position;
  }

  write(text: string): void {
    this.explained(() => {
      this.written += text.length;
      this.saxes.write(text);
      if (this.written - this.lastTagAt > MOST_CHARACTERS)
        throw tooMany(MOST_CHARACTERS, 'characters have no tag between them');
    });
  }

  end(): void {
    this.explained(() => {
      if (!this.hasRoot) throw new XmlFault('the file has no XML element.');
      const name = this.openNames.at(-1);
      if (name !== undefined) {
        this.revealBareAmpersand();
        throw new XmlFault(`the file ends inside <${name}>. It may have been cut short.`);
      }
      this.saxes.close();
    });
  }

  /** Runs a step, and gives any XmlFault in it the place that has been reached. */
  explained<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (error) {
      throw error instanceof XmlFault ? this.explain(this.saxes.line - (error.linesBack ?? 0), error.message) : error;
    }
  }

  /** saxes takes all that follows an `&` for the name of an entity, until it meets a semicolon. */
  private revealBareAmpersand(): void {
    try {
      this.saxes.write(';');
    } catch (error) {
      if (error instanceof XmlFault && error.linesBack !== undefined) throw error;
    }
  }
}

function tooMany(limit: number, rest: string): XmlFault {
  return new XmlFault(`more than ${limit.toLocaleString('en')} ${rest}, which is the limit.`);
}

export function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}
