// Questions for the user, which actions await.

import { create } from 'zustand';
import { messageOf } from '../../model/values/error-message.ts';

export interface Question {
  readonly title: string;
  /** One paragraph, or several. */
  readonly message?: string | readonly string[];
  readonly fields?: readonly { readonly label: string; readonly isSecret?: boolean; readonly initial?: string }[];
  /** The first is the usual one. With none, the question only informs. */
  readonly choices: readonly string[];
  /** In place of "Cancel". */
  readonly cancel?: string;
  /** Acts on the fields. If it throws, the dialog shows why and stays open. */
  readonly accept?: (values: readonly string[]) => Promise<void> | void;
}

export interface AskedQuestion extends Question {
  readonly id: number;
  readonly answer: (choice: string | undefined) => void;
}

export const useDialog = create<{ question?: AskedQuestion }>(() => ({}));

let asked = 0;

/** Gives the choice, or nothing if the user cancels. A new question cancels an open one. */
export function ask(question: Question): Promise<string | undefined> {
  useDialog.getState().question?.answer(undefined);
  return new Promise((resolve) => {
    const id = ++asked;
    const answer = (choice: string | undefined) => {
      if (useDialog.getState().question?.id === id) useDialog.setState({ question: undefined });
      resolve(choice);
    };
    useDialog.setState({ question: { ...question, id, answer } });
  });
}

/** Starts an action, and tells the user if it fails. */
export function attempt(action: () => Promise<unknown>): void {
  action().catch((error: unknown) => ask({ title: 'That did not work', message: messageOf(error), choices: [] }));
}
