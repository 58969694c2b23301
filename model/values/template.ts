const PLACEHOLDER = /\$\{([^}]*)\}/g;

/** The variables that a path, a table name or a URL inserts with `${name}`. */
export function templateNames(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, name = '']) => name);
}

export function fillTemplate(template: string, textOf: (name: string, offset: number) => string): string {
  return template.replace(PLACEHOLDER, (_whole, name: string, offset: number) => textOf(name, offset));
}
