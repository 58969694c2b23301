import { formatPath, type Place } from '../../model/diagnostic.ts';

/** Goes to the field at a place, or to the nearest thing around it that the form draws. */
export function focusSetting(form: HTMLElement, { path = [], span }: Place): void {
  if (path.length === 0) return;
  const found = form.querySelector<HTMLElement>(`[data-path="${CSS.escape(formatPath(path))}"]`);
  if (found === null) {
    focusSetting(form, { path: path.slice(0, -1) });
    return;
  }
  found.scrollIntoView({ block: 'nearest' });
  const field = found.querySelector<HTMLElement>('input, textarea:not([aria-hidden]), select, [role=textbox]');
  (field ?? found.querySelector('button') ?? found).focus({ preventScroll: true });
  if (span && found instanceof HTMLTextAreaElement) found.setSelectionRange(...span);
}
