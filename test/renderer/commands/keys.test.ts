import { expect, it } from 'vitest';
import { describeKeys, isStroke, typesCode, type Stroke } from '../../../renderer/commands/keys.ts';

function stroke(key: string, code: string, held = ''): Stroke {
  const has = (modifier: string) => held.includes(modifier);
  return { key, code, ctrlKey: has('ctrl'), metaKey: has('meta'), altKey: has('alt'), shiftKey: has('shift') };
}

it.each([
  ['a US keyboard', stroke('Z', 'KeyZ', 'ctrl shift'), 'Mod+Shift+Z', false],
  ['a German Z, where a US keyboard has Y', stroke('z', 'KeyY', 'ctrl'), 'Mod+Z', false],
  ['Cyrillic', stroke('ы', 'KeyS', 'ctrl'), 'Mod+S', false],
  ['a French digit, which needs Shift', stroke('&', 'Digit1', 'alt'), 'Alt+1', false],
  ['a French full stop, which needs Shift', stroke('.', 'Comma', 'ctrl shift'), 'Mod+.', false],
  ['a bracket under AltGr', stroke(']', 'Digit9', 'ctrl alt'), ']', false],
  ['a German key where a US keyboard has a bracket', stroke('ü', 'BracketLeft', 'alt'), 'Alt+[', false],
  ['the plus key', stroke('+', 'Equal', 'shift'), '+', false],
  ['Command', stroke('k', 'KeyK', 'meta'), 'Mod+K', true],
  ['Option, which changes the character', stroke('µ', 'KeyM', 'alt'), 'Alt+M', true],
])('knows a key from %s', (_, pressed, keys, isMac) => {
  expect(isStroke(pressed, keys, isMac)).toBe(true);
});

it.each([
  ['the letter that a US keyboard has there', stroke('z', 'KeyY', 'ctrl'), 'Mod+Y', false],
  ['the same key without Shift', stroke('Z', 'KeyZ', 'ctrl shift'), 'Mod+Z', false],
  ['a digit without Shift', stroke('*', 'Digit8', 'alt shift'), 'Alt+8', false],
  ['the browser’s zoom', stroke('-', 'Minus', 'ctrl'), '-', false],
  ['Command, when it is Control', stroke('k', 'KeyK', 'ctrl'), 'Mod+K', true],
  ['a command, when AltGr types a Polish letter', stroke('ń', 'KeyN', 'ctrl alt'), 'Mod+Alt+N', false],
])('does not take a stroke for %s', (_, pressed, keys, isMac) => {
  expect(isStroke(pressed, keys, isMac)).toBe(false);
});

it('leaves a field the characters of code that Option types', () => {
  expect(typesCode(stroke('[', 'Digit5', 'alt'), true)).toBe(true);
  expect(typesCode(stroke('¡', 'Digit1', 'alt'), true)).toBe(false);
});

it('writes keys as each system does', () => {
  expect([describeKeys('Mod+Shift+Z', false), describeKeys('Mod+Shift+Z', true)]).toEqual(['Ctrl+Shift+Z', '⇧⌘Z']);
});
