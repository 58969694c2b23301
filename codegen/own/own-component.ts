// Makes a component, like any built-in, of a file in a project.

import { z } from 'zod';
import {
  defineComponent,
  IN,
  OUT,
  type Behaviour,
  type Component,
  type ConfiguredComponent,
  type Surroundings,
} from '../../components-lib/component.ts';
import { blankValue } from '../../model/edits/setting-values.ts';
import { markedSettings } from '../../model/marked-settings.ts';
import type { PortOutline } from '../../model/outline.ts';
import { ownNameOf } from '../../model/own-component.ts';
import type { SettingSchema } from '../../model/setting-schemas.ts';
import { carriedCode } from './carried-code.ts';
import { parseComponentFile } from './component-file.ts';
import { functionNameOf, parseDefinition, type Definition } from './definition.ts';
import { evaluate, transpile } from './evaluate.ts';
import { checkOutput, hasWantedColumn, plainNumbersOf } from './node-checks.ts';
import { sourceBehaviour, transformBehaviour, type Carried } from './own-behaviour.ts';
import { OwnNode } from './own-node.ts';
import { describeSettings } from './own-settings.ts';
import { settingsType, settingsValue } from './settings-code.ts';
import { ComponentFault } from './component-fault.ts';

/** It runs the file. Throws a ComponentFault if that is no sound component. */
export function ownComponent(file: string, text: string): Component {
  const transpiled = transpile(text);
  const source = { ...parseComponentFile(text), ...evaluate(file, transpiled) };
  const definition = parseDefinition(source.exported, source);
  const { title, description, aliases, icon, summary = () => title, check } = definition;
  const isSource = 'read' in definition;
  const code = carriedCode(source, functionNameOf(definition));
  const settings = z.strictObject(definition.settings);
  const { written, parsed } = describeSettings(source, settings, isSource);

  function behaviourOf(given: object, surroundings: Surroundings): Behaviour | undefined {
    const input = isSource ? [] : surroundings.input('in').columns;
    const marks = markedSettings(written, given);
    if (marks.filter((setting) => !hasWantedColumn(setting, input, surroundings)).length > 0) return undefined;
    const node = new OwnNode(source, given, input);
    const objection = check && node.ask(check);
    if (typeof objection === 'string') {
      surroundings.fault([], `cannot run with these settings. ${objection}`);
      return undefined;
    }
    const carried: Carried = {
      ...{ file, title, code, settingsType: settingsType(parsed) },
      settingsValue: (emitter) => settingsValue(emitter, given, marks),
    };
    const behaviour = isSource
      ? sourceBehaviour(carried, node.newColumns(definition.columns, ['columns']))
      : transformBehaviour(carried, definition, node, surroundings.input('in'), plainNumbersOf(marks));
    for (const [port, columns] of Object.entries(behaviour.outputs)) checkOutput(port, columns, marks, surroundings);
    return behaviour;
  }

  const component = defineComponent({
    ...{ name: ownNameOf(file), title, description, aliases, icon, settings },
    family: isSource ? 'read' : 'transform',
    initial: initialOf(written),
    inputs: isSource ? [] : [IN],
    outputs: portsOf(definition),
    summary: (given) => String(summary(structuredClone(given))),
    resolve(given, surroundings) {
      try {
        return behaviourOf(given, surroundings);
      } catch (error) {
        return refusal(file, error).resolve(surroundings);
      }
    },
  });

  return {
    ...component,
    outline: { ...component.outline, group: 'project' },
    configure(unchecked) {
      // Its schema's refinements and its summary are the file's code too.
      try {
        return source.guarded(() => component.configure(unchecked));
      } catch (error) {
        return refusal(file, error);
      }
    },
  };
}

function refusal(file: string, error: unknown): ConfiguredComponent {
  if (!(error instanceof ComponentFault)) throw error;
  return {
    summary: '',
    resolve(surroundings) {
      surroundings.fault([], `has a fault in its component. ${error.describe(file)}`);
      return undefined;
    },
  };
}

/** A default that names a column is written into the node, where a rename can find it. */
function initialOf({ properties = {}, required = [] }: SettingSchema): Record<string, unknown> {
  const wanted = Object.entries(properties).filter(
    ([key, schema]) => required.includes(key) || markedSettings(schema, schema.default).length > 0,
  );
  return Object.fromEntries(wanted.map(([key, schema]) => [key, blankValue(schema)]));
}

function portsOf(definition: Definition): PortOutline[] {
  if ('read' in definition) return [OUT];
  return Object.entries(definition.outputs).map(([name, { role = name === 'reject' ? 'reject' : 'main' }]) =>
    role === 'main' ? { name, role } : { name, role, optional: true },
  );
}
