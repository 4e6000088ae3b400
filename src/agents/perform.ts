import { t } from '@vscode/l10n';
import type { ClaimSource } from '../core/claim';
import { roleOf } from '../core/course';
import { BureauError } from '../core/errors';
import type { Found } from '../core/evidence';
import type { Calculate, LookUp, Search } from '../core/ports';
import { mayRead } from '../core/role';
import { pathsOf, type Result, type Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { analyse, analystView } from './analyst';
import { checkerView, factcheck } from './checker';
import { check, checkViews } from './checks';
import type { Exists } from './checks/check';
import { compose, composerView } from './composer';
import { edit, editorView } from './editor';
import { keep, keeperView } from './keeper';
import { leadView, plan } from './lead';
import { present, presenterView } from './presenter';
import { discreet, type Voice } from './prompt';
import { reflect, reflectorView } from './reflector';
import { research, researcherView } from './researcher';
import { inspect, reviewerView } from './reviewer';
import { revise, reviserView } from './reviser';
import { route, routerView } from './router';
import { continueSerial, serialView } from './serial';
import { verifierView, verify } from './verifier';

export interface Ports {
  voice(): Promise<Voice>;
  /** Ranks the workspace's own passages, for their headings. */
  survey: Search;
  /** Searches every source through the gate, and gives what this step is to read. */
  search: Search;
  calculate: Calculate;
  lookUp: LookUp;
  describe: (evidence: Found) => Promise<ClaimSource>;
  exists: Exists;
  onDraft: (text: string) => void;
}

/** Hands each agent its view and its ports, and nothing else. This is the table of rights. */
export async function perform(whole: Ticket, step: Step, all: Ports): Promise<Result> {
  const { task } = step;
  if (task.type === 'check') return check(checkViews(whole, task), all.exists);
  const [ticket, ports] = confined(whole, all, step);
  const voice = discreet(await ports.voice());
  switch (task.type) {
    case 'route':
      return route(routerView(ticket, step), voice);
    case 'plan': {
      const survey = await ports.survey(
        [ticket.objective, ...ticket.steers.map(({ text }) => text)].join(' '),
      );
      return plan(leadView(ticket, step, survey.passages), voice);
    }
    case 'search':
      return research(researcherView(ticket, step, task), voice, ports.search);
    case 'facts':
      return keep(keeperView(ticket, step), voice);
    case 'present':
      return present(presenterView(ticket, step), voice);
    case 'reflect':
      return reflect(reflectorView(ticket, step), voice);
    case 'calculate':
      return analyse(analystView(ticket, step), voice, ports.calculate);
    case 'compose':
      if (task.part === 'item') {
        return continueSerial(serialView(ticket, step, task), voice, ports.onDraft);
      }
      return compose(composerView(ticket, step, task), voice, ports.onDraft);
    case 'revise':
      return revise(reviserView(ticket, step, task), voice, ports.onDraft);
    case 'review':
      return edit(editorView(ticket, step, task), voice);
    case 'inspect':
      return inspect(reviewerView(ticket, step, task), voice, ports.lookUp);
    case 'factcheck':
      return factcheck(checkerView(ticket, step, task), voice, {
        search: ports.search,
        describe: ports.describe,
      });
    case 'verify':
      return verify(verifierView(ticket, step, task), voice, ports.lookUp);
  }
}

/** Hides from a role whatever lies outside the paths that it may read. */
function confined(ticket: Ticket, ports: Ports, { receiver, task }: Step): [Ticket, Ports] {
  const role = roleOf(ticket, receiver);
  if (!role.read) return [ticket, ports];
  const isReadable = ({ path }: { path: string | null }): boolean =>
    path === null || mayRead(role, path);
  const paths =
    task.type === 'verify'
      ? ticket.findings.filter(({ id }) => task.findings.includes(id)).map(({ path }) => path)
      : pathsOf(task);
  const forbidden = task.type !== 'compose' && paths.find((path) => !mayRead(role, path));
  if (forbidden) throw new BureauError('usage', t`The ${receiver} may not read ${forbidden}.`);

  const narrowed =
    (search: Search): Search =>
    async (query, options) => {
      const result = await search(query, { ...options, only: isReadable });
      return { ...result, passages: result.passages.filter(isReadable) };
    };
  const lookUp: LookUp = async (wanted) => (await ports.lookUp(wanted)).filter(isReadable);
  const stale = ticket.stale.map((claim) => ({
    ...claim,
    passages: claim.passages.filter(isReadable),
  }));
  return [
    { ...ticket, evidence: ticket.evidence.filter(isReadable), stale },
    { ...ports, survey: narrowed(ports.survey), search: narrowed(ports.search), lookUp },
  ];
}
