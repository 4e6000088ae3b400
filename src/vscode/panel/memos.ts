import type * as vscode from 'vscode';
import * as z from 'zod';
import { Memo } from './protocol';

const KEY = 'bureau.panel.memos';
const KEPT = 20;

/** Oldest first. A shape that this version cannot read costs only a scroll position. */
const Stored = z.array(z.object({ id: z.string(), memo: Memo })).catch([]);

// A webview's own state dies with its tab. These outlive it.

export function recall(state: vscode.Memento, id: string): Memo | null {
  return Stored.parse(state.get(KEY)).find((entry) => entry.id === id)?.memo ?? null;
}

export async function remember(state: vscode.Memento, id: string, memo: Memo): Promise<void> {
  const others = Stored.parse(state.get(KEY)).filter((entry) => entry.id !== id);
  const all = [...others, { id, memo }];
  // Text that was typed and not sent outlasts any number of scroll positions.
  const kept = all.filter((entry, index) => entry.memo.typed || index >= all.length - KEPT);
  await state.update(KEY, kept);
}
