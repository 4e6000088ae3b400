import { t } from '@vscode/l10n';
import * as z from 'zod';
import { roleOf } from '../core/course';
import { anchorAt, Level, worded, type Dimension, type Remark } from '../core/finding';
import type { LookUp, Wanted } from '../core/ports';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { blocksOf } from '../text/blocks';
import { reindent } from '../text/code/indent';
import { MASK, maskSecrets } from '../text/code/secrets';
import { changedSymbols } from '../text/code/symbols';
import { findQuote } from '../text/quote';
import { estimateTokens } from '../text/size';
import { overlaps, slice, spanOfLines, wholeLines } from '../text/span';
import { newSecrets } from './checks/secrets';
import { changedCode, listing, piecesOf, related, type ChangedCode } from './listing';
import {
  briefingOf,
  DATA_RULE,
  fence,
  guidesOver,
  halving,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';

const Fault = z.object({
  file: z.int(),
  line: z.int(),
  end: z.int(),
  quote: z.string(),
  message: z.string(),
  level: Level,
  rule: z.int().nullable(),
  fix: z.string().nullable(),
});
const Reply = z.object({ faults: z.array(Fault), needs: z.array(z.string()) });

/** The same for every reviewer, like the code after it, so that a provider's cache can serve all. */
const SYSTEM = lines(
  'You review a code change. Lines are numbered; + is added, - removed. Report only faults that this change introduces and that you can show: say what input or state goes wrong, and how. must: it breaks, loses data or is exploitable. should: likely to cause harm. optional: taste. No praise, style remarks or guesses about unseen code; none is a good result.',
  DATA_RULE,
  'Reply in JSON: {"faults":[{"file":1,"line":1,"end":1,"quote":"","message":"","level":"must|should|optional","rule":null,"fix":null}],"needs":[]}',
  'quote is exact code from line. rule is the number of a rule that is broken. fix replaces lines line to end, if that alone mends it. Only if a suspicion turns on unseen code, name its symbols or files in needs.',
);

/** A remark with both of these says that a secret is in the code, and not that it is misused. */
const SECRET = /secret|passw|credential|token|\bkeys?\b|密码|密钥|凭[据证]|令牌/i;
const EXPOSED =
  /hard.?coded|committed|checked in|repository|source (code|control)|version control|secret (store|manager)|硬编码|仓库|源代?码/i;

const MAX_SYMBOLS = 6;
const MAX_NEEDS = 5;

interface View extends Briefing {
  role: string;
  dimension: Dimension;
  message: string;
  files: ChangedCode[];
  rules: { path: string; text: string }[];
}

export function reviewerView(ticket: Ticket, step: Step, { paths }: TaskOf<'inspect'>): View {
  const rules = guidesOver(ticket, paths).flatMap(({ path, text }) =>
    blocksOf(text, 'rules.md').map((block) => ({ path, text: slice(text, block) })),
  );
  return {
    ...briefingOf(ticket, step),
    role: step.receiver,
    dimension: roleOf(ticket, step.receiver).dimension ?? 'correctness',
    message: ticket.change?.message ?? '',
    files: paths.map((path) => changedCode(ticket, path)),
    rules,
  };
}

export async function inspect(
  view: View,
  voice: Voice,
  lookUp: LookUp,
): Promise<ResultOf<'inspect'>> {
  const all = view.files.flatMap(piecesOf);
  if (all.length === 0) return { type: 'inspect', remarks: [] };
  const context = await lookUp(symbolsOf(view.files));

  const parts = await halving(all, async (pieces) => {
    const { files, text } = listing(pieces);
    const ask = (more: string): Promise<z.infer<typeof Reply>> =>
      voice.ask({
        system: SYSTEM,
        user: paragraphs(
          rulesOf(view),
          text,
          related(
            context,
            pieces,
            Math.min(voice.window / 8, Math.max(400, estimateTokens(text) / 4)),
          ),
          fence('commit-message', view.message),
          requestOf(view),
          view.instructions,
          more,
        ),
        schema: Reply,
        replyTokens: Math.min(2500, 600 + Math.ceil(estimateTokens(text) / 4)),
      });

    let { faults, needs } = await ask('');
    needs = needs.filter((need) => need.trim()).slice(0, MAX_NEEDS);
    const more =
      needs.length > 0 &&
      related(
        await lookUp(needs.map((name) => ({ name }))),
        pieces,
        Math.min(6000, voice.window / 5),
      );
    if (more) {
      ({ faults } = await ask(
        lines(
          more,
          'That is the code that you asked for. Nothing more can be had: give all your faults.',
        ),
      ));
    }
    return faults
      .filter(({ message }) => message.trim())
      .flatMap((fault) => {
        const remark = remarkFrom(view, files, fault);
        return repeatsSecret(files, remark, fault.message) ? [] : remark;
      });
  });
  return { type: 'inspect', remarks: parts.flat() };
}

/** Callers of what the change defines come first: they are what it can break. */
function symbolsOf(files: ChangedCode[]): Wanted[] {
  const symbols = files.map(({ path, before, after }) => ({
    path,
    ...changedSymbols(before, after),
  }));
  return (['defined', 'called'] as const).flatMap((kind) =>
    symbols.flatMap((file) =>
      file[kind]
        .slice(0, MAX_SYMBOLS)
        .map(({ name, line }) => ({ name, at: { path: file.path, line } })),
    ),
  );
}

function rulesOf({ rules }: View): string {
  const rows = rules.map(
    ({ path, text }, index) =>
      `${path === rules[index - 1]?.path ? '' : `From ${path}:\n`}Rule ${index + 1}: ${text}`,
  );
  if (rows.length === 0) return '';
  return lines(
    fence('rules', lines(...rows)),
    'Readers never see these numbers. In a message, say what a rule asks, and leave its number to the field rule.',
  );
}

/** A remark that is graver than the one from code stands, since it may decide whether CI fails. */
function repeatsSecret(
  files: ChangedCode[],
  { path, anchor, level }: Remark,
  words: string,
): boolean {
  if (!anchor || !SECRET.test(words) || !EXPOSED.test(words)) return false;
  const { before, after } = files.find((file) => file.path === path)!;
  const line = wholeLines(after, { start: anchor.start, end: anchor.start });
  return newSecrets(after, before).some(
    (secret) => overlaps(secret, line) && (level !== 'must' || secret.level === 'must'),
  );
}

function remarkFrom(view: View, files: ChangedCode[], fault: z.infer<typeof Fault>): Remark {
  const rule = fault.rule === null ? undefined : view.rules[fault.rule - 1];
  const quote = rule?.text.replace(/^\s*[-*] /, '') ?? '';
  const wording = rule
    ? worded(
        `${fault.message} ` + t`${rule.path} says: “${quote}”`,
        `${fault.message} ${rule.path} says: “${quote}”`,
      )
    : { message: fault.message };
  const everywhere = ({ after }: ChangedCode): ReturnType<typeof findQuote> =>
    findQuote(after, { start: 0, end: after.length }, fault.quote);
  const file =
    files[fault.file - 1] ??
    files.find((candidate) => everywhere(candidate).length > 0) ??
    files[0]!;
  const remark = {
    level: fault.level,
    dimension: view.dimension,
    path: file.path,
    ...wording,
    evidence: [],
    fix: null,
    author: view.role,
  };

  const { after } = file;
  const named = spanOfLines(after, fault.line, Math.max(fault.line, fault.end));
  if (!named || findQuote(after, named, fault.quote).length === 0) {
    // The number is wrong. The quote may still say where, but the fix was meant for other lines.
    const found = everywhere(file);
    return {
      ...remark,
      anchor: found.length === 1 ? anchorAt(after, wholeLines(after, found[0]!)) : null,
    };
  }
  const fix =
    fault.fix === null || fault.fix.includes(MASK)
      ? null
      : reindent(fault.fix.replace(/\n$/, ''), slice(after, named));
  // A fix that removes lines takes their line end too.
  const span = fix === '' ? { ...named, end: Math.min(named.end + 1, after.length) } : named;
  return {
    ...remark,
    anchor: anchorAt(maskSecrets(after), span),
    fix: fix === slice(after, named) ? null : fix,
  };
}
