// Keeps the keys and passwords of a request out of the job. Each that is written out becomes a secret variable.

import { literal, member } from '../../../../components-lib/code.ts';
import { namesCredential, secretVariable } from '../../control/secrets.ts';
import { binary, tight } from '../../java/typescript.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

const SCHEME = /^(?:(?:Bearer|Basic|Token|ApiKey|OAuth) +)?/i;
/** A string, or the text of a template up to its next value or its end. */
const TEXTS = /"(?:[^"\\]|\\.)*"|[`}](?:[^`\\$]|\\.|\$(?!\{))*(?:`|\$\{)/gs;
const PARAMETER = /(?<=[?&])([\w.-]+)=([^&#"`\\]+?)(?=[&#"`\\]|\$\{)/g;

export function secretFor(step: Step, role: string): string {
  return secretVariable(step.conversion, `${step.node.name}_${role}`, `The ${role} that ${step.node.name} sends.`);
}

const writtenTexts = (code: string) => (code.match(TEXTS) ?? []).map((text) => text.replace(/^.|(?:\$\{|.)$/gs, ''));

/** The value of a header, a parameter or a token. */
export function concealedCredential(step: Step, name: string, value: JavaValue): JavaValue {
  const written = writtenTexts(value.code).map((text) => text.replace(SCHEME, ''));
  if (written.every((text) => /^(null|\W*)$/.test(text))) return value;
  if (value.constant === undefined)
    throw new Unconvertible(`It makes \`${name}\` of text that may be secret. Put that into a secret variable.`);
  const [scheme = ''] = SCHEME.exec(String(value.constant)) ?? [];
  const secret = member('context', secretFor(step, name));
  return computed(scheme === '' ? secret : binary(literal(scheme), '+', secret), 'String');
}

/** An address, whose query may hold a key. */
export function concealedUrl(step: Step, address: JavaValue): JavaValue {
  if (writtenTexts(address.code).some((text) => /:\/\/[^/?#]*@/.test(text)))
    throw new Unconvertible('Its address has a user name in it. Give that and the password to `call-http` apart.');
  const code = address.code.replace(TEXTS, (text) => {
    const isString = text.startsWith('"');
    const hidden = text.replace(PARAMETER, (whole, name: string) => {
      if (!namesCredential(name)) return whole;
      const secret = member('context', secretFor(step, name));
      return isString ? `${name}=" + ${secret} + "` : `${name}=\${${secret}}`;
    });
    if (!isString || hidden === text) return hidden;
    const sum = hidden.replace(/ \+ ""$/, '');
    return text === address.code ? sum : tight(sum);
  });
  return code === address.code ? address : computed(code, 'String', address.mayBeNull);
}
