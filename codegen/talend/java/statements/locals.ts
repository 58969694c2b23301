import { assigned, type Declared } from '../conversions.ts';
import { declaredAs } from '../types.ts';
import { isObject, type JavaValue } from '../values.ts';
import { inTurn, meant } from './blocks.ts';
import { declaration, type Cell } from './cells.ts';
import { unshared } from './effects.ts';
import { without, type ProgramPoint, type Program, type Writer } from './program.ts';

export function withLocal(
  point: ProgramPoint,
  name: string,
  declared: Declared,
  program: Program,
  isPresent: boolean,
): [ProgramPoint, Cell] {
  const cell = { name: program.names.of(name), declared };
  const guarded = [...without(point.guarded, [cell.name]), ...(isPresent ? [cell.name] : [])];
  return [{ ...point, locals: new Map([...point.locals, [name, cell]]), guarded }, cell];
}

/** An `Object` or a `var` has the type of its first value. */
function localType(source: string, decimals: Declared['type'], first?: JavaValue): Declared {
  if (first && first.type !== 'null' && !first.className && /^(Object|var)$/.test(source)) {
    return { type: first.type, nullable: source === 'Object' || isObject(first) };
  }
  const declared = declaredAs(source);
  return declared.type === 'BigDecimal' ? { ...declared, type: decimals } : declared;
}

/** Its lines have no semicolons. */
export const locals: Writer = (node, start, program) => {
  const [type = node, ...declarators] = meant(node);
  return inTurn(declarators, start, ({ children: [name = node, ...rest] }, point) => {
    const [dimension, source] = [
      rest[0]?.kind === 'Dimension' ? '[]' : '',
      rest.find((_part, at) => rest[at - 1]?.text === '='),
    ];
    const first = source && program.host.concealed(name.text, unshared(source, program.value(source, point)));
    const declared = localType(type.text + dimension, program.host.decimals, first);
    const value = first && assigned(first, declared, name.text);
    const [after, cell] = withLocal(point, name.text, declared, program, value?.mayBeNull === false);
    return { lines: [declaration(cell, value)], after };
  });
};
