import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { FilePreview } from '../../core/landing';
import type { Hunk } from '../../core/proposal';
import { openDocument, rangeFinder } from '../documents';
import { PROPOSAL_SCHEME } from '../names';
import { isSame, nameOf } from '../paths';
import type { Runtimes } from '../runtimes';
import { activeTab, allTabs, columnFor, multiDiffTicket, multiDiffTitle } from '../tabs';
import { coalesce } from '../timing';
import { addressOf, BLANK, proposedUri, type Address } from './address';
import type { ProposalFiles } from './files';

/** Opens and closes the diffs of proposals, and knows which one the user is in. */
export class Diffs {
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly runtimes: Runtimes,
    private readonly files: ProposalFiles,
  ) {
    const publish = (): void => {
      const inProposal = this.shownIn(activeTab()) !== undefined;
      void vscode.commands.executeCommand('setContext', 'bureau.inProposal', inProposal);
    };
    const { tabGroups } = vscode.window;
    const sweep = coalesce(100, () => this.sweep());
    this.listeners = vscode.Disposable.from(
      sweep,
      runtimes.onDidChange(sweep),
      tabGroups.onDidChangeTabs(publish),
      tabGroups.onDidChangeTabGroups(publish),
    );
    publish();
  }

  /** The proposal in the active tab, with the file that has the cursor if one does. */
  active(): { id: string; path?: string } | undefined {
    const shown = this.shownIn(activeTab());
    const focused = addressOf(this.runtimes, vscode.window.activeTextEditor?.document.uri);
    return shown && !shown.path && focused?.id === shown.id ? focused : shown;
  }

  async open(id: string): Promise<void> {
    const previews = await this.files.previews(id);
    const [first] = previews;
    if (!first) {
      throw new BureauError('usage', t`This ticket has nothing left to decide.`, {
        type: 'show-ticket',
        id,
      });
    }
    if (previews.length === 1) return this.openFile(id, first);

    const { uriOf } = this.runtimes.get(id);
    const rows = await Promise.all(
      previews.map(async (preview) => [uriOf(preview.path), ...(await this.sides(id, preview))]),
    );
    await this.close(({ path }) => !path, id);
    await vscode.commands.executeCommand('vscode.changes', multiDiffTitle(id), rows);
  }

  /** With no place given, the cursor goes to the first hunk. */
  async openFile(id: string, preview: FilePreview, place?: vscode.Range): Promise<void> {
    const real = this.runtimes.get(id).uriOf(preview.path);
    const { start } = place ?? rangeFinder(preview.proposed)(preview.hunks[0]!.proposed);
    const options = {
      selection: place ?? new vscode.Range(start, start),
      viewColumn: columnFor(real),
      preview: false,
      // Without this, a user whose Markdown opens in the preview gets two previews and no diff.
      override: false,
    };
    const sides = await this.sides(id, preview);
    const title = t`${nameOf(real)} (Proposal)`;
    await vscode.commands.executeCommand('vscode.diff', ...sides, title, options);
  }

  /** Opens the diff at the first pending hunk that fits. Resolves to whether there is one. */
  async openHunk(id: string, fits: (hunk: Hunk) => boolean): Promise<boolean> {
    for (const preview of await this.files.previews(id)) {
      const start = preview.hunks.find(({ hunk }) => fits(hunk))?.proposed.start;
      if (start === undefined) continue;
      await this.openFile(id, preview, rangeFinder(preview.proposed)({ start, end: start }));
      return true;
    }
    return false;
  }

  /** Once a hunk has created the file, the real one takes the place of the blank left side. */
  async replaceBlank({ id, path }: Address): Promise<void> {
    const blank = proposedUri(this.runtimes, { id, path }).with({ query: BLANK });
    const isBlank = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputTextDiff && isSame(input.original, blank);
    if (!allTabs().some(isBlank)) return;
    const preview = (await this.files.previews(id)).find((file) => file.path === path);
    if (!preview?.exists) return;
    await this.openFile(id, preview);
    await vscode.window.tabGroups.close(allTabs().filter(isBlank), true);
  }

  /** Closes the diffs that have nothing left to decide, and shows what comes next. */
  async tidy(id: string): Promise<void> {
    const pending = await this.files.previews(id);
    const isDone = ({ path }: { path?: string }): boolean =>
      !pending.some((preview) => !path || preview.path === path);
    const shown = this.shownIn(activeTab());
    const { ticket, uriOf } = this.runtimes.get(id);
    const isLeaving = shown?.id === id && isDone(shown);

    if (isLeaving && pending[0]) await this.openFile(id, pending[0]);
    else if (pending.length === 0 && (isLeaving || !shown)) {
      const changed = ticket.proposal.filter(({ hunks }) => hunks.some(({ landed }) => landed));
      const result = changed.find(({ path }) => path === shown?.path) ?? changed[0];
      const uri = result && uriOf(result.path);
      const options = { viewColumn: columnFor(uri), preview: false };
      if (uri) await vscode.window.showTextDocument(uri, options);
    }
    await this.close(isDone, id);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** The proposal that a tab shows. A multi-file diff has no one path. */
  private shownIn(tab: vscode.Tab | undefined): { id: string; path?: string } | undefined {
    const input = tab?.input;
    if (input instanceof vscode.TabInputTextDiff) return addressOf(this.runtimes, input.modified);
    const id = multiDiffTicket(tab);
    return id ? { id } : undefined;
  }

  /** Closes the diffs of tickets that were deleted. */
  private async sweep(): Promise<void> {
    const orphans = allTabs().filter(
      ({ input }) =>
        input instanceof vscode.TabInputTextDiff &&
        input.modified.scheme === PROPOSAL_SCHEME &&
        !addressOf(this.runtimes, input.modified),
    );
    if (orphans.length > 0) await vscode.window.tabGroups.close(orphans, true);
  }

  private async close(picks: (shown: Partial<Address>) => boolean, id: string): Promise<void> {
    const tabs = allTabs().filter((tab) => {
      const shown = this.shownIn(tab);
      return shown?.id === id && picks(shown);
    });
    if (tabs.length > 0) await vscode.window.tabGroups.close(tabs, true);
  }

  /** The left side is the real document, so that it is always the text that a hunk lands on. */
  private async sides(id: string, { path, exists }: FilePreview): Promise<vscode.Uri[]> {
    const proposed = proposedUri(this.runtimes, { id, path });
    await this.files.refresh();
    if (!exists) return [proposed.with({ query: BLANK }), proposed];
    const left = await openDocument(this.runtimes.get(id).uriOf(path));
    const right = await vscode.workspace.openTextDocument(proposed);
    if (right.languageId !== left.languageId) {
      await vscode.languages.setTextDocumentLanguage(right, left.languageId);
    }
    return [left.uri, right.uri];
  }
}
