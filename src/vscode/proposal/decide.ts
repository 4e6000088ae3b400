import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import { pendingHunks } from '../../core/proposal';
import { isRunning } from '../../core/ticket';
import { count } from '../../text/count';
import type { Attention } from '../attention';
import type { Commands } from '../bureau';
import { notify } from '../notify';
import { askText, pickTicket, type TicketArgument } from '../prompts';
import type { Runtimes } from '../runtimes';
import { isDecidable } from '../summary';
import { inTurn } from '../timing';
import { addressOf, proposedUri, type Address } from './address';
import { currentHunk, editorOf, moveTo } from './cursor';
import type { Diffs } from './diffs';
import type { ProposalFiles, ShownHunk } from './files';
import { BUSY } from './lenses';
import { Undo } from './undo';

type HunkAddress = Address & { hunk: number };
/** A lens names its hunk, a title button passes its editor's right side, and a key nothing. */
type HunkArgument = HunkAddress | vscode.Uri | undefined;
type Check = (id: string) => void | Promise<void>;

/** The commands that decide on a proposal. */
export function decisionCommands(
  runtimes: Runtimes,
  files: ProposalFiles,
  diffs: Diffs,
  attention: Attention,
): Commands {
  // A key pressed twice must act on two hunks, so each press waits for the one before.
  const deciding = inTurn();
  const history = new Undo(runtimes);

  async function hunksAt(address: Address): Promise<ShownHunk[]> {
    return files.hunksIn(await vscode.workspace.openTextDocument(proposedUri(runtimes, address)));
  }

  async function fileFor(argument: HunkArgument): Promise<Address> {
    const given = argument instanceof vscode.Uri ? addressOf(runtimes, argument) : argument;
    const shown = given?.id ? given : diffs.active();
    const path = shown && (shown.path ?? (await files.previews(shown.id))[0]?.path);
    if (shown && path) return { id: shown.id, path };
    const message = t`Open a proposal first, and put the cursor on a hunk.`;
    throw new BureauError('usage', message, { type: 'open-proposal' });
  }

  function requireIdle(id: string): void {
    if (!isRunning(runtimes.get(id).ticket)) return;
    throw new BureauError('usage', BUSY, { type: 'show-ticket', id });
  }

  async function requireSeen(id: string): Promise<void> {
    requireIdle(id);
    await files.requireSeen(id);
  }

  /** Runs on the hunk meant, unless it is decided already, as after a double click. */
  function onHunk(
    work: (hunk: HunkAddress) => Promise<unknown>,
    check: Check = requireIdle,
  ): (argument: HunkArgument) => Promise<void> {
    return (argument) =>
      deciding(async () => {
        const file = await fileFor(argument);
        await check(file.id);
        await files.takeEdits(file.id);
        const hunks = await hunksAt(file);
        const named = argument && 'hunk' in argument;
        const hunk = named
          ? argument.hunk
          : currentHunk(hunks, proposedUri(runtimes, file))?.hunk.id;
        if (hunks.some((shown) => shown.hunk.id === hunk)) await work({ ...file, hunk: hunk! });
      });
  }

  function onTicket(
    work: (id: string) => Promise<unknown>,
    check?: Check,
  ): (argument: TicketArgument | vscode.Uri) => Promise<void> {
    return async (argument) => {
      const given = argument instanceof vscode.Uri ? addressOf(runtimes, argument) : argument;
      const named = given?.id ? given : diffs.active();
      const ticket = await pickTicket(runtimes, named, {
        fits: isDecidable,
        none: t`No ticket has a proposal to decide on.`,
      });
      if (!ticket) return;
      await deciding(async () => {
        await check?.(ticket.id);
        await files.takeEdits(ticket.id);
        await work(ticket.id);
      });
    };
  }

  async function decide(verdict: 'accept' | 'reject', target: HunkAddress): Promise<void> {
    const { id, hunk } = target;
    const before = await hunksAt(target);
    const place = before.findIndex((shown) => shown.hunk.id === hunk);
    if (verdict === 'accept') await runtimes.get(id).runtime.accept(id, [hunk]);
    else await history.reject(target, hunk);
    // At once, or quick typing would land where the reload leaves the cursor.
    const following = before[place + 1] ?? before[0];
    if (following && verdict === 'reject') moveTo(proposedUri(runtimes, target), following.range);
    await files.refresh();
    const left = await hunksAt(target);
    const next = left[place] ?? left[0];
    if (!next) return diffs.tidy(id);
    moveTo(proposedUri(runtimes, target), next.range);
    await diffs.replaceBlank(target);
  }

  async function acceptAll(id: string): Promise<void> {
    const placed = (await files.previews(id)).flatMap(({ hunks }) => hunks);
    const clean = placed.filter(({ conflict }) => !conflict).map(({ hunk }) => hunk.id);
    if (clean.length > 0) await runtimes.get(id).runtime.accept(id, clean);
    await files.refresh();
    await diffs.tidy(id);
    if (clean.length === placed.length) return;
    const conflicts = count(placed.length - clean.length, 'hunk');
    void notify('Warning', t`Accepted ${clean.length}, and left ${conflicts} in conflict.`, {
      [t`Open Proposal`]: ['bureau.openProposal', { id }],
    });
  }

  async function redo({ id, hunk }: HunkAddress, comment?: string): Promise<void> {
    await runtimes.get(id).runtime.act(id, { type: 'redo', hunk, comment });
    attention.follow(id);
  }

  async function step(by: 1 | -1, argument: HunkArgument): Promise<void> {
    const file = await fileFor(argument);
    const uri = proposedUri(runtimes, file);
    const hunks = await hunksAt(file);
    const cursor = editorOf(uri)?.selection.active ?? new vscode.Position(0, 0);
    const next =
      by > 0
        ? hunks.find(({ range }) => range.start.isAfter(cursor))
        : hunks.findLast(({ range }) => range.start.isBefore(cursor));
    if (next) return moveTo(uri, next.range);

    const previews = await files.previews(file.id);
    const place = previews.findIndex(({ path }) => path === file.path);
    const other = previews.at((place + by) % previews.length);
    if (other && other.path !== file.path) return diffs.openFile(file.id, other);
    const wrapped = hunks.at(by > 0 ? 0 : -1);
    if (wrapped) moveTo(uri, wrapped.range);
  }

  async function undo(argument: HunkArgument): Promise<void> {
    const file = await fileFor(argument);
    requireIdle(file.id);
    await files.takeEdits(file.id);
    const hunk = await history.takeBack(file);
    if (hunk !== undefined) await diffs.openHunk(file.id, ({ id }) => id === hunk);
  }

  async function reveal(target: HunkAddress): Promise<void> {
    const shown = (await hunksAt(target)).find(({ hunk }) => hunk.id === target.hunk);
    if (shown) moveTo(proposedUri(runtimes, target), shown.range);
  }

  return {
    acceptHunk: onHunk((target) => decide('accept', target), requireSeen),
    rejectHunk: onHunk((target) => decide('reject', target)),
    redoHunk: onHunk(redo),
    sendBackHunk: onHunk(async (target) => {
      const prompt = t`What should be different? The writer tries again.`;
      const comment = await askText({ title: t`Send Hunk Back`, prompt });
      if (comment) await redo(target, comment);
    }),
    revealHunk: onHunk(reveal),
    nextHunk: (argument: HunkArgument) => deciding(() => step(1, argument)),
    previousHunk: (argument: HunkArgument) => deciding(() => step(-1, argument)),
    undoAccept: (argument: HunkArgument) => deciding(() => undo(argument)),

    openProposal: onTicket((id) => diffs.open(id)),
    keepEdits: onTicket(() => files.refresh()),
    acceptAll: onTicket(acceptAll, requireSeen),
    rejectAll: onTicket(async (id) => {
      const { runtime, ticket } = runtimes.get(id);
      if (pendingHunks(ticket.proposal).length > 0) await runtime.reject(id);
      await diffs.tidy(id);
    }, requireIdle),

    async previewProposal(argument: HunkArgument) {
      const uri = proposedUri(runtimes, await fileFor(argument));
      await vscode.commands.executeCommand('markdown.showPreviewToSide', uri);
    },
  };
}
