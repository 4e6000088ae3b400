// The two ways to do a task: Bureau's team, and one agent that is handed every source.
import * as z from 'zod';
import type { Models } from '../../src/core/ports';
import { openFindings } from '../../src/core/ticket';
import { createRuntime } from '../../src/runtime/runtime';
import { folderWith, MEDIA } from '../support/desk';
import { createRepository } from '../support/repository';
import type { Product, Task } from './tasks';

export interface Work extends Product {
  steps: number;
  reworks: number;
  /** Why the work did not finish. */
  stopped?: string;
}

export type Contender = (task: Task, models: Models) => Promise<Work>;

function workspaceOf({ sources, changed }: Task) {
  if (!changed) return folderWith(sources);
  const repository = createRepository(sources);
  repository.write(changed);
  return repository.root;
}

const team: Contender = async (task, models) => {
  // A new state folder, so that no reply comes from Bureau's cache.
  const host = { root: workspaceOf(task), stateDir: folderWith(), media: MEDIA, models };
  const runtime = createRuntime(host);
  try {
    const change = task.changed && ({ kind: 'uncommitted' } as const);
    const { id } = await runtime.start({ ...task.request, change });
    const ticket = await runtime.settled(id);
    const path = task.request.out ?? task.request.files?.[0].path;
    const previews = await runtime.preview(id);
    return {
      text: previews.find((preview) => preview.path === path)?.proposed ?? '',
      // The sample has no tests, so asking for some is neither a find nor a false alarm.
      faults: openFindings(ticket)
        .filter(({ level, dimension }) => level !== 'optional' && dimension !== 'tests')
        .map(({ anchor, message }) => ({ line: anchor?.line ?? 0, message })),
      steps: ticket.steps.length,
      reworks: ticket.visits.filter(({ why }) => why === 'rework').length,
      stopped: ticket.blocked?.message,
    };
  } finally {
    runtime.dispose();
  }
};

export const SINGLE_ROLE = 'single';

const Written = z.object({ text: z.string() });
const Reviewed = z.object({ faults: z.array(z.object({ line: z.int(), message: z.string() })) });

const WRITE =
  'You are a careful writer. Do what is asked, meeting every constraint. State only facts that the files hold, and say what they leave open. Reply in JSON: {"text":"the whole finished document, in Markdown"}';
const CITE = 'After each fact, link to its file, as in [notes/a.md](notes/a.md).';
const REVIEW =
  'You are a careful code reviewer. Report only real faults that the change introduces, by their line in the new file. Reply in JSON: {"faults":[{"line":1,"message":""}]}';

const single: Contender = async ({ request, sources, changed, isCited }, models) => {
  const numbered = (text: string) =>
    text
      .split('\n')
      .map((line, index) => `${index + 1} ${line}`)
      .join('\n');
  const user = [
    ...Object.entries(sources).map(([path, text]) => `<file name="${path}">\n${text}</file>`),
    ...Object.entries(changed ?? {}).map(
      ([path, text]) => `<new-file name="${path}">\n${numbered(text)}</new-file>`,
    ),
    `${changed ? 'The change is meant to' : 'Request'}: ${request.objective}`,
    ...(request.constraints ?? []).map((constraint) => `Constraint: ${constraint}`),
    ...(request.team === 'revise' ? [`The document is ${request.files![0].path}.`] : []),
    ...(isCited ? [CITE] : []),
  ].join('\n\n');
  const { reply } = await models.ask<Partial<Product>>({
    role: SINGLE_ROLE,
    system: changed ? REVIEW : WRITE,
    user,
    schema: changed ? Reviewed : Written,
    replyTokens: 2000,
    signal: new AbortController().signal,
    meter: { reserve: async () => () => undefined },
  });
  return { text: '', faults: [], ...reply, steps: 1, reworks: 0 };
};

export const CONTENDERS = { team, single };
