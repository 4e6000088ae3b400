import { t } from '@vscode/l10n';
import { blocksAt, isMarkdown, isProse, type BlockKind } from '../text/blocks';
import { MASK } from '../text/code/secrets';
import { figuresIn } from '../text/figures';
import { citations, linkTargets, matches, without, withoutCode } from '../text/markup';
import { contains, overlaps, slice, wholeLines, type Span, type Splice } from '../text/span';
import type { Page } from './page';

// What an edit of prose must leave alone, unless the user's words are about it.

/** Why an edit is refused: as a clause for the writer, and as a sentence for the user. */
export interface Objection {
  correction: string;
  reason: string;
}

interface Guarded {
  name: string;
  reason: string;
  about: RegExp;
}

const LOCKED: (Guarded & { kind: BlockKind })[] = [
  {
    kind: 'front',
    name: 'the front matter',
    reason: t`It changes the front matter, which the request is not about.`,
    about: /front.?matter|metadata|\b(title|description|tags|date)\b|元数据|标题/i,
  },
  {
    kind: 'code',
    name: 'a code block',
    reason: t`It changes a code block, which the request is not about.`,
    about:
      /\b(code|snippets?|examples?|samples?|commands?|comments?|imports?|config\w*)\b|代码|示例|命令|注释/i,
  },
];

interface Markup extends Guarded {
  find: (text: string) => string[];
  /** Whether it may go when the sentence that holds it does. */
  goesWithText: boolean;
}

const values = (text: string, pattern: RegExp): string[] =>
  matches(text, pattern).map(({ value }) => value.replace(/\s+/g, ' '));

const MARKUP: Markup[] = [
  {
    name: 'a link target',
    reason: t`It changes a link target, which the request is not about.`,
    about: /\b(links?|urls?|images?)\b|链接|图片/i,
    goesWithText: true,
    find: (text) => linkTargets(text).map(({ value }) => value),
  },
  {
    name: 'inline code',
    reason: t`It changes inline code, which the request is not about.`,
    about: LOCKED[1]!.about,
    goesWithText: true,
    find: (text) => values(text, /`([^`]+)`/g),
  },
  {
    name: 'a footnote or a link by reference',
    reason: t`It changes a footnote or a link by reference, which the request is not about.`,
    about: /\b(footnotes?|links?|references?|citations?)\b|脚注|链接/i,
    goesWithText: true,
    find: (text) =>
      values(withoutCode(text), /\[\^[^\]\s]{1,100}\]|(?<=\])\[(?!E\d)[^\]\n^]{1,100}\]/g),
  },
  {
    name: 'a callout',
    reason: t`It changes a callout, which the request is not about.`,
    about: /\b(callouts?|containers?|admonitions?|alerts?|tips?|warnings?|box(es)?)\b|提示|容器/i,
    goesWithText: false,
    find: (text) => values(text, /^[ \t>]*(:::+ ?[\w-]*|\[!\w+\])/gm),
  },
  {
    name: 'a tag',
    reason: t`It changes a tag, which the request is not about.`,
    about: /\b(html|mdx|jsx|tags?|components?|markup)\b|标签|组件/i,
    goesWithText: false,
    find: (text) => values(withoutCode(text), /<\/?[A-Za-z][^<>]*>|\{\{.*?\}\}/g),
  },
  {
    name: "a table's layout",
    reason: t`It changes a table's layout, which the request is not about.`,
    about: /\b(tables?|columns?|rows?)\b|表格/i,
    goesWithText: false,
    find: (text) => values(text, /^\s*\|.*/gm).map((row) => row.replace(/\\\||[^|]/g, '')),
  },
];

const SHORTENS =
  /short|summar|condens|concise|\b(cut|trim|remove|delete|drop|reduce|replace|rewrite|words)\b|删|缩|精简|简短|简洁|总结|概括|重写/i;
const ELISION =
  /(\.\.\.|…|\[|<!--|\()\s*(the )?(rest of|remaining|unchanged|same as (before|above)|其余|省略)/i;

/**
 * Says why an edit may not be made, if it may not. `demands` are the words of the request and of
 * the findings being answered; `sources` is the text of the evidence; `faulted` is where those
 * findings lie.
 */
export function objection(
  page: Page,
  edit: Splice,
  demands: string,
  sources: string,
  faulted: Span[] = [],
): Objection | undefined {
  const { path, text, blocks, focus } = page;
  const before = slice(text, edit);
  if (ELISION.test(edit.text) && !ELISION.test(before)) {
    return {
      correction: 'it stands in for text that it leaves out',
      reason: t`It stands in for text that it leaves out.`,
    };
  }
  const empties = !edit.text.trim() && before.trim() === text.trim();
  const dropsMost = empties || (before.length > 1500 && edit.text.length < before.length / 4);
  if (dropsMost && !SHORTENS.test(demands)) {
    return {
      correction: 'it drops most of the text that it replaces',
      reason: t`It drops most of the text that it replaces.`,
    };
  }
  if (edit.text.includes(MASK) && !before.includes(MASK)) {
    return {
      correction: 'it would write the mask of a secret',
      reason: t`It would write the mask of a secret.`,
    };
  }
  if (!isProse(path)) return undefined;

  const isSourced =
    sources !== '' &&
    (edit.text.match(/[\w./-]+/g) ?? []).every(
      (word) => before.includes(word) || sources.includes(word),
    );
  for (const block of blocksAt(blocks, edit)) {
    const lock = LOCKED.find(({ kind }) => kind === block.kind);
    if (!lock || !overlaps(block, edit) || lock.about.test(demands)) continue;
    if (faulted.some((span) => contains(block, span))) continue;
    const isSelected = focus.length === 1 && blocks.length > 1 && contains(block, focus[0]!);
    const isKept = edit.text.includes(slice(text, block));
    if (!isSelected && !isKept && !(isSourced && edit.text)) return unasked(lock);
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
    return {
      correction: 'it leaves a code block or a callout open',
      reason: t`It leaves a code block or a callout open.`,
    };
  }
  const broken = MARKUP.find(({ about, find, goesWithText }) => {
    if (about.test(demands)) return false;
    const [had, has] = [find(old), find(fresh)];
    const lost = had.filter((item) => timesIn(has, item) < timesIn(had, item));
    if (lost.length === 0) return false;
    const gained = has.filter((item) => !had.includes(item));
    if (gained.length > 0) return !gained.every((item) => sources.includes(item));
    const takesWords = old.length - fresh.length > lost.join('').length + 8 * lost.length;
    const takesBlocks = !edit.text && blocks.some((block) => contains(edit, block));
    return !goesWithText || !(takesWords || takesBlocks);
  });
  return broken && unasked(broken);
}

function unasked({ name, reason }: Guarded): Objection {
  return { correction: `it changes ${name}, which the request is not about`, reason };
}

function timesIn(items: string[], item: string): number {
  return items.filter((other) => other === item).length;
}

/** Names a figure or a proper name in new text that the grounds do not hold. */
export function novelty(text: string, grounds: string | undefined): Objection | undefined {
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
  if (!stray) return undefined;
  return {
    correction: `it adds “${stray}”, which the document does not have`,
    reason: t`It adds “${stray}”, which the document does not have.`,
  };
}
