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
  await state.update(KEY, [...others, { id, memo }].slice(-KEPT));
}
