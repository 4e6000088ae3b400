import * as z from 'zod';
import { stageOf } from '../core/course';
import { BureauError, messageOf } from '../core/errors';
import type { Event } from '../core/event';
import type { Passage, SearchOptions, SearchResult } from '../core/ports';
import { claimedAgainst, keyOf, readingOf } from '../core/reading';
import type { SearchCall, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { openOutside, type Outside, type OutsideResult } from '../sources/outside';
import { cachedReply, cacheReply } from '../store/cache';
import { hashOf } from '../text/hash';
import { linkTargets } from '../text/markup';
import { likeness } from '../text/terms';
import { outsideSettings, type Office } from './office';

const WORKSPACE = 'workspace';
const PASSAGES = 40;
const SAME_QUERY = 0.8;
/** A service is left alone after this many calls in a row that brought nothing new. */
const BARREN_CALLS = 2;

type Progress = (message: string) => void;

interface Options extends SearchOptions {
  signal: AbortSignal;
  onProgress: Progress;
}

/** Stands between one ticket's researchers and every source. */
export interface Gate {
  survey(query: string, signal: AbortSignal, onProgress: Progress): Promise<SearchResult>;
  /** Resolves to the passages that the step is to read. */
  search(step: Step, query: string, options: Options): Promise<SearchResult>;
  close(): void;
}

export function openGate(
  office: Office,
  current: () => Ticket,
  note: (event: Event) => void,
): Gate {
  /** The calls that are under way, and so not journalled yet. */
  const pending = new Set<Pick<SearchCall, 'service' | 'query'>>();
  let outside: { key: string; client: Outside } | undefined;
  let rankings = { wave: 0, found: new Map<string, Promise<SearchResult>>() };
  const lifetime = new AbortController();
  const journalled = (): SearchCall[] => current().steps.flatMap(({ searches }) => searches);

  async function survey(
    query: string,
    signal: AbortSignal,
    onProgress?: Progress,
  ): Promise<SearchResult> {
    const { team, named, proposal } = current();
    const scope = team?.target === 'new' ? named : [];
    // The branches of one wave each need the others' rankings. A later wave looks afresh.
    const wave = current().steps.length;
    if (rankings.wave !== wave) rankings = { wave, found: new Map() };
    const { found } = rankings;
    if (!found.has(query))
      found.set(
        query,
        office.index.search(query, {
          named: scope,
          limit: PASSAGES,
          signal: lifetime.signal,
          onProgress,
        }),
      );
    const { passages, skipped } = await unlessAborted(found.get(query)!, signal);
    // A document is no source for its own revision.
    return {
      passages: passages.filter(({ path }) => !proposal.some((file) => file.path === path)),
      skipped,
    };
  }

  function outsideFor(urls: string[]): Outside {
    const settings = outsideSettings(
      office,
      urls.map((url) => new URL(url).host),
    );
    const key = JSON.stringify({ ...settings, env: null });
    if (outside?.key !== key) {
      if (pending.size === 0) outside?.client.dispose();
      outside = { key, client: openOutside(settings, office.state) };
    }
    return outside.client;
  }

  /** Counts a call against the cap, unless it only repeats an earlier one, and journals it. */
  async function call(
    step: Step,
    service: string,
    asked: string,
    run: (query: string) => Promise<OutsideResult>,
  ): Promise<SearchResult> {
    const { budget, grants } = current();
    const made = [...journalled(), ...pending];
    const twin = made.find(
      (other) => other.service === service && likeness(other.query, asked) >= SAME_QUERY,
    );
    const count = new Set(made.map((other) => `${other.service}\n${other.query}`)).size;
    if (!twin && count >= budget.searches * grants) {
      throw new BureauError(
        'searches',
        `This ticket has made its ${budget.searches * grants} searches.`,
      );
    }

    const entry = { service, query: twin?.query ?? asked };
    pending.add(entry);
    let result: OutsideResult = { passages: [], skipped: [], setAside: [], raw: [] };
    try {
      result = await run(entry.query);
    } finally {
      // A query that failed was still sent, so it is shown too.
      const known = new Set(journalled().flatMap(({ results }) => results.map(({ url }) => url)));
      const fresh = result.raw.filter(({ url }) => !known.has(url)).length;
      note({
        type: 'searched',
        step: step.id,
        call: { ...entry, results: result.raw, fresh, setAside: result.setAside },
      });
      pending.delete(entry);
    }
    // Writers read the gaps, and a reason may quote the page, so it stays in the log.
    const setAside = result.setAside.map(
      ({ source }) => `Screening set aside text from ${source}.`,
    );
    return { passages: result.passages, skipped: [...result.skipped, ...setAside] };
  }

  const answers = new Map<string, Promise<OutsideResult>>();

  /** An outside answer is kept for the ticket, so that twins share it and a resume asks nobody twice. */
  function once(
    service: string,
    query: string,
    ask: () => Promise<OutsideResult>,
  ): Promise<OutsideResult> {
    const key = hashOf([current().id, service, query].join('\0'));
    const kept = cachedReply(office.state, key, z.custom<OutsideResult>());
    if (kept) return Promise.resolve(kept.reply);
    if (!answers.has(key)) {
      const answer = ask().then((reply) => {
        cacheReply(office.state, key, { model: service, reply });
        return reply;
      });
      answers.set(
        key,
        answer.finally(() => answers.delete(key)),
      );
    }
    return answers.get(key)!;
  }

  function isBarren(service: string): boolean {
    const calls = journalled().filter((made) => made.service === service);
    const distinct = calls.filter(
      ({ query }, index) => calls.findIndex((other) => other.query === query) === index,
    );
    return (
      distinct.length >= BARREN_CALLS &&
      distinct.slice(-BARREN_CALLS).every(({ fresh }) => fresh === 0)
    );
  }

  /** In a tree, a passage goes to the open branch that ranks it highest. */
  async function leftToOthers(
    step: Step,
    own: Passage[],
    signal: AbortSignal,
  ): Promise<Set<string>> {
    const taken = new Set<string>();
    for (const { id, task, state, claims } of current().steps) {
      if (state !== 'open' || id === step.id || task.type !== 'search' || claims.length > 0)
        continue;
      const { passages } = await survey(`${task.question} ${task.keywords}`.trim(), signal);
      const ranks = passages.map(keyOf);
      own.map(keyOf).forEach((key, rank) => ranks.slice(0, rank).includes(key) && taken.add(key));
    }
    return taken;
  }

  return {
    survey,
    close() {
      lifetime.abort();
      outside?.client.dispose();
    },

    async search(step, query, { links = [], most, only = () => true, signal, onProgress }) {
      const given = urlsIn(current());
      const client = outsideFor(given);
      // A document's links are not the user's own words: they wait for outside search to be on.
      const linked = links.filter((url) => /^https?:/.test(url));
      const urls = [...new Set([...given, ...(client.services.length > 0 ? linked : [])])];
      const unread = linked
        .filter((url) => !urls.includes(url))
        .map((url) => `${url} was not read, as outside search is off.`);
      const tolerated = (service: string, asked: Promise<SearchResult>): Promise<SearchResult> =>
        asked.catch((error: unknown) => {
          if (signal.aborted || (error instanceof BureauError && error.kind === 'searches'))
            throw error;
          return {
            passages: [],
            skipped: [`${service} could not be searched: ${messageOf(error)}`],
          };
        });

      const local = call(step, WORKSPACE, query, async (merged) => {
        const result = await survey(merged, signal, onProgress);
        return {
          ...result,
          setAside: [],
          raw: result.passages
            .slice(0, 10)
            .map((passage) => ({ title: passage.heading, url: keyOf(passage) })),
        };
      });
      const pages = urls.map((url) =>
        tolerated(
          url,
          call(step, 'page', url, () => once(url, query, () => client.read(url, query, signal))),
        ),
      );
      const services = client.services.map((service) => {
        if (isBarren(service))
          return Promise.resolve({
            passages: [],
            skipped: [
              `${service} was not asked again, as its last ${BARREN_CALLS} answers held nothing new.`,
            ],
          });
        return tolerated(
          service,
          call(step, service, query, (merged) =>
            once(service, merged, () => client.search(service, merged, signal)),
          ),
        );
      });
      const results = await Promise.all([local, ...pages, ...services]);

      const isShared =
        stageOf(current())!.tree !== undefined &&
        !(step.task.type === 'search' && step.task.origin === 'steer');
      const contested = isShared
        ? await leftToOthers(step, results[0].passages, signal)
        : new Set<string>();
      const claimed = isShared ? claimedAgainst(current(), step) : contested;
      const passages = readingOf(
        results.map((result) => result.passages),
        (passage) => !only(passage) || contested.has(keyOf(passage)) || claimed.has(keyOf(passage)),
        most,
      );
      if (isShared) note({ type: 'claimed', step: step.id, passages: passages.map(keyOf) });

      // What git ignores matters only when the search comes up short.
      const skipped = [...results.flatMap((result) => result.skipped), ...unread];
      return {
        passages,
        skipped:
          results[0].passages.length < 3
            ? skipped
            : skipped.filter((gap) => !gap.includes('.gitignore')),
      };
    },
  };
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** The addresses in the user's own words. They are read even with outside search off. */
function urlsIn({ objective, constraints, steers }: Ticket): string[] {
  const words = [objective, ...constraints, ...steers.map(({ text }) => text)].join('\n');
  return [...new Set(linkTargets(words).map(({ value }) => value))].filter(
    (url) => /^https?:/.test(url) && URL.canParse(url),
  );
}
