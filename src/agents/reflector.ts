import * as z from 'zod';
import type { ResultOf, Step } from '../core/step';
import type { Ticket } from '../core/ticket';
import {
  briefingOf,
  DATA_RULE,
  fence,
  halving,
  lines,
  paragraphs,
  type Briefing,
  type Voice,
} from './prompt';

/** The settings of a stage that a reflector may suggest changing. It cannot add a role or a right. */
const SETTINGS = {
  'wait for approval': ['approve', true],
  'work by section': ['each', 'section'],
  'rework once': ['reworks', 1],
  'rework three times': ['reworks', 3],
} as const;

const Change = z.object({
  stage: z.string(),
  change: z.enum(Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]),
  why: z.string(),
});

type View = Briefing & NonNullable<Ticket['retrospect']>;

export function reflectorView(ticket: Ticket, step: Step): View {
  return { ...briefingOf(ticket, step), ...ticket.retrospect! };
}

export async function reflect(view: View, voice: Voice): Promise<ResultOf<'reflect'>> {
  const Lesson = z.object({ role: z.enum(view.roles), lesson: z.string() });
  const replies = await halving(view.notes, (notes) =>
    voice.ask({
      system: lines(
        view.instructions,
        DATA_RULE,
        'Reply in JSON, with up to 3: {"lessons":[{"role":"","lesson":"one sentence, as an instruction"}],"team":null}',
        `Only if a stage's settings caused the waste, make team {"stage":"its name","change":"${Object.keys(SETTINGS).join('|')}","why":""}.`,
      ),
      user: paragraphs(
        view.objective,
        `Its roles: ${view.roles.join(', ')}`,
        fence('team', view.team?.text ?? ''),
        fence('record', lines(...notes)),
      ),
      schema: z.object({ lessons: z.array(Lesson).max(3), team: Change.nullable() }),
      replyTokens: 400,
    }),
  );
  const lessons = replies.flatMap((reply) => reply.lessons).filter(({ lesson }) => lesson.trim());
  const change = replies.find((reply) => reply.team)?.team;
  const text = change && view.team && (await changed(view.team.text, change));
  return { type: 'reflect', lessons, ...(text && { team: { text, reason: change.why } }) };
}

/** The team's file with one setting changed, and its comments kept. */
async function changed(
  text: string,
  { stage, change }: z.infer<typeof Change>,
): Promise<string | undefined> {
  const document = (await import('yaml')).parseDocument(text);
  const { data } = z
    .object({ stages: z.array(z.object({ name: z.string() })) })
    .safeParse(document.toJSON());
  const index = data?.stages.findIndex(({ name }) => name === stage) ?? -1;
  if (index < 0) return undefined;
  const [setting, value] = SETTINGS[change];
  document.setIn(['stages', index, setting], value);
  return document.toString({ lineWidth: 0 });
}
