/** What a page keeps for when VS Code destroys it and brings it back. */
interface Saved {
  id?: string;
  measure?: string;
}

// It can be acquired only once.
export const host = acquireVsCodeApi<Saved>();
