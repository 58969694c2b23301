import { namesOf } from '../../../../model/column-types.ts';
import { columnValue, type JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnTypeOf, type TalendColumn } from '../../schema.ts';
import type { Pipe } from '../../step.ts';
import { mapNode, plainCopies, type MapColumn } from '../reshape.ts';

/** The columns of a link, and others that are computed from them for the next node to work on. */
export class WorkColumns {
  readonly #computed: MapColumn[] = [];
  readonly #pipe: Pipe;
  readonly #given: readonly TalendColumn[];

  constructor(pipe: Pipe, given: readonly TalendColumn[]) {
    this.#pipe = pipe;
    this.#given = given;
  }

  get names(): string[] {
    return namesOf([...this.#given, ...this.#computed]);
  }

  read(column: TalendColumn): JavaValue {
    return columnValue(this.#pipe.link, column);
  }

  /** The name of the column that has this value. */
  holding({ code, type }: JavaValue, wanted: string): string {
    const given = this.#given.find((column) => this.read(column).code === code);
    const known = given ?? this.#computed.find(({ value }) => value === code);
    if (known) return known.name;
    const name = freeName(wanted, new Set(this.names));
    this.#computed.push({ name, type: columnTypeOf({ name, type: type === 'null' ? 'String' : type }), value: code });
    return name;
  }

  /** Adds a map, if anything is computed. */
  pipe(isUsed: (name: string) => boolean = () => true): Pipe {
    if (this.#computed.length === 0) return this.#pipe;
    const copies = plainCopies(this.#pipe.link, namesOf(this.#given).filter(isUsed));
    return this.#pipe.into(mapNode([...copies, ...this.#computed]), 'prepare');
  }
}
