import type { LessonText } from '../../model/lesson.ts';
import { Message } from '../controls/message.tsx';
import { useWords } from './words.ts';

/** An empty line starts a paragraph, and backticks mark a name. Nothing else is markup. */
export function Prose({ text }: { text: LessonText }) {
  const { say } = useWords();
  return say(text)
    .split(/\n\s*\n/)
    .map((paragraph, at) => (
      <p key={at}>
        <Message text={paragraph} />
      </p>
    ));
}
