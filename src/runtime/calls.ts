import { t } from '@vscode/l10n';
import * as z from 'zod';
import { BureauError } from '../core/errors';
import type { Event } from '../core/event';
import type { SearchResult } from '../core/ports';
import type { SearchCall, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { type OutsideResult } from '../sources/outside';
import { cachedReply, cacheReply } from '../store/cache';
import { hashOf } from '../text/hash';
import { asksTheSame } from '../text/terms';

/** A service is left alone after this many calls in a row that brought nothing new. */
const BARREN_CALLS = 2;

type Ask = (query: string) => Promise<OutsideResult>;

/** Keeps count of one ticket's calls to its sources. */
export interface Calls {
  /** Counts a call against the cap, unless it nearly repeats an earlier one, and journals it. */
  make(step: Step, service: string, query: string, ask: Ask): Promise<SearchResult>;
  /** Keeps an outside answer for the ticket, so that twins share it and a resume asks nobody twice. */
  once(service: string, query: string, ask: Ask): Promise<OutsideResult>;
  isBarren(service: string): boolean;
  isIdle(): boolean;
}

export function countCalls(
  state: string,
  current: () => Ticket,
  note: (event: Event) => void,
): Calls {
  /** The calls that are under way, and so not journalled yet. */
  const pending = new Set<Pick<SearchCall, 'service' | 'query'>>();
  const answers = new Map<string, Promise<OutsideResult>>();
  const journalled = (): SearchCall[] => current().steps.flatMap(({ searches }) => searches);

  return {
    isIdle: () => pending.size === 0,

    async make(step, service, asked, ask) {
      const cap = current().budget.searches * current().grants;
      const made = [...journalled(), ...pending];
      const twin = made.find(
        (other) => other.service === service && asksTheSame(other.query, asked),
      );
      const count = new Set(made.map((other) => `${other.service}\n${other.query}`)).size;
      if (!twin && count >= cap) {
        throw new BureauError('searches', t`This ticket has made its ${cap} searches.`);
      }

      const entry = { service, query: twin?.query ?? asked };
      pending.add(entry);
      let result: OutsideResult = { passages: [], skipped: [], setAside: [], raw: [] };
      try {
        result = await ask(entry.query);
      } finally {
        // A query that failed was still sent, so it is shown too.
        const { raw: results, setAside } = result;
        const known = new Set(journalled().flatMap((call) => call.results.map(({ url }) => url)));
        const fresh = results.filter(({ url }) => !known.has(url)).length;
        note({ type: 'searched', step: step.id, call: { ...entry, results, fresh, setAside } });
        pending.delete(entry);
      }
      // Writers read the gaps, and a reason may quote the page, so it stays in the log.
      const screened = result.setAside.map(
        ({ source }) => t`Screening set aside text from ${source}.`,
      );
      return { passages: result.passages, skipped: [...result.skipped, ...screened] };
    },

    async once(service, query, ask) {
      const key = hashOf([current().id, service, query].join('\0'));
      const kept = cachedReply(state, key, z.custom<OutsideResult>());
      if (kept) return kept.reply;
      if (!answers.has(key)) answers.set(key, ask(query));
      const reply = await answers.get(key)!.finally(() => answers.delete(key));
      cacheReply(state, key, { model: service, reply });
      return reply;
    },

    isBarren(service) {
      const calls = journalled().filter((made) => made.service === service);
      const distinct = calls.filter(
        ({ query }, index) => calls.findIndex((other) => other.query === query) === index,
      );
      const latest = distinct.slice(-BARREN_CALLS);
      return latest.length === BARREN_CALLS && latest.every(({ fresh }) => fresh === 0);
    },
  };
}
