import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { briefOf, reportOf } from '../core/documents';
import { BureauError } from '../core/errors';
import { mermaidOf, researchTree } from '../core/graph';
import { follow } from '../core/locate';
import { reviewsOnly, type Ticket } from '../core/ticket';
import type { Commands } from './bureau';
import { openDocument, rangeFinder, textOf } from './documents';
import type { Margins } from './findings/margins';
import { pickTicket, type TicketArgument, type Wanted } from './prompts';
import type { Diffs } from './proposal/diffs';
import type { ProposalFiles } from './proposal/files';
import { showRendered } from './reader';
import type { Citations } from './research/citations';
import type { Runtimes } from './runtimes';
import { columnFor } from './tabs';
import { TRAITS } from './traits';

const TOP = { start: 0, end: 0 };

/** The commands that show what a ticket found. */
export function readingCommands(
  runtimes: Runtimes,
  files: ProposalFiles,
  diffs: Diffs,
  margins: Margins,
  citations: Citations,
): Commands {
  function opener(
    name: string,
    title: string,
    render: (ticket: Ticket) => string,
    wanted: Wanted,
  ): (argument: TicketArgument) => Promise<void> {
    return async (argument) => {
      const ticket = await pickTicket(runtimes, argument, wanted);
      if (!ticket) return;
      const { root } = runtimes.get(ticket.id);
      showRendered(`${ticket.id} ${name}`, { title, markdown: render(ticket), root, name });
    };
  }

  return {
    openBrief: opener('brief.md', t`Brief`, briefOf, {
      none: t`No ticket has a brief.`,
      fits: TRAITS.briefed,
    }),
    openReport: opener('review.md', t`Review Report`, reportOf, {
      none: t`No ticket has a review report.`,
      fits: TRAITS.reviewed,
    }),

    async exportMermaid(argument: TicketArgument) {
      const ticket = await pickTicket(runtimes, argument, {
        none: t`No ticket has a mind map.`,
        fits: (each) => researchTree(each).length > 0,
      });
      if (ticket) await show(await untitled(`\`\`\`mermaid\n${mermaidOf(ticket)}\`\`\`\n`));
    },

    async revealFinding({ id, finding: number }: { id: string; finding: number }) {
      const { ticket, uriOf } = runtimes.get(id);
      const finding = ticket.findings.find((candidate) => candidate.id === number);
      if (!finding) {
        throw new BureauError('usage', t`That finding is no longer on the ticket.`, {
          type: 'show-ticket',
          id,
        });
      }
      const rangeIn = (text: string): vscode.Range =>
        rangeFinder(text)(follow(ticket, [finding], text)[0] ?? TOP);

      // A finding on a draft is about words that only the proposal has so far.
      const draft = (await files.previews(id)).find(({ path }) => path === finding.path);
      if (draft && !reviewsOnly(ticket)) return diffs.openFile(id, draft, rangeIn(draft.proposed));
      const document = await openDocument(uriOf(finding.path));
      await show(document, rangeIn(textOf(document)));
      return margins.unfold({ id, finding: number });
    },

    async revealEvidence({ id, evidence: number }: { id: string; evidence: number }) {
      const { ticket } = runtimes.get(id);
      const evidence = ticket.evidence.find((candidate) => candidate.id === number);
      if (!evidence) {
        throw new BureauError('usage', t`That evidence is no longer on the ticket.`, {
          type: 'show-ticket',
          id,
        });
      }
      return citations.open(id, evidence);
    },
  };
}

async function show(document: vscode.TextDocument, selection?: vscode.Range): Promise<void> {
  await vscode.window.showTextDocument(document, {
    selection,
    viewColumn: columnFor(document.uri),
  });
}

/** An untitled document, so that nothing is written until the user saves it. */
async function untitled(content: string): Promise<vscode.TextDocument> {
  const { workspace } = vscode;
  const open = workspace.textDocuments.find((each) => each.isUntitled && textOf(each) === content);
  return open ?? workspace.openTextDocument({ language: 'markdown', content });
}
