import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { FilePreview } from '../../core/landing';
import { isAtRest } from '../../core/ticket';
import { changesBetween } from '../../text/changes';
import { merge } from '../../text/merge';
import { tryEdit } from '../buffers';
import { findDocument, textOf } from '../documents';
import { notify } from '../notify';
import { nameOf } from '../paths';
import { plain } from '../plain';
import type { Runtimes } from '../runtimes';
import type { Address } from './address';

/** A right side as it is on file: a preview's text, with any saved typing that has yet to join it. */
export interface Stored extends Address {
  preview: FilePreview;
  text: string;
  /** Whether VS Code has unsaved typing to restore, which was done on this preview. */
  awaitsTyping?: boolean;
}

/** One right side, which both the user and the ticket change. */
export class RightSide {
  /** The preview that the document's text comes from. The user's typing is measured against it. */
  shown: FilePreview;
  mtime = Date.now();
  /** Whether its text is taken already, and it is being saved only to be clean. */
  private isCleaning = false;

  constructor(
    private readonly runtimes: Runtimes,
    readonly uri: vscode.Uri,
    public stored: Stored,
    private readonly announceChange: () => void,
  ) {
    this.shown = stored.preview;
  }

  get holdsTyping(): boolean {
    return this.stored.text !== this.stored.preview.proposed;
  }

  /** What the next window needs, if there is typing, to tell it from what the team has written since. */
  get held(): Stored | undefined {
    const { stored, shown } = this;
    if (this.holdsTyping) return stored;
    const isUnsaved = findDocument(this.uri)?.isDirty ?? stored.awaitsTyping;
    return isUnsaved
      ? { ...stored, preview: shown, text: shown.proposed, awaitsTyping: true }
      : undefined;
  }

  /** VS Code does not say when it has reloaded a document, or that a keystroke kept it from it. */
  noticeText(document: vscode.TextDocument): void {
    if (textOf(document) === this.stored.text) this.shown = this.stored.preview;
  }

  /** Whether accepting this preview's hunks would write one that the document does not have. */
  lacks({ proposed, hunks }: FilePreview): boolean {
    const document = findDocument(this.uri);
    if (!document || textOf(document) === proposed) return false;
    if (!document.isDirty && textOf(document) !== this.stored.text) return true;
    const seen = this.shown.hunks.filter(({ conflict }) => !conflict).map(({ hunk }) => hunk);
    const isNew = ({ hunk, conflict }: FilePreview['hunks'][number]): boolean =>
      !conflict && !seen.some(({ id, text }) => id === hunk.id && text === hunk.text);
    return proposed !== this.shown.proposed && hunks.some(isNew);
  }

  /** Brings the document up to date with the proposal, around what the user has typed. */
  async follow(preview: FilePreview): Promise<void> {
    if (this.isCleaning) return;
    const document = findDocument(this.uri);
    // Typing meets only the team's last draft, or it would clash with words that do not stay.
    const waits = (document?.isDirty || this.holdsTyping) && !this.isAtRest();
    if (!waits) {
      const { stored } = this;
      const { text, displaced } = merge(stored.preview.proposed, stored.text, preview.proposed);
      this.stored = { ...stored, preview, text, awaitsTyping: stored.awaitsTyping && !document };
      if (!document?.isDirty) this.report(displaced);
    }
    if (!document) {
      if (!this.stored.awaitsTyping) this.shown = this.stored.preview;
    } else if (!document.isDirty) await this.reload(document);
    else if (!waits) await this.weave(document, preview);
  }

  async write(text: string): Promise<void> {
    if (!this.isCleaning) await this.take(this.shown, text);
    this.mtime++;
  }

  /** Takes in what the user typed, saved or not. */
  async takeTyping(): Promise<void> {
    const document = findDocument(this.uri);
    if (!document?.isDirty) {
      if (this.holdsTyping) await this.take(this.stored.preview, this.stored.text);
      return;
    }
    await this.take(this.shown, textOf(document));
    // Saving runs the user's formatter. Its work must not become part of the proposal.
    this.isCleaning = true;
    try {
      await document.save();
    } finally {
      this.isCleaning = false;
    }
  }

  /** The draft is fixed while the team works, so until it rests the text is only held. */
  private async take(base: FilePreview, text: string): Promise<void> {
    const { id } = this.stored;
    const joins = text !== base.proposed && this.isAtRest();
    if (joins) await this.runtimes.get(id).runtime.amend(id, base, text);
    this.shown = joins ? { ...base, proposed: text } : base;
    this.stored = { ...this.stored, preview: this.shown, text };
  }

  private async reload(document: vscode.TextDocument): Promise<void> {
    const isBehind = (): boolean =>
      !document.isDirty && !document.isClosed && textOf(document) !== this.stored.text;
    if (isBehind()) {
      this.mtime++;
      this.announceChange();
    }
    for (let tries = 0; tries < 200 && isBehind(); tries++) await sleep(10);
    this.noticeText(document);
  }

  /** VS Code reloads no document that has unsaved text, so the change is made as an edit. */
  private async weave(document: vscode.TextDocument, preview: FilePreview): Promise<void> {
    if (preview.proposed !== this.shown.proposed) {
      const typed = textOf(document);
      const { text, displaced } = merge(this.shown.proposed, typed, preview.proposed);
      // A keystroke that gets in the way brings on the next try.
      if (text !== typed && !(await tryEdit(document, typed, changesBetween(typed, text)))) return;
      this.report(displaced);
    }
    this.shown = preview;
  }

  private report(displaced: string[]): void {
    if (displaced.length === 0) return;
    const [name, words] = [nameOf(this.uri), plain(displaced.join(' … '), 200)];
    const message = words
      ? t`The proposal for ${name} changed where you typed. Your words stand, in place of “${words}”.`
      : t`The proposal for ${name} dropped text that you typed in. It stays, with your words.`;
    void notify('Warning', message);
  }

  private isAtRest(): boolean {
    const { id } = this.stored;
    return !!this.runtimes.find(id) && isAtRest(this.runtimes.get(id).ticket);
  }
}
