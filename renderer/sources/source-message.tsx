import { Message } from '../controls/message.tsx';
import { useForm } from '../forms/form.ts';
import { inFormWords } from './form-words.ts';

/** What was found in the source of the node whose form this is. */
export function SourceMessage({ text }: { text: string }) {
  return <Message text={inFormWords(text, useForm().component?.settings)} />;
}
