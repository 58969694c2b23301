// What kind of element has the focus.

const FIELDS = `input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]:not([contenteditable=false]),
  .monaco-editor`;
const WIDGETS = 'dialog, [role=menu], [role=dialog], [role=alertdialog], [role=grid], [role=treegrid], [role=listbox]';

export function isFocusIn(selector: string): boolean {
  return Boolean(document.activeElement?.closest(selector));
}

export function isTyping(): boolean {
  return isFocusIn(FIELDS);
}

export function ownsPlainKeys(): boolean {
  return isTyping() || isFocusIn(WIDGETS);
}

/** Or on nothing, as after the focused node has been deleted. */
export function isFocusOnCanvas(): boolean {
  return document.activeElement === document.body || isFocusIn('.canvas');
}
