import * as z from 'zod';
import type { ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import { briefingOf, lines, paragraphs, requestOf, type Briefing, type Voice } from './prompt';

interface View extends Briefing {
  teams: { name: string; description: string }[];
  named: string[];
}

export function routerView(ticket: Ticket, step: Step): View {
  const teams = ticket.teams.map(({ name, description }) => ({ name, description }));
  return { ...briefingOf(ticket, step), teams, named: ticket.named };
}

export async function route(view: View, voice: Voice): Promise<ResultOf<'route'>> {
  const { team } = await voice.ask({
    system: lines(
      view.instructions,
      ...view.teams.map(({ name, description }) => `- ${name}: ${description}`),
      'Reply in JSON: {"team":"name"}',
    ),
    user: paragraphs(
      requestOf(view),
      view.named.length > 0 && `Files named: ${view.named.slice(0, 20).join(', ')}`,
    ),
    schema: z.object({ team: z.enum(view.teams.map(({ name }) => name)) }),
    replyTokens: 40,
  });
  return { type: 'route', team };
}
