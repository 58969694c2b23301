import { Message } from '../controls/message.tsx';

export function Hint({ text }: { text: string | undefined }) {
  if (text === undefined) return null;
  return (
    <p className="hint">
      <Message text={text} />
    </p>
  );
}
