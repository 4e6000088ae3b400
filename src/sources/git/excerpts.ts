import type { Excerpt } from '../../core/ports';
import { outlineOf, type Definition } from '../../text/code/outline';
import { maskSecrets } from '../../text/code/secrets';
import { importsOf, type Import } from './imports';
import type { TextFile } from './snapshot';

export const LINES_AROUND_USE = 2;
const MAX_CHARACTERS = { file: 16_000, definition: 4000, use: 800 };

/** A file to take excerpts from. Its secrets are masked. */
export interface Source {
  path: string;
  lines: string[];
  outline: Definition[];
  imports: Import[];
}

export function sourceOf(file: TextFile): Source {
  const lines = maskSecrets(file.text).split('\n');
  return { path: file.path, lines, outline: outlineOf(lines), imports: importsOf(file) };
}

/** The whole file, the definition whose signature is at the index, or the lines around that. */
export function excerptOf(name: string, kind: Excerpt['kind'], source: Source, at = 0): Excerpt {
  const { path, lines, outline } = source;
  const definition =
    kind === 'definition' ? outline.find(({ signature }) => signature === at) : undefined;
  const around = { first: Math.max(0, at - LINES_AROUND_USE), last: at + LINES_AROUND_USE };
  const { first, last } =
    kind === 'file' ? { first: 0, last: lines.length } : (definition ?? around);
  const text = lines
    .slice(first, last + 1)
    .join('\n')
    .trimEnd();
  return { name, kind, path, line: first + 1, text: cut(text, MAX_CHARACTERS[kind]) };
}

export function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const lineEnd = text.lastIndexOf('\n', limit);
  return `${text.slice(0, lineEnd > 0 ? lineEnd : limit)}\n[the rest is left out]`;
}
