import type { ComponentProps } from 'react';
import type { SettingPath } from '../../model/diagnostic.ts';
import { itemsOf, textAt, valueAt } from '../../model/edits/setting-values.ts';
import { DraftInput } from '../controls/draft-input.tsx';
import { renameSetting } from '../state/renaming.ts';
import { activeJob } from '../state/store.ts';
import { changeSetting } from './form.ts';

interface Props extends ComponentProps<'input'> {
  readonly node: string;
  readonly path: SettingPath;
  readonly value: string;
}

/** For a setting marked `name`. The rest of the job follows when the user is done with it. */
export function NameField({ node, path, value, ...input }: Props) {
  const faultOf = (draft: string) => {
    if (draft.trim() === '') return 'Type a name.';
    const siblings = itemsOf(valueAt(activeJob()?.job?.nodes[node], path.slice(0, -2)));
    return siblings.some((item) => textAt(item, path.slice(-1)) === draft) ? `\`${draft}\` is taken.` : undefined;
  };
  // Nothing can refer to what has had no name.
  const commit = (name: string) => (value === '' ? changeSetting(node, path, name) : renameSetting(node, path, name));
  return <DraftInput className="input code" title={value} {...input} {...{ value, faultOf }} onCommit={commit} />;
}
