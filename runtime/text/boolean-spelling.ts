// Spreadsheets write booleans in the language of their menus.
const TRUE = /^(?:true|t|yes|y|1|on|wahr|ja|vrai|oui|verdadero|verdadeiro|vero|waar|s[ií]|sim)$/i;
const FALSE = /^(?:false|f|no|n|0|off|falsch|nein|faux|non|falso|onwaar|nee|não)$/i;

export function readBoolean(text: string): boolean | undefined {
  if (TRUE.test(text)) return true;
  return FALSE.test(text) ? false : undefined;
}
