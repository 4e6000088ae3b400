import type { VNode } from 'preact';
import { CitedText } from './citation';

/** Chinese has no spaces, so each character counts as a word. */
const BREAKS = /(\s+|\p{sc=Han})/u;

/** Old text and new, in the colours of the diff. Words that both start or end with show once. */
export function Replacement({ before, after }: { before: string; after: string }): VNode {
  const [old, next] = [before.split(BREAKS), after.split(BREAKS)];
  let [head, tail] = ['', ''];
  while (old.length > 0 && old[0] === next[0]) {
    head += old.shift();
    next.shift();
  }
  while (old.length > 0 && old.at(-1) === next.at(-1)) {
    tail = old.pop() + tail;
    next.pop();
  }
  const [removed, added] = [old.join(''), next.join('')];
  return (
    <>
      <CitedText text={head} />
      {removed && <del>{removed}</del>}
      {added && (
        <ins>
          <CitedText text={added} />
        </ins>
      )}
      <CitedText text={tail} />
    </>
  );
}
