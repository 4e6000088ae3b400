import { blocksAt, isMarkdown, isProse, type BlockKind } from '../text/blocks';
import { figuresIn } from '../text/figures';
import { citations, linkTargets, matches, without, withoutCode } from '../text/markup';
import { contains, overlaps, slice, wholeLines, type Splice } from '../text/span';
import type { Page } from './page';

// What an edit of prose must leave alone, unless the user's words are about it.

const LOCKED: { kind: BlockKind; name: string; about: RegExp }[] = [
  {
    kind: 'front',
    name: 'the front matter',
    about: /front.?matter|metadata|\b(title|description|tags|date)\b|元数据|标题/i,
  },
  {
    kind: 'code',
    name: 'a code block',
    about:
      /\b(code|snippets?|examples?|samples?|commands?|comments?|imports?|config\w*)\b|代码|示例|命令|注释/i,
  },
];

interface Markup {
  name: string;
  about: RegExp;
  find: (text: string) => string[];
  /** Whether it may go when the sentence that holds it does. */
  goesWithText: boolean;
}

const values = (text: string, pattern: RegExp): string[] =>
  matches(text, pattern).map(({ value }) => value.replace(/\s+/g, ' '));

const MARKUP: Markup[] = [
  {
    name: 'a link target',
    about: /\b(links?|urls?|images?)\b|链接|图片/i,
    goesWithText: true,
    find: (text) => linkTargets(text).map(({ value }) => value),
  },
  {
    name: 'inline code',
    about: LOCKED[1]!.about,
    goesWithText: true,
    find: (text) => values(text, /`([^`]+)`/g),
  },
  {
    name: 'a footnote or a link by reference',
    about: /\b(footnotes?|links?|references?|citations?)\b|脚注|链接/i,
    goesWithText: true,
    find: (text) =>
      values(withoutCode(text), /\[\^[^\]\s]{1,100}\]|(?<=\])\[(?!E\d)[^\]\n^]{1,100}\]/g),
  },
  {
    name: 'a callout',
    about: /\b(callouts?|containers?|admonitions?|alerts?|tips?|warnings?|box(es)?)\b|提示|容器/i,
    goesWithText: false,
    find: (text) => values(text, /^[ \t>]*(:::+ ?[\w-]*|\[!\w+\])/gm),
  },
  {
    name: 'a tag',
    about: /\b(html|mdx|jsx|tags?|components?|markup)\b|标签|组件/i,
    goesWithText: false,
    find: (text) => values(withoutCode(text), /<\/?[A-Za-z][^<>]*>|\{\{.*?\}\}/g),
  },
  {
    name: "a table's layout",
    about: /\b(tables?|columns?|rows?)\b|表格/i,
    goesWithText: false,
    find: (text) => values(text, /^\s*\|.*/gm).map((row) => row.replace(/\\\||[^|]/g, '')),
  },
];

const SHORTENS =
  /short|summar|condens|concise|\b(cut|trim|remove|delete|drop|reduce|replace|rewrite|words)\b|删|缩|精简|总结|概括|重写/i;
export const MASK = /\*{8}/;
const ELISION =
  /(\.\.\.|…|\[|<!--|\()\s*(the )?(rest of|remaining|unchanged|same as (before|above)|其余|省略)/i;

/**
 * Says why an edit may not be made, if it may not. `demands` are the words of the request and of
 * the findings being answered; `sources` is the text of the evidence.
 */
export function objection(
  page: Page,
  edit: Splice,
  demands: string,
  sources: string,
): string | undefined {
  const { path, text, blocks, focus } = page;
  const before = slice(text, edit);
  if (ELISION.test(edit.text) && !ELISION.test(before)) {
    return 'it stands in for text that it leaves out';
  }
  if (before.length > 1500 && edit.text.length < before.length / 4 && !SHORTENS.test(demands)) {
    return 'it drops most of the text that it replaces';
  }
  if (MASK.test(edit.text) && !MASK.test(before)) return 'it would write the mask of a secret';
  if (!isProse(path)) return undefined;

  const isSourced =
    sources !== '' &&
    (edit.text.match(/[\w./-]+/g) ?? []).every(
      (word) => before.includes(word) || sources.includes(word),
    );
  for (const block of blocksAt(blocks, edit)) {
    const lock = LOCKED.find(({ kind }) => kind === block.kind);
    if (!lock || !overlaps(block, edit) || lock.about.test(demands)) continue;
    const isSelected = focus.length === 1 && blocks.length > 1 && contains(block, focus[0]!);
    const isKept = edit.text.includes(slice(text, block));
    if (!isSelected && !isKept && !(isSourced && edit.text)) {
      return `it changes ${lock.name}, which the request is not about`;
    }
  }
  if (!isMarkdown(path)) return undefined;

  const line = wholeLines(text, edit);
  const [old, fresh] = [
    slice(text, line),
    text.slice(line.start, edit.start) + edit.text + text.slice(edit.end, line.end),
  ];
  const isBalanced = (marks: RegExp): boolean =>
    (values(old, marks).length - values(fresh, marks).length) % 2 === 0;
  if (!isBalanced(/^[ \t>]*(```|~~~)/gm) || !isBalanced(/^[ \t>]*:::/gm)) {
    return 'it leaves a code block or a callout open';
  }
  const broken = MARKUP.find(({ about, find, goesWithText }) => {
    if (about.test(demands)) return false;
    const [had, has] = [find(old), find(fresh)];
    const lost = had.filter((item) => count(has, item) < count(had, item));
    if (lost.length === 0) return false;
    const gained = has.filter((item) => !had.includes(item));
    if (gained.length > 0) return !gained.every((item) => sources.includes(item));
    const takesWords = old.length - fresh.length > lost.join('').length + 8 * lost.length;
    const takesBlocks = !edit.text && blocks.some((block) => contains(edit, block));
    return !goesWithText || !(takesWords || takesBlocks);
  });
  return broken && `it changes ${broken.name}, which the request is not about`;
}

function count(items: string[], item: string): number {
  return items.filter((other) => other === item).length;
}

/** Names a figure or a proper name in new text that the grounds do not hold. */
export function novelty(text: string, grounds: string | undefined): string | undefined {
  if (grounds === undefined) return undefined;
  const words = without(text, citations);
  const known = figuresIn(grounds);
  // A capital inside a sentence, or inside a word, marks a name such as that of a tool or an employer.
  const names =
    words.match(
      /(?<=[\p{L}\p{N},;(] |\p{sc=Han}|[(/、])\p{Lu}[\p{sc=Latin}+#]+|\b\p{L}+\p{Lu}\p{sc=Latin}*/gu,
    ) ?? [];
  const stray =
    [...figuresIn(words)].find((figure) => !known.has(figure)) ??
    names.find((name) => !grounds.toLowerCase().includes(name.toLowerCase()));
  return stray && `it adds “${stray}”, which the document does not have`;
}
