import { jsonrepair } from 'jsonrepair';
import type * as z from 'zod';
import { conform, jsonSchemaOf } from './schema';

export type Reading<T> = { ok: true; reply: T } | { ok: false; problem: string };

const STRING = /"(?:[^"\\]|\\.)*"/gs;
const STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"|[{}]/gs;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|.)/gs;
const JSON_ESCAPE = /^\\(["'\\/bfnrt]|u.{4})$/;
// These start with a valid escape, so they would parse, as a control character and half a word.
const LATEX =
  /^\\([bf][a-z]|(times|text[a-z]*|theta|tau|tilde|rho|right(arrow)?|rangle|nabla|neq|notin)\b)/;

/** Finds the reply in a model's text. It forgives only what leaves the meaning certain. */
export function readReply<T>(text: string, schema: z.ZodType<T>): Reading<T> {
  const shape = jsonSchemaOf(schema);
  const replies = new Map<string, T>();
  let problem = 'It holds no complete JSON object.';
  for (const candidate of objectsIn(withoutThoughts(text))) {
    const value = parse(candidate);
    if (value === undefined) {
      problem = 'It is not valid JSON. Escape every backslash and quotation mark in a string.';
      continue;
    }
    const result = schema.safeParse(conform(value, shape));
    if (result.success) replies.set(JSON.stringify(result.data), result.data);
    else problem = result.error.issues.slice(0, 4).map(describe).join(' ');
  }
  const [reply, ...others] = replies.values();
  if (others.length > 0) return { ok: false, problem: 'It holds more than one answer.' };
  return reply === undefined ? { ok: false, problem } : { ok: true, reply };
}

/** Drops a leading think block, whose opening tag some chat templates put in the prompt. */
export function withoutThoughts(text: string): string {
  if (/^\s*(```\w*\s*)?\{/.test(text)) return text;
  const end = /<\/think(ing)?>/.exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return /^\s*<think/.test(text) ? '' : text;
}

/** Yields each outermost pair of braces. An object that never closes is never completed for it. */
function* objectsIn(text: string): Generator<string> {
  let start = text.indexOf('{');
  while (start >= 0) {
    const length = lengthOfObject(text.slice(start));
    if (length === undefined) return;
    yield text.slice(start, start + length);
    start = text.indexOf('{', start + length);
  }
}

function lengthOfObject(text: string): number | undefined {
  let depth = 0;
  for (const token of text.matchAll(STRING_OR_BRACE)) {
    if (token[0] === '{') depth++;
    if (token[0] === '}' && --depth === 0) return token.index + 1;
  }
  return undefined;
}

function parse(candidate: string): unknown {
  try {
    const escaped = candidate.replace(STRING, escapeBackslashes);
    try {
      return JSON.parse(escaped);
    } catch {
      // jsonrepair would drop an ellipsis, and with it the sign that items were left out.
      if (/\.\.\.|…/.test(escaped.replace(STRING, ''))) return undefined;
      return JSON.parse(jsonrepair(escaped));
    }
  } catch {
    return undefined;
  }
}

/** Doubles the backslashes that were meant as themselves, and throws where one could be either. */
function escapeBackslashes(literal: string): string {
  let bare = false;
  let doubtful = false;
  const escaped = literal.replace(ESCAPE, (escape: string, index: number) => {
    const ahead = literal.slice(index, index + 16);
    if (!JSON_ESCAPE.test(escape) || LATEX.test(ahead)) {
      bare = true;
      return `\\${escape}`;
    }
    doubtful ||= /^\\[nrt][a-z]/.test(ahead);
    return escape;
  });
  if (bare && doubtful) throw new SyntaxError('A backslash has two readings.');
  return escaped;
}

function describe(issue: z.core.$ZodIssue): string {
  return `${issue.path.join('.') || 'The reply'}: ${issue.message}.`;
}
