import type { Request } from '../../src/runtime/api';
import { openDesk, type Files } from './desk';
import type { Script } from './script';

export const CODE =
  '// How often a request is tried.\nexport const maxRetries = 3;\nexport const name = "x";\n';
export const RECORD = '.bureau/evidence/doc.md.jsonl';

/** A workspace in which a setting has been documented from its code, and the text accepted. */
export async function documented(
  files: Files = {},
  request: Partial<Request> = {},
  more: Script = {},
) {
  const script: Script = {
    lead: () => ({ questions: [{ question: 'maxRetries', keywords: '' }] }),
    researcher: ({ user }) => ({
      picks: [Number(/(\d+)\. export const maxRetries/.exec(user)![1])],
      gaps: [],
    }),
    composer: () => ({
      text: '# Settings\n\nRetries are simple. A request is tried 3 times.[E1] That is all.',
    }),
    ...more,
  };
  const desk = openDesk({ 'src/config.ts': CODE, ...files }, script);
  const ticket = await desk.run({
    objective: 'Document maxRetries',
    team: 'report',
    out: 'doc.md',
    ...request,
  });
  await desk.runtime.accept(ticket.id);
  const states = async () =>
    (await desk.runtime.check([])).map(({ state, sources }) => `${state} ${sources[0].state}`);
  const settle = async (started: Promise<{ id: string }>) =>
    desk.runtime.settled((await started).id);
  return { ...desk, ticket, states, settle };
}

/** A researcher who picks the sentences that match. */
export const picking =
  (pattern: RegExp): Script['researcher'] =>
  ({ user }) => ({
    picks: [...user.matchAll(/^(\d+)\. (.*)/gm)]
      .filter(([, , text]) => pattern.test(text))
      .map(([, number]) => Number(number)),
    gaps: [],
  });
