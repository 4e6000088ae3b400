import * as z from 'zod';
import { roleOf } from '../core/course';
import { Verification, wordsOf, type Finding } from '../core/finding';
import type { LookUp } from '../core/ports';
import { mayRead } from '../core/role';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { MASK, maskSecrets } from '../text/code/secrets';
import { elsewhere } from './elsewhere';
import { changedCode, listing, piecesOf, related, type ChangedCode, type Piece } from './listing';
import {
  briefingOf,
  DATA_RULE,
  fence,
  halving,
  lines,
  paragraphs,
  type Briefing,
  type Voice,
} from './prompt';

const Reply = z.object({
  verdicts: z.array(
    z.object({ finding: z.int(), reason: z.string(), verdict: Verification.shape.verdict }),
  ),
});

/** How many lines to each side of a finding the verifier reads, beyond the changed function. */
const REACH = 25;
const NAMES = /`([\w$./-]+)(?:\(\))?`|\b([A-Za-z_$][\w$]*)\(|\b([a-z]+[A-Z_]\w+)\b/g;

const MASKED =
  'Asterisks stand for a literal value in the file, masked because it looks like a real secret. Obvious placeholders are not masked.';

interface View extends Briefing {
  file: ChangedCode;
  others: ChangedCode[];
  findings: Finding[];
}

export function verifierView(ticket: Ticket, step: Step, task: TaskOf<'verify'>): View {
  const findings = ticket.findings.filter(({ id }) => task.findings.includes(id));
  const file = changedCode(ticket, findings[0]!.path);
  const role = roleOf(ticket, step.receiver);
  const others = ticket.files
    .filter(({ path }) => path !== file.path && mayRead(role, path))
    .map(({ path }) => changedCode(ticket, path));
  return { ...briefingOf(ticket, step), file, others, findings };
}

export async function verify(
  view: View,
  voice: Voice,
  lookUp: LookUp,
): Promise<ResultOf<'verify'>> {
  const parts = await halving(view.findings, async (findings) => {
    const pieces = codeAround(view.file, findings, voice.window);
    const mentioned = findings.flatMap((finding) => [
      ...`${wordsOf(finding)} ${finding.anchor?.quote ?? ''}`.matchAll(NAMES),
    ]);
    const names = [...new Set(mentioned.map((match) => (match[1] ?? match[2] ?? match[3])!))].slice(
      0,
      8,
    );
    const claims = findings.map(({ anchor, fix, ...finding }, index) =>
      lines(
        `Finding ${index + 1}${anchor ? `, line ${anchor.line}` : ''}: ${wordsOf(finding)}`,
        fix !== null && `Its fix: ${fix}`,
      ),
    );
    const beyond = await elsewhere(
      { ...view, text: lines(...findings.map(wordsOf)), shown: pieces },
      lookUp,
      Math.min(6000, voice.window / 5),
    );

    const { verdicts } = await voice.ask({
      system: lines(
        view.instructions,
        DATA_RULE,
        'Reply in JSON: {"verdicts":[{"finding":1,"reason":"one sentence","verdict":"confirmed|refuted|unverified"}]}',
      ),
      user: paragraphs(
        listing(pieces).text,
        hasMask(view.file, pieces) && MASKED,
        related(
          await lookUp(names.map((name) => ({ name }))),
          pieces,
          Math.min(2000, voice.window / 8),
        ),
        beyond,
        `The change: ${view.objective}`,
        fence('findings', lines(...claims)),
      ),
      schema: Reply,
      replyTokens: 100 + 150 * findings.length,
    });
    return verdicts.flatMap((verdict) => {
      const finding = findings[verdict.finding - 1];
      return finding ? { ...verdict, finding: finding.id } : [];
    });
  });
  return { type: 'verify', verdicts: parts.flat() };
}

function hasMask({ after }: ChangedCode, pieces: Piece[]): boolean {
  const real = after.split('\n');
  return pieces.some((piece) =>
    piece.lines.some(
      ({ line, text }) => line !== null && text.includes(MASK) && !real[line - 1]?.includes(MASK),
    ),
  );
}

/** The changes near the findings, with the unchanged lines around them that the reviewer did not see. */
function codeAround(file: ChangedCode, findings: Finding[], window: number): Piece[] {
  const changes = piecesOf(file);
  const isNear = (line: number | null): boolean =>
    findings.some(({ anchor }) => anchor && line !== null && Math.abs(line - anchor.line) <= REACH);
  const isWanted = (piece: Piece, index: number): boolean =>
    piece.lines.some(({ line }) => isNear(line)) ||
    (findings.some(({ anchor }) => !anchor) && index < window / 2000);
  const shown = changes.filter(isWanted);

  const inChanges = new Set(changes.flatMap((piece) => piece.lines.map(({ line }) => line)));
  const around = maskSecrets(file.after)
    .split('\n')
    .flatMap((text, index): Piece[] =>
      isNear(index + 1) && !inChanges.has(index + 1)
        ? [{ file, lines: [{ line: index + 1, mark: ' ', text }] }]
        : [],
    );
  const startOf = (piece: Piece): number =>
    piece.lines.find(({ line }) => line !== null)?.line ?? 0;
  return [...shown, ...around].sort((a, b) => startOf(a) - startOf(b));
}
