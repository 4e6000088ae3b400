import { t } from '@vscode/l10n';
import { Action } from '../core/action';
import { isRecordPath } from '../core/claim';
import { decide } from '../core/decide';
import { BureauError } from '../core/errors';
import { previewOf } from '../core/landing';
import { pathAfter } from '../core/rename';
import type { Live } from '../core/requests';
import { isRunning, type Ticket } from '../core/ticket';
import { noticeUndo, restore } from '../core/undo';
import { accept, amend, reject } from '../core/verdicts';
import type { Runtime } from './api';
import { recordClaims } from './evidence/upkeep';
import type { Office } from './office';
import { type Ownership } from './ownership';
import { liveTexts, Session } from './session';

/** Undo and renames reach this many closed tickets. */
const RECENT = 50;

type Decisions = Pick<
  Runtime,
  'act' | 'preview' | 'accept' | 'reject' | 'restore' | 'amend' | 'noticeUndo' | 'noticeRename'
>;

/** The runtime's operations that weigh a ticket against the files as they are now. */
export function decisionDesk(office: Office, ownership: Ownership): Decisions {
  const { workspace, archive } = office;
  const { owning, inOrder } = ownership;

  /** A file may have gone back to an earlier text unseen, through git or a crash. */
  async function reconciled(id: string): Promise<[Ticket, Live]> {
    const live = await liveTexts(archive.shown(id), workspace);
    for (const { path } of archive.shown(id).proposal) await followUndo(id, path, live(path) ?? '');
    return [archive.shown(id), live];
  }

  async function followUndo(id: string, path: string, text: string): Promise<void> {
    if (noticeUndo(archive.shown(id), path, text).length === 0) return;
    await owning(id, (session) => session.commit(noticeUndo(session.ticket, path, text)));
  }

  /** Resolves to nothing if the action is sound, but another process has the ticket. */
  async function actHere(id: string, action: Action): Promise<Ticket | undefined> {
    const [ticket, live] = await reconciled(id);
    const session = ownership.sessionFor(id);
    if (session) return session.hold(() => session.act(action));
    // Two that resume a ticket at once both get their wish.
    if (action.type === 'resume' && isRunning(ticket)) return ticket;
    decide(ticket, action, live);
    return undefined;
  }

  async function acceptHere(session: Session, id: string, hunks?: number[]): Promise<Ticket> {
    const [ticket, live] = await reconciled(id);
    const acceptances = accept(ticket, hunks, live);
    for (const { path, expected, splices, intent, events } of acceptances) {
      session.commit(intent);
      await workspace[isRecordPath(path) ? 'writeRecord' : 'write'](path, expected, splices);
      session.commit(events);
    }
    for (const { path, claims } of acceptances) await recordClaims(office, path, claims);
    return session.ticket;
  }

  return {
    async act(id, asked) {
      const action = Action.safeParse(asked).data;
      if (!action) {
        throw new BureauError('usage', t`The text must have between 1 and 20,000 characters.`);
      }
      const acted = await inOrder(() => actHere(id, action));
      if (!acted) await ownership.deliver(id, action);
      return acted ?? archive.shown(id);
    },

    preview: (id) =>
      inOrder(async () => {
        const [ticket, live] = await reconciled(id);
        return ticket.proposal.map((file) => previewOf(file, live(file.path), ticket));
      }),

    accept: (id, hunks) => inOrder(() => owning(id, (session) => acceptHere(session, id, hunks))),
    reject: (id, hunks) =>
      inOrder(() => owning(id, (session) => session.commit(reject(session.ticket, hunks)))),

    restore: (id, hunk, shown) =>
      inOrder(async () => {
        const [, live] = await reconciled(id);
        return owning(id, (session) => session.commit(restore(session.ticket, hunk, shown, live)));
      }),

    amend: (id, shown, edited) =>
      inOrder(async () => {
        const [, live] = await reconciled(id);
        return owning(id, (session) => session.commit(amend(session.ticket, shown, edited, live)));
      }),

    noticeUndo: (path, text) =>
      inOrder(async () => {
        for (const { id } of archive.list(RECENT)) await followUndo(id, path, text);
      }),

    noticeRename: (from, to) =>
      inOrder(async () => {
        for (const ticket of archive.list(RECENT)) {
          const isMoved = ticket.proposal.some(({ path }) => pathAfter(path, from, to) !== path);
          // A ticket that another process is running keeps the old path, and shows a conflict.
          const isReachable =
            ticket.blocked?.reason !== 'damaged' &&
            (!isRunning(ticket) || ownership.owns(ticket.id));
          if (isMoved && isReachable) {
            await owning(ticket.id, (session) => session.commit([{ type: 'renamed', from, to }]));
          }
        }
      }),
  };
}
