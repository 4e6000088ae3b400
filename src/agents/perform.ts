import type { ClaimSource } from '../core/claim';
import type { Found } from '../core/evidence';
import type { Calculate, LookUp, Search } from '../core/ports';
import type { Result, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { analyse, analystView } from './analyst';
import { check, checkViews } from './checks';
import type { Exists } from './checks/check';
import { checkerView, factcheck } from './checker';
import { compose, composerView } from './composer';
import { edit, editorView } from './editor';
import { leadView, plan } from './lead';
import { discreet, type Voice } from './prompt';
import { research, researcherView } from './researcher';
import { revise, reviserView } from './reviser';
import { inspect, reviewerView } from './reviewer';
import { verifierView, verify } from './verifier';
import { route, routerView } from './router';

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
export async function perform(ticket: Ticket, step: Step, ports: Ports): Promise<Result> {
  const { task } = step;
  if (task.type === 'check') return check(checkViews(ticket, task), ports.exists);
  const voice = ticket.change ? discreet(await ports.voice()) : await ports.voice();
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
    case 'calculate':
      return analyse(analystView(ticket, step), voice, ports.calculate);
    case 'compose':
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
