interface Props<Id extends string> {
  readonly label: string;
  readonly views: readonly { readonly id: Id; readonly label: string }[];
  readonly shown: Id;
  readonly onShow: (id: Id) => void;
}

export function ViewSwitch<Id extends string>({ label, views, shown, onShow }: Props<Id>) {
  return (
    <div className="segments" role="group" aria-label={label}>
      {views.map((view) => (
        <button key={view.id} aria-pressed={view.id === shown} onClick={() => onShow(view.id)}>
          {view.label}
        </button>
      ))}
    </div>
  );
}
