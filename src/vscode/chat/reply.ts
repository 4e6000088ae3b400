import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { isRunning, openFindings, reviewsOnly, type Ticket } from '../../core/ticket';
import { buttonsFor, endingOf } from '../ending';
import { gravestFirst } from '../findings/standing';
import { labelOf } from '../findings/wording';
import type { Buttons } from '../notify';
import { plain, plainHover } from '../plain';
import { buttonsOf } from '../remedies';
import type { Summary } from '../summary';

/** The panel has the rest. */
const MAX_LISTED = 10;

/** Bureau's side of one exchange. Text from files and models is escaped on its way in. */
export class Reply {
  private doing = '';

  constructor(private readonly stream: vscode.ChatResponseStream) {}

  say(text: string): void {
    this.stream.markdown(`${plainHover(text).value}\n\n`);
  }

  offer(buttons: Buttons): void {
    for (const [title, [command, ...args]] of Object.entries(buttons)) {
      this.stream.button({ title, command, arguments: args });
    }
  }

  /** Each line stays until the end, so a count or a clock that ticks adds none. */
  progress(doing: string): void {
    const words = doing.replace(/[\d/ ]/g, '');
    if (!words || words === this.doing) return;
    this.doing = words;
    this.stream.progress(plainHover(plain(doing)).value);
  }

  help(): void {
    const lines = [
      `- \`/report\` ${t`and a question: a cited report from the workspace, or from the files that you attach`}`,
      `- \`/revise\` ${t`and what should change: edits to the open document, or to what you attach`}`,
      `- \`/review\` ${t`and, if you like, what the change is for: a review of your uncommitted work`}`,
      `- \`/status\` ${t`alone: the tickets that are running or wait for you`}`,
    ];
    this.stream.markdown(`${lines.join('\n')}\n\n`);
    this.say(t`A message with no command follows up on the last ticket in this chat.`);
  }

  ending(ticket: Ticket, uriOf: (path: string) => vscode.Uri): void {
    this.say(endingOf(ticket));
    const findings = openFindings(ticket).sort(gravestFirst);
    for (const finding of findings.slice(0, MAX_LISTED)) {
      this.stream.markdown(`- **${labelOf(finding)}** `);
      const place = new vscode.Position((finding.anchor?.line ?? 1) - 1, 0);
      // The lines of a draft are in no file yet.
      if (reviewsOnly(ticket)) this.stream.anchor(new vscode.Location(uriOf(finding.path), place));
      this.stream.markdown(` ${plainHover(plain(finding.message)).value}\n`);
    }
    this.more(findings.length);
    this.offer(buttonsFor(ticket));
  }

  status(tickets: Ticket[], summaryOf: (ticket: Ticket) => Summary): void {
    const open = tickets.filter((ticket) => isRunning(ticket) || summaryOf(ticket).waits);
    if (open.length === 0) this.say(t`Nothing is running, and nothing waits for you.`);
    for (const ticket of open.slice(0, MAX_LISTED)) {
      const objective = plainHover(plain(ticket.objective, 80)).value;
      this.stream.markdown(`**${objective}** · ${summaryOf(ticket).text}\n\n`);
      this.offer(buttonsFor(ticket));
    }
    this.more(open.length);
  }

  /** Chat itself shows and logs an error that Bureau did not foresee. */
  failure(error: unknown): void {
    if (!(error instanceof BureauError)) throw error;
    this.say(error.message);
    if (error.remedy) this.offer(buttonsOf(error.remedy));
  }

  private more(total: number): void {
    if (total <= MAX_LISTED) return;
    this.stream.markdown('\n');
    this.say(t`And ${total - MAX_LISTED} more.`);
  }
}
