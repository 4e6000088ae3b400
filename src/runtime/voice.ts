import { t } from '@vscode/l10n';
import type { Prompt, Voice } from '../agents/prompt';
import { BureauError } from '../core/errors';
import type { Meter, Models } from '../core/ports';
import type { Attempt, Step } from '../core/step';
import { cachedReply, cacheReply, forgetReply } from '../store/cache';
import type { Exchange } from '../store/transcripts';
import { hashOf } from '../text/hash';
import { estimateTokens } from '../text/size';
import type { Ledger } from './ledger';

interface Connection {
  state: string;
  models: Models;
  preferred: string | undefined;
  ledger: Ledger;
  signal: AbortSignal;
  onSpent: (attempt: Attempt) => void;
  onWait: (reason: string) => void;
  onExchange: (exchange: Omit<Exchange, 'version'>) => void;
}

/** Connects a step to its model, through the cache and the budget. */
export async function voiceFor(step: Step, connection: Connection): Promise<Voice> {
  const { state, models, signal, preferred } = connection;
  const role = step.receiver;
  const keys: string[] = [];

  async function ask<T>(prompt: Prompt<T>, onText?: (text: string) => void): Promise<T> {
    // The window is asked for each time, since an overflow teaches the back end its true size.
    const { name, window } = await models.describe(role, preferred);
    const key = hashOf([name, prompt.system, prompt.user].join('\0'));
    keys.push(key);
    const { system, user } = prompt;
    const cached = step.sender === 'mediator' && cachedReply(state, key, prompt.schema);
    if (cached) {
      connection.onExchange({
        system,
        user,
        reply: JSON.stringify(cached.reply),
        model: cached.model,
        cached: true,
      });
      return cached.reply;
    }

    const needed = estimateTokens(system + user) + prompt.replyTokens;
    if (needed > window) {
      throw new BureauError(
        'overflow',
        t`The ${role} needs about ${needed} tokens, and ${name} has room for ${window}. Shorten the request or the style guide, or choose a model with a larger window.`,
      );
    }
    const { meter, settle } = deferredMeter(connection);
    const exchange = { system, user, reply: '', model: null as string | null, cached: false };
    const hear = (text: string): void => {
      exchange.reply = text;
      onText?.(text);
    };
    try {
      const fresh = await models.ask({
        ...prompt,
        role,
        preferred,
        signal,
        meter,
        onText: hear,
        onWait: connection.onWait,
      });
      cacheReply(state, key, fresh);
      exchange.model = fresh.model;
      return fresh.reply;
    } finally {
      settle();
      connection.onExchange(exchange);
    }
  }

  const { window } = await models.describe(role, preferred);
  return { window, ask, forget: () => keys.forEach((key) => forgetReply(state, key)) };
}

/**
 * Journals a call's cost only once its reply is cached, or the next attempt begins, so that a
 * crash never leaves a call that is paid for on record and has to be made again.
 */
function deferredMeter({ ledger, signal, onSpent, onWait }: Connection): {
  meter: Meter;
  settle: () => void;
} {
  const owed: (() => void)[] = [];
  const settle = (): void => owed.splice(0).forEach((pay) => pay());
  const meter: Meter = {
    async reserve(most) {
      settle();
      const release = await ledger.reserve(most, signal);
      const sentAt = Date.now();
      onWait('');
      return (model, usage) => {
        const attempt = { model, usage, sentAt, ms: Date.now() - sentAt };
        owed.push(() => {
          onSpent(attempt);
          release();
        });
        // The attempt may have failed, and the next may be a long wait away.
        setImmediate(settle);
      };
    },
  };
  return { meter, settle };
}
