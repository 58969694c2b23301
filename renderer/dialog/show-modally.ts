/** As a `ref`, it opens a dialog when that is drawn. */
export function showModally(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}
