import { t } from '@vscode/l10n';
import * as z from 'zod';
import { createModels } from './ladder';
import type { Model } from './model';
import { SMALLEST_WINDOW } from './window';

/** Makes one tiny real call. Resolves to a line on how it went, or rejects with the cause. */
export async function checkModel(
  model: Model,
  signal: AbortSignal,
  onWait?: (reason: string) => void,
): Promise<string> {
  const started = Date.now();
  await createModels(() => [model])
    .ask({
      role: 'check',
      system: 'Reply with JSON only: {"ready": true}',
      user: 'Are you ready?',
      schema: z.object({ ready: z.boolean() }),
      replyTokens: 64,
      signal,
      onWait,
      // The call belongs to no ticket, and its retries are bounded like any other's.
      meter: { reserve: () => Promise.resolve(() => undefined) },
    })
    .finally(() => model.backend.unload?.());
  const seconds = ((Date.now() - started) / 1000).toFixed(1);
  const { window, price } = await model.profile();
  const size = window.toLocaleString('en');
  const lines = [
    t`${model.backend.name} answered in ${seconds} s.`,
    window < SMALLEST_WINDOW
      ? t`Prompts are sized for ${size} tokens, but the team needs ${SMALLEST_WINDOW}.`
      : t`Prompts are sized for ${size} tokens.`,
  ];
  if (!price && !model.backend.local) {
    lines.push(t`Its price is unknown, so a ticket is capped by calls and tokens, not by money.`);
  }
  return lines.join(' ');
}
