/** What the studio remembers of the user's window. It can be read at once, from the first render on. */
export const preferences: Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> = localStorage;
