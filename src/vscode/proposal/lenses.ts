import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { sourceOf } from '../../core/evidence';
import { isRunning, type Ticket } from '../../core/ticket';
import { citedIds } from '../../text/markup';
import { PROPOSAL_SCHEME } from '../names';
import { plain, plainHover } from '../plain';
import type { Runtimes } from '../runtimes';
import { coalesce } from '../timing';
import { addressOf, type Address } from './address';
import { currentHunk } from './cursor';
import type { ProposalFiles, ShownHunk } from './files';

export const BUSY = t`The team is at work. You can type now, and decide when it is done.`;

/** Puts each hunk's buttons and reason above it, its story in a hover, and a frame on the current. */
export function annotateHunks(runtimes: Runtimes, files: ProposalFiles): vscode.Disposable {
  const selector = { scheme: PROPOSAL_SCHEME };
  const changed = new vscode.EventEmitter<void>();
  const frame = vscode.window.createTextEditorDecorationType({
    outline: '1px solid',
    outlineColor: new vscode.ThemeColor('focusBorder'),
    borderRadius: '2px',
  });
  const clash = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('inputValidation.warningBackground'),
    overviewRulerColor: new vscode.ThemeColor('editorWarning.foreground'),
  });

  const redraw = coalesce(20, async () => {
    for (const editor of vscode.window.visibleTextEditors) {
      if (!addressOf(runtimes, editor.document.uri)) continue;
      const hunks = await files.hunksIn(editor.document);
      const current = hunks.length > 1 && currentHunk(hunks, editor.document.uri);
      // Around several lines a frame is ragged, and the row of buttons is sign enough.
      editor.setDecorations(frame, current && current.range.isSingleLine ? [current.range] : []);
      const clashes = hunks.filter(({ conflict }) => conflict).map(({ range }) => range);
      editor.setDecorations(clash, clashes);
      changed.fire();
    }
  });

  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const address = addressOf(runtimes, document.uri);
    const hunks = await files.hunksIn(document);
    if (!address || hunks.length === 0) return [];
    const isBusy = isRunning(runtimes.get(address.id).ticket);
    const current = currentHunk(hunks, document.uri);

    // A paragraph is often one line, and a row of lenses does not wrap. So hunks that share a line
    // take turns in its row.
    return rowsOf(hunks).flatMap((row) => {
      const shown = row.find((hunk) => hunk === current) ?? row[0]!;
      const commands = isBusy ? [busy(address)] : commandsFor(address, shown, row);
      return commands.map((command) => new vscode.CodeLens(shown.range, command));
    });
  }

  async function provideHover(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> {
    const shown = (await files.hunksIn(document)).find(({ range }) => range.contains(position));
    if (!shown) return undefined;
    const { ticket } = runtimes.get(addressOf(runtimes, document.uri)!.id);
    return new vscode.Hover(storyOf(ticket, shown).map(plainHover), shown.range);
  }

  return vscode.Disposable.from(
    changed,
    frame,
    clash,
    redraw,
    files.onDidRefresh(redraw),
    vscode.window.onDidChangeVisibleTextEditors(redraw),
    vscode.window.onDidChangeTextEditorSelection(
      ({ textEditor }) => addressOf(runtimes, textEditor.document.uri) && redraw(),
    ),
    vscode.languages.registerHoverProvider(selector, { provideHover }),
    vscode.languages.registerCodeLensProvider(selector, {
      provideCodeLenses,
      onDidChangeCodeLenses: changed.event,
    }),
  );
}

function rowsOf(hunks: ShownHunk[]): ShownHunk[][] {
  const rows: ShownHunk[][] = [];
  for (const hunk of hunks) {
    const row = rows.at(-1);
    if (row?.[0]?.range.start.line === hunk.range.start.line) row.push(hunk);
    else rows.push([hunk]);
  }
  return rows;
}

/** A lens drops an ordinary space after an icon. */
function withIcon(icon: string, label: string): string {
  return `$(${icon})\u00a0${label}`;
}

function busy({ id }: Address): vscode.Command {
  const title = withIcon('loading~spin', BUSY);
  return { title, command: 'bureau.showPanel', arguments: [{ id }] };
}

function commandsFor(address: Address, shown: ShownHunk, row: ShownHunk[]): vscode.Command[] {
  const { hunk, conflict } = shown;
  function button(title: string, name: string, tooltip: string, target = shown): vscode.Command {
    const argument = { ...address, hunk: target.hunk.id };
    return { title, tooltip, command: `bureau.${name}`, arguments: [argument] };
  }
  const reject = button(withIcon('close', t`Reject`), 'rejectHunk', t`Leave the text as it is`);
  const buttons = conflict
    ? [
        button(withIcon('sync', t`Redo on the current text`), 'redoHunk', t`Have it written again`),
        reject,
      ]
    : [
        button(withIcon('check', t`Accept`), 'acceptHunk', t`Apply this hunk to the file`),
        reject,
        button(
          withIcon('reply', t`Send back`),
          'sendBackHunk',
          t`Reject it, and tell the writer why`,
        ),
      ];
  if (row.length > 1) {
    const place = row.indexOf(shown) + 1;
    const tooltip = t`Go to the next hunk of this paragraph`;
    const title = t`${place} of ${row.length}` + ' $(chevron-right)';
    buttons.push(button(title, 'revealHunk', tooltip, row[place % row.length]));
  }
  const tooltip = conflict ?? hunk.reason;
  const warning = conflict
    ? [{ title: withIcon('warning', t`Conflict`), tooltip, command: '' }]
    : [];
  return [...warning, ...buttons, { title: plain(tooltip, 160), tooltip, command: '' }];
}

/** Why the hunk is there, and what it rests on. */
function storyOf({ findings, evidence }: Ticket, { hunk, conflict }: ShownHunk): string[] {
  const answered = findings.filter(({ id }) => hunk.findings.includes(id));
  const cited = new Set(citedIds(hunk.text));
  const change = t`It was to replace “${plain(hunk.before, 200)}” with “${plain(hunk.text, 200)}”.`;
  const story = [
    conflict ? [t`Conflict: ${conflict}`, change].join('\n') : '',
    hunk.reason,
    ...answered.map(({ message }) => message),
    ...evidence
      .filter(({ id }) => cited.has(id))
      .slice(0, 5)
      .map((source) => `“${plain(source.quote, 300)}” (${sourceOf(source)})`),
  ];
  return [...new Set(story)].filter(Boolean);
}
