/** The last word if it is short, or the last few characters. */
const ENDING = /(?:(?:\p{Lu}|(?<=[-_ ]).)[\p{Ll}\p{N}]{3,7}|\P{M}.{0,4})$/u;

/** A name that is shortened in its middle, since the jobs of a project often differ only at one end. */
export function TabName({ name }: { name: string }) {
  const end = ENDING.exec(name)?.index ?? name.length;
  return (
    <span className="tab-name" dir="auto">
      <span className="clip">{name.slice(0, end)}</span>
      <span>{name.slice(end)}</span>
    </span>
  );
}
