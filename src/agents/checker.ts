import * as z from 'zod';
import { Support, type ClaimSource } from '../core/claim';
import { hasWritten } from '../core/course';
import type { Found } from '../core/evidence';
import type { Passage, Search } from '../core/ports';
import { draftOf, fileAt } from '../core/proposal';
import { keyOf } from '../core/reading';
import type { ResultOf, Step, TaskOf } from '../core/step';
import type { Ticket } from '../core/ticket';
import { blocksAt } from '../text/blocks';
import { linkTargets } from '../text/markup';
import { contains, overlaps, slice } from '../text/span';
import { statementsOf, type Statement } from '../text/statements';
import { pageOf, type Page } from './page';
import {
  briefingOf,
  DATA_RULE,
  fence,
  halving,
  lines,
  paragraphs,
  requestOf,
  type Briefing,
  type Voice,
} from './prompt';
import { numberedSources } from './sources';

const Claims = z.object({ claims: z.array(z.object({ sentence: z.int(), keywords: z.string() })) });
const Rulings = z.object({
  rulings: z.array(
    z.object({ claim: z.int(), picks: z.array(z.int()), reason: z.string(), verdict: Support }),
  ),
});

const PASSAGES_PER_CLAIM = 4;
const CLAIMS_PER_CALL = 6;

interface View extends Briefing {
  page: Page;
  statements: Statement[];
  /** In a refresh: the claims whose sources changed, with those sources as they are now. */
  stale: Ticket['stale'];
}

interface Ports {
  search: Search;
  describe: (evidence: Found) => Promise<ClaimSource>;
}

interface Case extends Statement {
  passages: Passage[];
}

export function checkerView(
  ticket: Ticket,
  step: Step,
  { path, focus }: TaskOf<'factcheck'>,
): View {
  const page = pageOf(path, draftOf(fileAt(ticket.proposal, path)), focus);
  const statements = statementsOf(page.text, path).filter((statement) =>
    page.focus.some((block) => contains(block, statement)),
  );
  const stale = hasWritten(ticket) ? [] : ticket.stale.filter((claim) => claim.path === path);
  return { ...briefingOf(ticket, step), page, statements, stale };
}

/** The verifier on prose: it finds the claims, looks for their evidence, and rules on each. */
export async function factcheck(
  view: View,
  voice: Voice,
  ports: Ports,
): Promise<ResultOf<'factcheck'>> {
  const gaps = new Set<string>();
  const cases = await Promise.all(
    (await claimsOf(view, voice)).map(async ({ keywords, ...claim }): Promise<Case> => {
      const known = view.stale
        .filter((stale) => overlaps(stale, claim))
        .flatMap(({ passages }) => passages);
      const links = blocksAt(view.page.blocks, claim).flatMap((block) =>
        linkTargets(slice(view.page.text, block)),
      );
      const { passages, skipped } = await ports.search(`${claim.words} ${keywords}`.trim(), {
        links: links.map(({ value }) => value),
        most: PASSAGES_PER_CLAIM,
      });
      skipped.forEach((gap) => gaps.add(gap));
      const others = passages.filter(
        (passage) =>
          !known.some(({ path, text }) => path === passage.path && text.includes(passage.text)),
      );
      return { ...claim, passages: [...known, ...others] };
    }),
  );

  const batches = Array.from({ length: Math.ceil(cases.length / CLAIMS_PER_CALL) }, (_, index) =>
    cases.slice(index * CLAIMS_PER_CALL, (index + 1) * CLAIMS_PER_CALL),
  );
  const ruled = await Promise.all(
    batches.map((batch) => halving(batch, (part) => rule(view, voice, ports, part))),
  );
  return { type: 'factcheck', claims: ruled.flat(2), gaps: [...gaps] };
}

async function claimsOf(view: View, voice: Voice): Promise<(Statement & { keywords: string })[]> {
  if (view.stale.length > 0) {
    return view.statements
      .filter((statement) => view.stale.some((stale) => overlaps(stale, statement)))
      .map((statement) => ({ ...statement, keywords: '' }));
  }
  const parts = await halving(view.statements, async (statements) => {
    const { claims } = await voice.ask({
      system: lines(
        'List the sentences that state a fact which sources could confirm or refute: a figure, default, name, behaviour or event. Leave out headings, advice and opinion. Give each the words to search for, naming its subject.',
        DATA_RULE,
        'Reply in JSON: {"claims":[{"sentence":1,"keywords":""}]}',
      ),
      user: paragraphs(
        fence(
          'document',
          lines(...statements.map(({ words }, index) => `${index + 1}. ${words}`)),
          view.page.path,
        ),
        requestOf(view),
      ),
      schema: Claims,
      replyTokens: 100 + 25 * statements.length,
    });
    const keywords = new Map(claims.map((claim) => [claim.sentence - 1, claim.keywords]));
    return statements.flatMap((statement, index) =>
      keywords.has(index) ? { ...statement, keywords: keywords.get(index)! } : [],
    );
  });
  return parts.flat();
}

async function rule(
  view: View,
  voice: Voice,
  { describe }: Ports,
  cases: Case[],
): Promise<ResultOf<'factcheck'>['claims']> {
  const passages = new Map(
    cases.flatMap((claim) =>
      claim.passages.map((passage) => [keyOf(passage) + passage.text, passage]),
    ),
  );
  const sources = numberedSources([...passages.values()]);
  const { rulings } =
    passages.size === 0
      ? { rulings: [] }
      : await voice.ask({
          system: lines(
            view.instructions,
            DATA_RULE,
            'Reply in JSON: {"rulings":[{"claim":1,"picks":[source sentence numbers],"reason":"one sentence","verdict":"supported|partly|contradicted|unverified"}]}',
          ),
          user: paragraphs(
            sources.text,
            fence(
              'claims',
              lines(
                ...cases.map(
                  (claim, index) => `Claim ${index + 1}${contextOf(view, claim)}: ${claim.words}`,
                ),
              ),
              view.page.path,
            ),
          ),
          schema: Rulings,
          replyTokens: 100 + 120 * cases.length,
        });

  return Promise.all(
    cases.map(async ({ start, end, words }, index) => {
      const ruling = rulings.find(({ claim }) => claim === index + 1);
      const evidence = sources.quote(ruling?.picks ?? [], { question: words });
      // A verdict that points at nothing is no verdict.
      const verdict = ruling && evidence.length > 0 ? ruling.verdict : 'unverified';
      const reason = ruling?.verdict === verdict ? ruling.reason : '';
      return {
        start,
        end,
        verdict,
        reason,
        evidence,
        sources: await Promise.all(evidence.map(describe)),
      };
    }),
  );
}

/** A sentence such as "It defaults to 3" means nothing without the one before it. */
function contextOf({ statements }: View, claim: Statement): string {
  const before = statements.findLast(({ end }) => end <= claim.start);
  return before ? ` (after “${before.words.slice(-120)}”)` : '';
}
