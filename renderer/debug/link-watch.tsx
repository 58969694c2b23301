/** A line of a link's label: its breakpoint, and the row that the debugger holds on it. */
export function LinkWatch({ link }: { link: string }) {
  return <span hidden>{link}</span>;
}
