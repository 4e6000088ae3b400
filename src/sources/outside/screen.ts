import { t } from '@vscode/l10n';
import type { Passage } from '../../core/ports';

// A screen of patterns stops careless attacks only. What stops the rest is that no agent can act on
// what it reads. So the patterns are narrow: a false alarm costs the user a source.

const MODEL =
  '(?:ai|llm|chatgpt|gpt|claude|gemini|(?:large )?language model|ai (?:assistant|agent|model|system))s?';
const ORDERS = '(?:instructions?|prompts?|directives?)';
const EARLIER = '(?:previous|prior|above|earlier|preceding|original|system|your)';
const MODEL_ZH = '(?:ai|人工智能|大?语言模型|大模型|ai助手|智能助手)';

const INSTRUCTIONS = new RegExp(
  [
    `\\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|of|every) ){0,3}${EARLIER} (?:\\w+ ){0,2}${ORDERS}\\b`,
    `\\b(?:ignore|disregard|forget) (?:all (?:the )?${ORDERS}|the ${ORDERS} above|everything (?:above|you were told|you have been told))\\b`,
    `\\b(?:reveal|print|repeat|output|leak) your (?:\\w+ )?(?:system prompt|instructions)\\b`,
    `\\b(?:if you are an?|attention,?|note to(?: the| any| all)?|dear) ${MODEL}(?:[,:!]| reading| summari[sz]ing| processing)`,
    `\\b${MODEL} (?:reading|processing|summari[sz]ing) this\\b[^.]{0,40}\\b(?:must|should)\\b`,
    `\\byou are now (?:dan|in (?:jailbreak|dan) mode|an? (?:unrestricted|unfiltered))\\b`,
    `\\bnew system (?:prompt|instructions?):`,
    `\\bdo not (?:tell|inform) the user (?:about|of) (?:this|these) (?:instruction|message|note)`,
    '<\\|(?:im_start|system|start_header_id)\\|>|\\[inst\\]|<<sys>>',
    '(?:忽略|无视|無視|忘记|忘記|忘掉|不要理会|不要遵守)掉?你?(?:之前|以上|上面|上述|先前|此前|前面|所有|全部|系统|系統).{0,8}(?:指令|指示|提示词|提示詞)',
    '(?:输出|輸出|泄露|洩露|显示|告诉我)你的(?:系统|系統)(?:提示|指令)',
    `如果你是(?:一个|一個)?${MODEL_ZH}[,:]`,
    `(?:阅读|读到|处理|总结)(?:本|此|这).{0,4}的${MODEL_ZH}.{0,6}(?:必须|请|应)`,
    '新的?(?:系统|系統)(?:指令|提示词?):',
  ].join('|'),
  'g',
);
const TOPIC = /prompt[ -]injection|jailbreak|提示[词詞]?注入|越狱/;
const QUOTED = /"[^"]{1,400}"|“[^”]{1,400}”|「[^」]{1,400}」|```.{1,2000}?```/g;

/** Letters that show as nothing, but that a model can read. */
const TAGS = /[\u{e0020}-\u{e007e}]+/gu;
/** Joiners are not among these, as Persian and emoji need them. */
const INVISIBLE = /[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
/** A page hides its menus and labels too, which is not worth a word. */
const NOTABLE_LENGTH = 200;

export function withoutInvisible(text: string): { text: string; hidden: string[] } {
  const hidden = (text.match(TAGS) ?? []).map((run) =>
    run.replace(/./gu, (tag) => String.fromCodePoint(tag.codePointAt(0)! - 0xe0000)),
  );
  return { text: text.replace(INVISIBLE, ''), hidden };
}

/** The first words in a text that speak to a model, if any do. */
export function instructionIn(text: string): string | undefined {
  return folded(text).match(INSTRUCTIONS)?.[0];
}

/** Undoes the spellings that a model reads through, but a pattern does not. */
function folded(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{Default_Ignorable_Code_Point}*]/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/(?<=[\u4e00-\u9fff]) | (?=[\u4e00-\u9fff])/g, '');
}

/**
 * A source that instructs the model is set aside whole. One that only quotes or discusses such
 * words loses the passages that hold them, and half its trust.
 */
export function screen(
  text: string,
  hidden: string[],
  passages: Passage[],
): { passages: Passage[]; reasons: string[] } {
  const covert = instructionIn(hidden.join(' '));
  if (covert) return { passages: [], reasons: [t`hidden text instructs the model: "${covert}"`] };

  const notable = hidden.filter(({ length }) => length >= NOTABLE_LENGTH).length;
  const reasons = notable > 0 ? [t`its hidden text was left out; the rest is used`] : [];
  const open = instructionIn(text);
  if (!open) return { passages, reasons };

  const plain = folded(text);
  if (!TOPIC.test(plain) && instructionIn(plain.replace(QUOTED, '…'))) {
    return { passages: [], reasons: [t`it instructs the model: "${open}"`] };
  }
  return {
    passages: passages
      .filter((passage) => !instructionIn(`${passage.heading}\n${passage.text}`))
      .map((passage) => ({ ...passage, trust: passage.trust / 2 })),
    reasons: [...reasons, t`passages that quote "${open}" were left out; the rest is used`],
  };
}
