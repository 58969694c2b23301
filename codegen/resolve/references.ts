// Checks the settings that name something: a column, a link or a variable.

import type { InputLink, Surroundings } from '../../components-lib/component.ts';
import { namesOf } from '../../model/column-types.ts';
import type { MarkedSetting } from '../../model/marked-settings.ts';
import { suggest } from '../../model/suggest.ts';
import { parameterNames } from '../../model/values/sql-parameters.ts';
import { templateNames } from '../../model/values/template.ts';

export function unknownColumn(column: string, link: InputLink): string | undefined {
  const names = namesOf(link.columns);
  if (names.includes(column)) return undefined;
  return `names the column \`${column}\`, which the link \`${link.name}\` does not have.${suggest(column, names)}`;
}

export function checkReference(
  { mark, text, path, link }: MarkedSetting,
  surroundings: Surroundings,
  allInputs: readonly InputLink[],
  variables: readonly string[],
): void {
  const requireColumn = (links: readonly InputLink[]) => {
    for (const input of links) {
      const fault = unknownColumn(text, input);
      if (fault) surroundings.fault(path, fault, 'unknown-column');
    }
  };
  const requireVariables = (used: readonly string[]) => {
    for (const name of used.filter((one) => !variables.includes(one))) {
      surroundings.fault(path, `uses \`${name}\`, which is no context variable.${suggest(name, variables)}`);
    }
  };

  switch (mark.role) {
    case 'column':
      requireColumn(mark.of.flatMap((port) => surroundings.inputs(port)));
      break;
    case 'link-column':
      requireColumn(allInputs.filter(({ name }) => name === link));
      break;
    case 'link': {
      const links = namesOf(mark.of.flatMap((port) => surroundings.inputs(port)));
      const ports = mark.of.map((port) => `\`${surroundings.node}.${port}\``).join(' or ');
      if (!links.includes(text))
        surroundings.fault(path, `names \`${text}\`, which is no link into ${ports}.${suggest(text, links)}`);
      break;
    }
    case 'path':
    case 'url':
    case 'table':
      requireVariables(templateNames(text));
      break;
    case 'sql':
      requireVariables(parameterNames(text));
      break;
    case 'expression':
    case 'name':
    case 'own-column':
    case 'type':
      break;
  }
}
