// How a setting is shown in the studio's form. A component says so in the setting's `meta`, beside its title.

import type { TypeKind } from './values/column.ts';

/** Of another setting: that it has one of some values, any or none, or that it names a column of some types. */
export type SettingCondition =
  readonly (string | boolean)[] | 'set' | 'unset' | { readonly kinds: readonly TypeKind[] };

/** The controls that neither a setting's type nor its role would choose. */
export type Editor =
  | 'called-environment'
  | 'called-job'
  | 'called-variable'
  | 'code-lines'
  | 'date-pattern'
  | 'delimiter'
  | 'encoding'
  | 'lines'
  | 'plain'
  | 'sheet'
  | 'statements'
  | 'table-column'
  /** For a switch where no is not the same as unset. */
  | 'yes-no';

export interface FormMarks {
  /**
   * It applies only while all of these hold, and is otherwise shown only if it has a value. Each key is that of a
   * setting beside it, or beside a list that it is in.
   */
  readonly when?: Readonly<Record<string, SettingCondition>>;
  /** It is rarely needed, and stands under this heading behind "More settings" until it has a value. */
  readonly more?: string;
  readonly editor?: Editor;
  /** A word or two for what holds while it is empty, where there is no default to show. */
  readonly unset?: string;
  /** A new choice here removes the settings beside it that then no longer apply. */
  readonly resets?: boolean;
}

declare module 'zod' {
  interface GlobalMeta {
    when?: FormMarks['when'];
    more?: FormMarks['more'];
    editor?: FormMarks['editor'];
    unset?: FormMarks['unset'];
    resets?: FormMarks['resets'];
  }
}
