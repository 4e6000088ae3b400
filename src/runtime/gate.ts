import { t } from '@vscode/l10n';
import { stageOf } from '../core/course';
import { BureauError, messageOf } from '../core/errors';
import type { Event } from '../core/event';
import type { Passage, SearchOptions, SearchResult } from '../core/ports';
import { claimedAgainst, keyOf, readingOf } from '../core/reading';
import type { Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { openOutside, type Outside, type OutsideResult } from '../sources/outside';
import { linkTargets } from '../text/markup';
import { countCalls } from './calls';
import { openGrounds, type Ground } from './evidence/grounds';
import { outsideSettings, type Office } from './office';

const PASSAGES = 40;
/** With fewer passages than this, what git ignores is worth a mention. */
const TOO_FEW = 3;

const UNSEARCHED = t`Bureau does not search around a file outside the workspace. Open its folder.`;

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
  const calls = countCalls(office.state, current, note);
  const lifetime = new AbortController();
  let outside: { key: string; client: Outside } | undefined;
  let rankings:
    { wave: number; found: Map<string, Promise<SearchResult>>; ground: Ground } | undefined;

  async function survey(
    query: string,
    signal: AbortSignal,
    onProgress?: Progress,
  ): Promise<SearchResult> {
    if (office.maySearch?.() === false) return { passages: [], skipped: [UNSEARCHED] };
    const { team, named, proposal, steps } = current();
    const scope = team?.target === 'new' ? named : [];
    // The branches of one wave each need the others' rankings. A later wave looks afresh.
    if (rankings?.wave !== steps.length) {
      rankings = { wave: steps.length, found: new Map(), ground: openGrounds(office, scope) };
    }
    const { found, ground } = rankings;
    const options = { named: scope, limit: PASSAGES, signal: lifetime.signal, onProgress };
    if (!found.has(query)) found.set(query, office.index.search(query, options));
    const { passages, skipped } = await unlessAborted(found.get(query)!, signal);
    // A document is no source for its own revision.
    const isOther = ({ path }: Passage): boolean => !proposal.some((file) => file.path === path);
    const grounded = await unlessAborted(ground(passages.filter(isOther)), signal);
    return {
      passages: grounded.passages.filter(isOther),
      skipped: [
        ...skipped.filter((gap) => passages.length < TOO_FEW || !gap.includes('.gitignore')),
        ...grounded.skipped,
      ],
    };
  }

  function searchWorkspace(
    step: Step,
    query: string,
    { signal, onProgress }: Options,
  ): Promise<SearchResult> {
    return calls.make(step, 'workspace', query, async (merged) => {
      const result = await survey(merged, signal, onProgress);
      const raw = result.passages
        .slice(0, 10)
        .map((passage) => ({ title: passage.heading, url: keyOf(passage) }));
      return { ...result, raw, setAside: [] };
    });
  }

  function searchOutside(
    step: Step,
    query: string,
    { links = [], signal }: Options,
  ): Promise<SearchResult>[] {
    const given = urlsIn(current());
    const client = clientFor(given.map((url) => new URL(url).host));
    const gap = (text: string): SearchResult => ({ passages: [], skipped: [text] });
    const tolerate = (source: string) => (error: unknown) => {
      if (signal.aborted || (error instanceof BureauError && error.kind === 'searches')) {
        throw error;
      }
      return gap(t`${source} could not be searched: ${messageOf(error)}`);
    };

    async function readPage(url: string): Promise<SearchResult> {
      // A document's links are not the user's own words: they wait for outside search to be on.
      if (!given.includes(url) && client.services.length === 0) {
        return gap(t`${url} was not read, as outside search is off.`);
      }
      const read = (): Promise<OutsideResult> =>
        calls.once(url, query, () => client.read(url, query, signal));
      return calls.make(step, 'page', url, read).catch(tolerate(url));
    }

    async function askService(service: string): Promise<SearchResult> {
      if (calls.isBarren(service)) {
        return gap(t`${service} was not asked again, as its last answers held nothing new.`);
      }
      const ask = (merged: string): Promise<OutsideResult> =>
        calls.once(service, merged, () => client.search(service, merged, signal));
      return calls.make(step, service, query, ask).catch(tolerate(service));
    }

    const urls = new Set([...given, ...links.filter((link) => /^https?:/.test(link))]);
    return [...[...urls].map(readPage), ...client.services.map(askService)];
  }

  function clientFor(hosts: string[]): Outside {
    const settings = outsideSettings(office, hosts);
    const key = JSON.stringify({ ...settings, env: null });
    if (outside?.key !== key) {
      if (calls.isIdle()) outside?.client.dispose();
      outside = { key, client: openOutside(settings, office.state) };
    }
    return outside.client;
  }

  /** In a tree, a passage goes to the open branch that ranks it highest. */
  async function leftToOthers(step: Step, own: Passage[], signal: AbortSignal): Promise<string[]> {
    const taken: string[] = [];
    for (const { id, task, state, claims } of current().steps) {
      if (state !== 'open' || id === step.id || task.type !== 'search' || claims.length > 0) {
        continue;
      }
      const { passages } = await survey(`${task.question} ${task.keywords}`.trim(), signal);
      const theirs = passages.map(keyOf);
      taken.push(...own.map(keyOf).filter((key, rank) => theirs.slice(0, rank).includes(key)));
    }
    return taken;
  }

  return {
    survey,

    async search(step, query, options) {
      const { most, only = () => true, signal } = options;
      const fromOutside = searchOutside(step, query, options);
      const results = await Promise.all([searchWorkspace(step, query, options), ...fromOutside]);

      // A steer may be about something that another branch has in front of it, so it yields to none.
      const isShared =
        stageOf(current())!.tree && step.task.type === 'search' && step.task.origin !== 'steer';
      const contested = isShared ? await leftToOthers(step, results[0].passages, signal) : [];
      const taken = new Set(isShared ? [...contested, ...claimedAgainst(current(), step)] : []);
      const isBarred = (passage: Passage): boolean => !only(passage) || taken.has(keyOf(passage));
      const passages = readingOf(
        results.map((result) => result.passages),
        isBarred,
        most,
      );
      if (isShared) note({ type: 'claimed', step: step.id, passages: passages.map(keyOf) });
      return { passages, skipped: results.flatMap((result) => result.skipped) };
    },

    close() {
      lifetime.abort();
      outside?.client.dispose();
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
