import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Support } from '../../core/claim';
import type { CheckedSource } from '../../runtime/evidence/check';
import { isProse } from '../../text/blocks';
import { plain, plainHover } from '../plain';
import { addressOf, diagnosticsOf, NOT_QUOTED, remediesOf } from './diagnostics';
import { canReveal, labelOf } from './sources';
import type { ClaimWatch, PlacedClaim } from './watch';

export const VERDICTS: Record<Support, { icon: string; text: string }> = {
  supported: { icon: 'pass', text: t`Supported` },
  partly: { icon: 'warning', text: t`Partly supported` },
  contradicted: { icon: 'error', text: t`Contradicted` },
  unverified: { icon: 'question', text: t`Unverified` },
};

const QUOTE_LENGTH = 600;

/** Hovers and quick fixes on the claims of a document. */
export function annotateClaims(watch: ClaimWatch): vscode.Disposable {
  const selector = { scheme: 'file' };
  const kind = vscode.CodeActionKind.QuickFix;
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(selector, {
      provideHover({ uri }, position) {
        const claim = watch.at(uri, new vscode.Range(position, position)).at(-1);
        return claim && hoverOn(claim);
      },
    }),
    vscode.languages.registerCodeActionsProvider(
      selector,
      {
        provideCodeActions({ uri }, range) {
          const actions = watch.at(uri, range).flatMap((claim) => {
            const diagnostics = diagnosticsOf(claim);
            return remediesOf(claim).map((command) => ({
              title: command.title,
              kind,
              command,
              diagnostics,
            }));
          });
          return [...new Map(actions.map((action) => [action.title, action])).values()];
        },
      },
      { providedCodeActionKinds: [kind] },
    ),
  );
}

function hoverOn(claim: PlacedClaim): vscode.Hover {
  const { verdict, origin } = claim.record;
  const { icon, text } = VERDICTS[verdict];
  const headline =
    claim.state === 'fresh'
      ? `$(${icon}) **${text}**`
      : '$(history) ' + t`When it was recorded, on ${inert(origin.date)}: ${text}`;
  const reveals = claim.sources.map((source, index) => ({
    title: labelOf(source),
    command: 'bureau.revealSource',
    arguments: [addressOf(claim, index)],
  }));
  const sources = claim.sources.flatMap((source, index) => [
    canReveal(source) ? linkTo(reveals[index]!) : inert(labelOf(source)),
    // The diagnostic, which is shown with the hover, has the old and new text of a stale source.
    ...(claim.state === 'stale' && source.state === 'stale' ? [] : [quoteOf(source)]),
  ]);
  const trace = {
    title: t`Where did this come from?`,
    command: 'bureau.traceClaim',
    arguments: [addressOf(claim)],
  };
  const commands = [...remediesOf(claim), trace];

  const parts = [headline, ...sources, commands.map(linkTo).join(' · ')];
  const markdown = new vscode.MarkdownString(parts.join('\n\n'), true);
  markdown.isTrusted = { enabledCommands: [...reveals, ...commands].map(({ command }) => command) };
  return new vscode.Hover(markdown, claim.range);
}

function inert(text: string, limit?: number): string {
  return plainHover(plain(text, limit)).value;
}

function linkTo({ title, command, arguments: args }: vscode.Command): string {
  return `[${inert(title, 120)}](<command:${command}?${encodeURIComponent(JSON.stringify(args))}>)`;
}

function quoteOf({ recorded, now }: CheckedSource): string {
  const quote = recorded.quote ?? now?.text;
  if (quote === undefined || recorded.converted || isProse(recorded.path)) {
    return `> ${inert(quote ?? NOT_QUOTED, QUOTE_LENGTH)}`;
  }
  const code = quote.length > QUOTE_LENGTH ? `${quote.slice(0, QUOTE_LENGTH)}…` : quote;
  // No run of backticks in the quote is long enough to close this fence.
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${/\.(\w+)$/.exec(recorded.path)?.[1] ?? 'text'}\n${code}\n${fence}`;
}
