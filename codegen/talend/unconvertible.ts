/** Something has no sure equal here. The message says what, in whole sentences, and what a user could do. */
export class Unconvertible extends Error {}
