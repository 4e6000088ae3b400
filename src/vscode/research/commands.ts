import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Action } from '../../core/action';
import { BureauError } from '../../core/errors';
import { sourceOf } from '../../core/evidence';
import { isRunning, type Ticket } from '../../core/ticket';
import type { Commands } from '../bureau';
import { plain } from '../plain';
import { askText, pickTicket, type TicketArgument } from '../prompts';
import type { Runtimes } from '../runtimes';
import { startTicket } from '../start';
import type { Plans } from './plans';

const CHECKPOINTS = {
  plan: {
    none: t`No ticket is waiting at its plan checkpoint.`,
    elsewhere: t`This ticket is not waiting at its plan checkpoint.`,
  },
  brief: {
    none: t`No ticket is waiting at its brief checkpoint.`,
    elsewhere: t`This ticket is not waiting at its brief checkpoint.`,
  },
};

const hasFound = (ticket: Ticket): boolean => !isRunning(ticket) && ticket.evidence.length > 0;

/** The commands for a ticket's checkpoints, and for going on from what it found. */
export function researchCommands(
  runtimes: Runtimes,
  plans: Plans,
  models: { ensure(): Promise<boolean> },
  panel: { show(id: string): void },
): Commands {
  async function waitingAt(
    checkpoint: keyof typeof CHECKPOINTS,
    argument: TicketArgument,
  ): Promise<Ticket | undefined> {
    const fits = ({ blocked }: Ticket): boolean => blocked?.checkpoint === checkpoint;
    const { none, elsewhere } = CHECKPOINTS[checkpoint];
    const ticket = await pickTicket(runtimes, argument, { fits, none });
    if (!ticket || fits(ticket)) return ticket;
    throw new BureauError('usage', elsewhere, { type: 'show-ticket', id: ticket.id });
  }

  return {
    async editPlan(argument: TicketArgument) {
      const ticket = await waitingAt('plan', argument);
      if (ticket) await plans.open(ticket.id);
    },

    async followPlan(argument: TicketArgument) {
      const id = (await waitingAt('plan', argument))?.id;
      if (!id || !(await plans.save(id))) return;
      await runtimes.get(id).runtime.act(id, { type: 'resume' });
      panel.show(id);
    },

    async editBrief(argument: TicketArgument) {
      const ticket = await waitingAt('brief', argument);
      const action = ticket && (await askBrief(ticket));
      if (action) await runtimes.get(ticket.id).runtime.act(ticket.id, action);
    },

    async buildOn(argument: TicketArgument) {
      const earlier = await pickTicket(runtimes, argument, {
        none: t`There is no ticket to build on.`,
        fits: hasFound,
      });
      if (!earlier) return undefined;
      const objective = await askText({
        title: t`Build on “${plain(earlier.objective, 60)}”`,
        prompt: t`What should the new document answer? Evidence from unchanged files is reused.`,
      });
      if (!objective || !(await models.ensure())) return undefined;

      const desk = runtimes.get(earlier.id);
      const hasWrittenAnew = earlier.team?.target === 'new';
      const team = hasWrittenAnew ? earlier.team!.name : 'report';
      // Sources that the user limited the first ticket to stay the limit.
      const sources = hasWrittenAnew
        ? earlier.named.map((path) => ({ uri: desk.uriOf(path) }))
        : [];
      const id = await startTicket(desk, { objective, team, buildOn: [earlier.id] }, sources);
      panel.show(id);
      return id;
    },
  };
}

async function askBrief({ evidence }: Ticket): Promise<Action | undefined> {
  const items = evidence.map((item) => ({
    label: plain(item.quote),
    detail: plain(`E${item.id} · ${sourceOf(item)}`),
    picked: true,
    id: item.id,
  }));
  const kept = await vscode.window.showQuickPick(items, {
    title: t`Edit Brief: Evidence`,
    placeHolder: t`Untick what the writer should not use`,
    canPickMany: true,
    matchOnDetail: true,
    ignoreFocusOut: true,
  });
  if (!kept) return undefined;
  const strike = items.filter((item) => !kept.includes(item)).map(({ id }) => id);

  const add: string[] = [];
  for (;;) {
    const fact = await vscode.window.showInputBox({
      title: add.length > 0 ? t`Edit Brief: ${add.length} Added` : t`Edit Brief: Your Own Facts`,
      prompt: t`Add a fact that the writer may state, or leave this empty to finish.`,
      ignoreFocusOut: true,
    });
    if (fact === undefined) return undefined;
    if (!fact.trim()) return { type: 'edit-brief', strike, add };
    add.push(fact);
  }
}
