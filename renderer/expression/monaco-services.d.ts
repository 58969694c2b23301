// Monaco ships these modules without types.

declare module 'monaco-editor/editor/contrib/suggest/browser/suggestMemory' {
  export const ISuggestMemoryService: object;
  export const SuggestMemoryService: object;
}

declare module 'monaco-editor/editor/standalone/browser/standaloneServices' {
  interface Started {
    readonly _services: { get(id: object): unknown; set(id: object, service: unknown): void };
    createInstance(service: object): unknown;
  }
  export const StandaloneServices: { initialize(overrides: object): Started };
}
