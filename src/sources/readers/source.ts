/** What a reader makes of a file or a page. */
export interface Source {
  /** Normalized. For a converted source it is Markdown, and line numbers refer to it. */
  text: string;
  converted: boolean;
  /** Each page of the original starts with a heading `# Page N`. */
  paged: boolean;
  /** The parts that could not be read, each as a clause such as "page 3 is damaged". */
  gaps: string[];
}

/** Its message is a clause that says why, such as "it is locked with a password". */
export class Unreadable extends Error {}

/** Keeps a line of plain text from opening a Markdown heading, code block or HTML block. */
export function plainLines(text: string): string {
  return text.replace(/^(?=#+(\s|$)|```|~~~|<[a-z!?/]|[-=]+$)/gim, '\\');
}
