/** Messages put the job's own names in backticks. Those are set in the code font, and nothing else is markup. */
export function Message({ text }: { text: string }) {
  return (
    <span className="message">
      {text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}
    </span>
  );
}
