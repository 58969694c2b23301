import type { MethodLook } from '../controls/method-looks.ts';

interface Props<Method extends string> {
  readonly label: string;
  readonly methods: readonly Method[];
  readonly looks: Readonly<Record<Method, MethodLook>>;
  readonly chosen: Method;
  /** What auto stands for on this link. */
  readonly implied?: string;
  /** Why a method cannot be chosen here. */
  readonly obstacleTo?: (method: Method) => string | undefined;
  readonly onChoose: (method: Method) => void;
}

export function MethodTiles<Method extends string>(props: Props<Method>) {
  const { label, methods, looks, chosen, implied, obstacleTo, onChoose } = props;
  return (
    <div className="method-tiles" role="group" aria-label={label}>
      {methods.map((method) => {
        const { title, icon: Icon, does }: MethodLook = looks[method];
        const obstacle = obstacleTo?.(method);
        return (
          <button
            key={method}
            title={obstacle ?? does}
            disabled={obstacle !== undefined}
            aria-pressed={method === chosen}
            data-implied={method === implied}
            onClick={() => onChoose(method)}
          >
            <Icon />
            {title}
          </button>
        );
      })}
    </div>
  );
}
