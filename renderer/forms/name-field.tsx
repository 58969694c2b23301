import type { ComponentProps } from 'react';
import type { SettingPath } from '../../model/diagnostic.ts';
import { correctsName } from '../../model/edits/readers.ts';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import { IDENTIFIER } from '../../model/setting-schemas.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { knownHeader } from '../sources/source-store.ts';
import { renameSetting } from '../state/renaming.ts';
import { activeJob } from '../state/store.ts';
import { changeSetting } from './form-edits.ts';
import { useForm } from './form.ts';

interface Props extends ComponentProps<'input'> {
  readonly node: string;
  readonly path: SettingPath;
  readonly value: string;
}

/** For a setting marked `name`. The rest of the job follows when the user is done with it. */
export function NameField({
  node,
  path,
  value,
  isRequired = true,
  ...input
}: Props & { readonly isRequired?: boolean }) {
  const isRemoval = (draft: string) => !isRequired && draft.trim() === '';
  const faultOf = (draft: string) => (isRemoval(draft) ? undefined : faultOfName(node, path, draft));
  const commit = (name: string) => {
    const open = activeJob();
    const item = valueAt(open?.job?.nodes[node], path.slice(0, -1));
    if (isRemoval(name)) changeSetting(node, path, undefined);
    // Nothing can refer to what has had no name.
    else if (value === '' || open === undefined) changeSetting(node, path, name);
    else renameSetting(node, path, name, correctsName(item, name, knownHeader(open, node)));
  };
  return <DraftInput className="input code" title={value} {...input} {...{ value, faultOf }} onCommit={commit} />;
}

/** Links follow a port's name, so it must never pass through another port's while it is typed. */
export function PortNameField({ node, path, value, ...input }: Props) {
  const { component } = useForm();
  const faultOf = (draft: string) => {
    if (component?.outputs.some(({ name, role }) => role === 'reject' && name === draft)) return taken(draft);
    if (draft !== '' && !IDENTIFIER.test(draft)) return 'Use letters, digits and _, with no digit first.';
    return faultOfName(node, path, draft);
  };
  const commit = (name: string) => changeSetting(node, path, name);
  return <DraftInput className="input code" title={value} {...input} {...{ value, faultOf }} onCommit={commit} />;
}

function faultOfName(node: string, path: SettingPath, draft: string): string | undefined {
  if (draft.trim() === '') return 'Type a name.';
  const siblings = itemsOf(valueAt(activeJob()?.job?.nodes[node], path.slice(0, -2)));
  return siblings.some((item) => textAt(item, path.slice(-1)) === draft) ? taken(draft) : undefined;
}

function taken(name: string): string {
  return `\`${name}\` is taken.`;
}
