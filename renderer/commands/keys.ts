// Keys as commands name them, such as `Mod+Shift+Z`: whether a stroke is one, and how to write it for the user.

export interface Stroke {
  readonly key: string;
  readonly code: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  readonly shiftKey: boolean;
}

const IS_MAC = typeof navigator === 'object' && /Mac|iPhone|iPad/.test(navigator.userAgent);

const PRINTABLE_ASCII = /^[!-~]$/;
const SYMBOL = /^[^\p{L}\p{N}]$/u;

/** What a US keyboard has at these places. */
const SYMBOLS_BY_CODE: Partial<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Comma: ',',
  Period: '.',
  Slash: '/',
};

function parse(keys: string) {
  const parts = keys.split(/\+(?!$)/);
  const has = (modifier: string) => parts.slice(0, -1).includes(modifier);
  return { mod: has('Mod'), alt: has('Alt'), shift: has('Shift'), key: parts.at(-1) ?? '' };
}

export function isStroke(stroke: Stroke, keys: string, isMac = IS_MAC): boolean {
  const { mod, alt, shift, key } = parse(keys);
  const isSymbol = SYMBOL.test(key);
  if (isSymbol && !mod && !alt) return typedBy(stroke, isMac) === key;
  const [modKey, otherKey] = isMac ? [stroke.metaKey, stroke.ctrlKey] : [stroke.ctrlKey, stroke.metaKey];
  if (otherKey || modKey !== mod || stroke.altKey !== alt) return false;
  // AltGr comes as Ctrl+Alt, and then the character is not the key's own.
  if (!isMac && mod && alt) return stroke.shiftKey === shift && stroke.key.toLowerCase() === key.toLowerCase();
  // Some layouts need Shift for a symbol or a digit.
  const mayNeedShift = (isSymbol || /^\d$/.test(key)) && stroke.key === key && !shift;
  return mayNeedShift || (stroke.shiftKey === shift && namesOf(stroke).includes(key.toLowerCase()));
}

/** The character that the stroke types, if any. Option on a Mac and AltGr, which can come as Ctrl+Alt, type too. */
export function typedBy({ key, ctrlKey, metaKey, altKey }: Stroke, isMac = IS_MAC): string | undefined {
  const types = !metaKey && (isMac ? !ctrlKey : ctrlKey === altKey);
  return types && /^.$/u.test(key) ? key : undefined;
}

/** Option+L is `@` on a German Mac, and code cannot be written without such characters. */
export function typesCode(stroke: Stroke, isMac = IS_MAC): boolean {
  return PRINTABLE_ASCII.test(typedBy(stroke, isMac) ?? '') || (isMac && stroke.key === 'Dead');
}

/** With no modifier but Shift, and no function key: a field, a grid or a menu has its own use for it. */
export function isPlain(keys: string): boolean {
  const { mod, alt, key } = parse(keys);
  return !mod && !alt && !/^F\d+$/.test(key);
}

/** The key's place counts where it gives no Latin character, as under Option or in Cyrillic, and for Alt with a digit. */
function namesOf({ key, code, altKey }: Stroke): string[] {
  const name = key === ' ' ? 'space' : key.toLowerCase();
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase() ?? SYMBOLS_BY_CODE[code];
  const goesByPlace = !PRINTABLE_ASCII.test(key) || (altKey && !/^[a-z]$/.test(name));
  return place !== undefined && goesByPlace ? [name, place] : [name];
}

const WORDS: Partial<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

/** `Ctrl+Shift+Z`, or `⇧⌘Z` on a Mac. */
export function describeKeys(keys: string, isMac = IS_MAC): string {
  const { mod, alt, shift, key } = parse(keys);
  const word = WORDS[key] ?? key;
  if (isMac) return [alt && '⌥', shift && '⇧', mod && '⌘', key === 'Delete' ? '⌫' : word].filter(Boolean).join('');
  return [mod && 'Ctrl', alt && 'Alt', shift && 'Shift', word].filter(Boolean).join('+');
}
