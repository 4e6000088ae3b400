import type { Prompt, Voice } from '../agents/prompt';
import type { Usage } from '../core/budget';
import { BureauError } from '../core/errors';
import type { Meter, Models } from '../core/ports';
import type { Step } from '../core/step';
import { cachedReply, cacheReply, forgetReply } from '../store/cache';
import { hashOf } from '../text/hash';
import { estimateTokens } from '../text/size';
import type { Ledger } from './ledger';

export interface Line {
  state: string;
  models: Models;
  ledger: Ledger;
  signal: AbortSignal;
  onSpent: (model: string, usage: Usage) => void;
  onWait: (reason: string) => void;
  /** Collects the models whose replies were used. */
  heard: Set<string>;
}

/** Connects a step to its model, through the cache and the budget. */
export async function voiceFor(step: Step, line: Line): Promise<Voice> {
  const { state, models, signal } = line;
  const role = step.receiver;
  const keys: string[] = [];

  async function ask<T>(prompt: Prompt<T>, onText?: (text: string) => void): Promise<T> {
    // The window is asked for each time, since an overflow teaches the back end its true size.
    const { name, window } = await models.describe(role);
    const key = hashOf([name, prompt.system, prompt.user].join('\0'));
    keys.push(key);
    const answer =
      (step.sender === 'mediator' && cachedReply(state, key, prompt.schema)) || (await send());
    line.heard.add(answer.model);
    return answer.reply;

    async function send(): Promise<{ reply: T; model: string }> {
      const needed = estimateTokens(prompt.system + prompt.user) + prompt.replyTokens;
      if (needed > window) {
        const advice =
          'Shorten the request or the style guide, or choose a model with a larger window.';
        throw new BureauError(
          'overflow',
          `The ${role} needs about ${needed} tokens, and ${name} has room for ${window}. ${advice}`,
        );
      }
      const { meter, settle } = deferredMeter(line);
      try {
        const fresh = await models.ask({
          ...prompt,
          role,
          signal,
          meter,
          onText,
          onWait: line.onWait,
        });
        cacheReply(state, key, fresh);
        return fresh;
      } finally {
        settle();
      }
    }
  }

  const { window } = await models.describe(role);
  return { window, ask, forget: () => keys.forEach((key) => forgetReply(state, key)) };
}

/**
 * Journals a call's cost only once its reply is cached, or the next attempt begins, so that a
 * crash never leaves a call that is paid for on record and has to be made again.
 */
function deferredMeter({ ledger, signal, onSpent }: Line): { meter: Meter; settle: () => void } {
  const owed: (() => void)[] = [];
  const settle = (): void => owed.splice(0).forEach((pay) => pay());
  const meter: Meter = {
    async reserve(most) {
      settle();
      const release = await ledger.reserve(most, signal);
      return (model, spent) => {
        owed.push(() => {
          onSpent(model, spent);
          release();
        });
        // The attempt may have failed, and the next may be a long wait away.
        setImmediate(settle);
      };
    },
  };
  return { meter, settle };
}
