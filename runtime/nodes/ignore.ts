/** Takes the rows of a port that has no link. */
export function ignore(): void {}
