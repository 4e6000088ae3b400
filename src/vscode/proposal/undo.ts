import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { FilePreview } from '../../core/landing';
import { hunksOf } from '../../core/proposal';
import { hashOf } from '../../text/hash';
import { undoTo } from '../buffers';
import { openDocument, textOf } from '../documents';
import type { Runtimes } from '../runtimes';
import type { Address } from './address';

interface Rejection extends Address {
  hunk: number;
  shown: FilePreview;
  /** The file's hunks that were accepted before it. */
  accepted: number[];
}

/** Each holds two texts of its file. */
const KEPT = 200;

/** Takes back a file's decisions, the last first. An accept is known by the text that it left. */
export class Undo {
  private rejections: Rejection[] = [];

  constructor(private readonly runtimes: Runtimes) {}

  /** Rejects a hunk so that it can be taken back. */
  async reject({ id, path }: Address, hunk: number): Promise<void> {
    const { runtime } = this.runtimes.get(id);
    const shown = (await runtime.preview(id)).find((preview) => preview.path === path)!;
    await runtime.reject(id, [hunk]);
    const accepted = this.decided({ id, path }, 'accepted');
    this.rejections = [...this.rejections, { id, path, hunk, shown, accepted }].slice(-KEPT);
  }

  /** Resolves to the hunk that is pending again, if there was a decision to take back. */
  async takeBack(file: Address): Promise<number | undefined> {
    const [accepted, rejected] = [this.decided(file, 'accepted'), this.decided(file, 'rejected')];
    const last = this.rejections.findLast(
      ({ id, hunk }) => id === file.id && rejected.includes(hunk),
    );
    const isLast = last && accepted.every((hunk) => last.accepted.includes(hunk));
    if (!isLast) return this.takeBackAccept(file);
    await this.runtimes.get(file.id).runtime.restore(file.id, last.hunk, last.shown);
    this.rejections = this.rejections.filter((each) => each !== last);
    say(t`Took back a rejection`);
    return last.hunk;
  }

  /** The cursor is on the right side, but what Undo should take back happened on the left. */
  private async takeBackAccept({ id, path }: Address): Promise<number | undefined> {
    const { root, runtime, ticket, uriOf } = this.runtimes.get(id);
    const document = await openDocument(uriOf(path));
    const hash = hashOf(textOf(document));
    const last = hunksOf(ticket.proposal).find(
      ({ status, landed }) => status === 'accepted' && landed?.to === hash,
    );
    if (!last) return void say(t`No decision to undo`);
    await undoTo(root, path, last.landed!.from);
    await runtime.noticeUndo(path, textOf(document));
    say(t`Took back an accept`);
    return last.id;
  }

  private decided({ id, path }: Address, status: 'accepted' | 'rejected'): number[] {
    return hunksOf(this.runtimes.get(id).ticket.proposal)
      .filter((hunk) => hunk.path === path && hunk.status === status)
      .map((hunk) => hunk.id);
  }
}

function say(message: string): void {
  vscode.window.setStatusBarMessage(message, 3000);
}
