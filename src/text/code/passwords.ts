// Passwords that people choose look like words, so they are known by where they stand.
import type { Span } from '../span';

const NAME = /(?:passw(?:or)?d|passphrase|pwd)["'\]]{0,2}[ \t]{0,20}/.source;
/** Where a value ends in a settings file. Before a closing bracket it would be an argument. */
const END = /(?=[ \t]{0,20}(?:#|$))(?![ \t\r]{0,20}\n[\d+\- \t]{0,80}[})])/.source;

const PLACES = [
  /:\/\/[^\s:/@]{0,100}:([^\s/@'"`]{6,200})@/.source,
  String.raw`${NAME}(?::=|=>|[:=])[ \t]{0,20}["']([!#-&(-~]{6,200})["']`,
  // With no quotes, a digit or a symbol tells it from the name of a variable.
  String.raw`${NAME}[:=][ \t]{0,20}(?=[\w-]{0,200}[\d!@%^])(?!u?int|float)([\w!@%^+=/-]{6,200})(?:${END}|(?=[;&"']))`,
  // Code puts spaces around `=`, and has a type after a colon.
  String.raw`${NAME}(?:=|: {1,20})(?!string|number|boolean|unknown|required|optional|secret[a-z])([a-z]{6,200})${END}`,
].map((source) => new RegExp(source, 'dgim'));

/** A label, a path or another variable, such as `"Password"` or `newPassword2`. */
const IS_NAME = /^(?:[a-z_.-]*(?:passw[a-z]*|pwd)[a-z_.-]*\d?|[/~.{].*)$/i;

export function passwordsIn(text: string): Span[] {
  return PLACES.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter((match) => !IS_NAME.test(match[1]!))
    .map(({ indices }) => ({ start: indices![1]![0], end: indices![1]![1] }));
}
